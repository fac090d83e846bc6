#include "../harness.h" /* The path that release 0.1 gave it. */
