/* What a comparison of two pictures may overlook. All zeros overlooks nothing. */
#ifndef GN_CAPTURE_IMAGE_TOLERANCE_H
#define GN_CAPTURE_IMAGE_TOLERANCE_H

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "gnista/rect.h"

#define GN_IGNORED_LIMIT 64
#define GN_CHANNEL_TOLERANCE_LIMIT 254
/* A share is counted in millionths of a percent. */
#define GN_SHARE_PERCENT 1000000

/* What may still differ once the channel tolerance and the ignored areas have had their say. */
typedef struct GnAllowance {
    int32_t pixels;
    int32_t share; /* Of the picture's pixels. The larger of the two counts. */
    bool edges;    /* Pixels that differ only as anti-aliasing does, however many. */
} GnAllowance;

typedef struct GnTolerance {
    int32_t channel; /* The largest difference in a channel that still counts as none. */
    GnAllowance allow;
    size_t ignored_count;
    GnRect ignored[GN_IGNORED_LIMIT];
} GnTolerance;

/* Whether it allows anything. */
static inline bool gn_allowance_any(GnAllowance allow)
{
    return allow.pixels > 0 || allow.share > 0 || allow.edges;
}

/* Whether anything may be overlooked. */
static inline bool gn_tolerance_any(const GnTolerance *tolerance)
{
    return tolerance->channel > 0 || tolerance->ignored_count > 0 ||
           gn_allowance_any(tolerance->allow);
}

/* How many pixels may differ in a picture of `area` pixels. A share is rounded down. */
size_t gn_allowance_budget(GnAllowance allow, size_t area);

/* Reads one word: "12", "0.5%" or "edges". The error names neither a file nor an option. */
bool gn_allowance_parse(const char *word, GnAllowance *out, GnError *err);

/* `base` with `more` laid over it: a count or a share replaces the old one, and edges are added.
 * An allowance of nothing, as `allow 0` is, takes everything back. */
GnAllowance gn_allowance_overlay(GnAllowance base, GnAllowance more);

/* Adds its words, each after `before`: " 12 edges", or " --allow 12 --allow edges". */
void gn_allowance_format(GnAllowance allow, const char *before, GnBuffer *out);

#endif
