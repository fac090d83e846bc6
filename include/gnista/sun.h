/* Sun in a program of your own: the compiler and the VM (docs/sun.md). Link with
 * `pkg-config gnista-sun`. */
#ifndef GNISTA_SUN_H
#define GNISTA_SUN_H

#include "sun/compile.h"
#include "sun/vm.h"

#endif
