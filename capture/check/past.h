/* A golden has only the hashes of most frames. Their pictures come from the past: a build that gave
 * the golden, or frames that were kept when one did. */
#ifndef GN_CAPTURE_CHECK_PAST_H
#define GN_CAPTURE_CHECK_PAST_H

#include "capture/check/verdict.h"

/* All zeros is none. */
typedef struct GnPast {
    const GnRunSpec *build;
    bool is_named;  /* The user chose the build, and is told if it does not give the golden. */
    GnBytes frames; /* Messages (support/message.h), each a PNG tagged with its picture's hash. */
} GnPast;

/* Adds to the verdict's pictures those of the wanted ones that the past has. Returns whether a
 * build has given the whole golden, so that its state is worth comparing. */
bool gn_past_add_pictures(const GnPast *past, GnVerdict *verdict, GnWantedPictures *wanted);

#endif
