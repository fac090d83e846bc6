/* From one of Linux's signals back to the x86-64 exception that caused it. */
#ifndef GN_CAPTURE_HOST_FAULT_H
#define GN_CAPTURE_HOST_FAULT_H

#include <signal.h>
#include <ucontext.h>

#include "moonshot/abi/executable.h"

/* Completes a fault whose `vector` and `error_code` are as the signal's context gave them. A
 * sandbox such as gVisor leaves both at 0, and vector 0 is also a division's. So that vector is not
 * believed: the signal and its code then tell what happened, as far as they can. */
GnFault gn_fault_from_signal(const siginfo_t *signal, GnFault reported);

#if defined(__x86_64__)
/* The same, from the registers in a handler's context. */
GnFault gn_fault_from_context(const siginfo_t *signal, const greg_t *registers);
#endif

#endif
