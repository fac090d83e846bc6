/* Sun in a program of your own: the compiler and the VM (docs/sun.md). Link with
 * `pkg-config gnista-sun`. */
#ifndef GNISTA_SUN_H
#define GNISTA_SUN_H

#include "core/sun/vm.h"
#include "tools/sun/compile.h"

#endif
