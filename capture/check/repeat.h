/* A golden that the next run would fail is no golden, so frames that could become one are first
 * confirmed by a second run. */
#ifndef GN_CAPTURE_CHECK_REPEAT_H
#define GN_CAPTURE_CHECK_REPEAT_H

#include "capture/check/verdict.h"

/* Runs the verdict's scenario again, which also brings the wanted pictures. Unless that run ends
 * well and agrees with the first, within the verdict's tolerance, this sets `unrepeatable`, says
 * why, keeps both runs' first differing pictures in `folder`, and returns a status above OK. */
GnStatus gn_repeat(const GnRunSpec *spec, GnVerdict *verdict, GnWantedPictures *wanted,
                   const char *folder);

#endif
