/* Pixel history, from inside a run: reports all that covers the listener's pixel. The engine tells
 * of its own draws; system calls and resizes are seen from the machine, for any program. */
#ifndef GN_CAPTURE_RUN_WATCH_H
#define GN_CAPTURE_RUN_WATCH_H

#include "capture/run/session.h"

/* Starts watching, on a machine that has not started yet. */
void gn_watch_pixel(GnSession *session);

#endif
