/* The host's own gn_syscall, which native games link against when they are loaded. */
#ifndef GN_CAPTURE_HOST_ROUTE_H
#define GN_CAPTURE_HOST_ROUTE_H

#include "capture/machine/machine.h"

/* Has `answer` take every gn_syscall of this process from now on. Before that, calls return -1. */
void gn_syscall_route(int64_t (*answer)(void *user, const GnCallArgs *call), void *user);

#endif
