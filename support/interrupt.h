/* Ctrl-C and its relatives, put off until the command has stopped its children and tidied up. */
#ifndef GN_SUPPORT_INTERRUPT_H
#define GN_SUPPORT_INTERRUPT_H

#include "gnista/base.h"

/* From now on SIGINT, SIGTERM, SIGHUP and SIGPIPE only set a flag, unless they were ignored. */
void gn_interrupt_defer(void);

/* Whether one of them has come. */
bool gn_interrupted(void);

/* Gives them their usual effect again, and so ends the process if one has come. */
void gn_interrupt_resume(void);

/* Seconds on a clock that never steps back. */
double gn_seconds_now(void);

#endif
