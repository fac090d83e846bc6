/* How to ask a run's Xvfb whether it has done everything. The question is one message on a socket:
 * the machine's time, as an int64_t of milliseconds. The answer is one byte, and comes once the
 * server has served every request that was written before, and has sent what they caused. */
#ifndef GN_CAPTURE_PRELOAD_XVFB_IDLE_H
#define GN_CAPTURE_PRELOAD_XVFB_IDLE_H

/* In the server's environment: the descriptor of its end of the socket. */
#define GN_XVFB_SOCKET_VARIABLE "GNISTA_XVFB_SOCKET"

#endif
