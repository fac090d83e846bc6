/* "Did you mean": finds the valid word that is fewest slips away from a wrong one. */
#ifndef GN_SUPPORT_NEAREST_H
#define GN_SUPPORT_NEAREST_H

#include "gnista/base.h"

/* Start as {.word = wrong}, offer each valid word, then read `best`. */
typedef struct GnNearest {
    const char *word;
    const char *best; /* The nearest so far; the first of equals. NULL before any offer. */
    size_t distance;  /* Letters added, dropped, changed or swapped, ignoring case. */
} GnNearest;

/* Considers one valid word, which must outlive `nearest`. */
void gn_nearest_offer(GnNearest *nearest, const char *candidate);

/* Whether `best` is near enough to be a likely slip. */
bool gn_nearest_is_close(const GnNearest *nearest);

#endif
