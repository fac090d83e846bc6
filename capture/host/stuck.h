/* Ends a run whose program is stuck, and says what each of its threads waits for. */
#ifndef GN_CAPTURE_HOST_STUCK_H
#define GN_CAPTURE_HOST_STUCK_H

#include "capture/host/linked.h"

/* The program has found that its threads wait for each other. */
_Noreturn void gn_stuck_deadlock(const GnLinked *linked);

/* It has asked for nothing until the timeout. */
_Noreturn void gn_stuck_timeout(const GnLinked *linked);

/* The machine has stalled. This returns if the program has one thread, of which there is no more to
 * say. */
void gn_stuck_stall(const GnLinked *linked);

#endif
