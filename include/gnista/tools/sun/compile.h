#include "../../sun/compile.h" /* The path that release 0.1 gave it. */
