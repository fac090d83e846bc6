/* How to ask a run's Xvfb whether it has done everything. The question is one byte on a socket. So
 * is the answer, which comes once the server has served every request that was written before, and
 * has sent what they caused. The server reads the time from memory that the asker shares. */
#ifndef GN_CAPTURE_PRELOAD_XVFB_IDLE_H
#define GN_CAPTURE_PRELOAD_XVFB_IDLE_H

#include <stdint.h>

/* In the server's environment: the descriptors of its end of the socket, and of the clock. */
#define GN_XVFB_VARIABLE "GNISTA_XVFB"

typedef struct GnXvfbClock {
    _Atomic int64_t milliseconds; /* The machine's. */
    _Atomic int32_t processor;    /* On which the server last answered. */
} GnXvfbClock;

#endif
