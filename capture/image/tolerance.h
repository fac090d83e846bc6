/* What a comparison of two pictures may overlook. All zeros overlooks nothing. */
#ifndef GN_CAPTURE_IMAGE_TOLERANCE_H
#define GN_CAPTURE_IMAGE_TOLERANCE_H

#include "gnista/rect.h"

#define GN_IGNORED_LIMIT 64

typedef struct GnTolerance {
    int32_t channel; /* The largest difference in a channel that still counts as none. */
    size_t ignored_count;
    GnRect ignored[GN_IGNORED_LIMIT];
} GnTolerance;

/* Whether anything may be overlooked. */
static inline bool gn_tolerance_any(const GnTolerance *tolerance)
{
    return tolerance->channel > 0 || tolerance->ignored_count > 0;
}

#endif
