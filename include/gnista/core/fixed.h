#include "../fixed.h" /* The path that release 0.1 gave it. */
