/* Which line of a game's source drew a difference. */
#ifndef GN_CAPTURE_CHECK_BLAME_H
#define GN_CAPTURE_CHECK_BLAME_H

#include "capture/check/verdict.h"

/* Adds the history of a compared pair's first differing pixel to the text, and sets the verdict's
 * source line if one is known. `old_build`, which may be NULL, is one that gives the golden. */
void gn_blame(const GnRunSpec *spec, const GnRunSpec *old_build, const GnPair *pair,
              GnVerdict *verdict);

#endif
