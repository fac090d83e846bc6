/* A straight edge, followed from row to row in whole numbers with a remainder, so that it is exact.
 */
#ifndef GN_RENDER_RASTER_EDGE_H
#define GN_RENDER_RASTER_EDGE_H

#include "gnista/base.h"

typedef struct GnEdge {
    int64_t x, step;
    int64_t rest, gain, divisor; /* The fractions of `x` and `step`, and what makes a whole. */
} GnEdge;

/* The quotient, rounded down. `divisor` is positive. */
static inline int64_t gn_divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* The edge whose x, after n steps, is (start + n * slope) / divisor, rounded down. */
static inline GnEdge gn_edge_make(int64_t start, int64_t slope, int64_t divisor)
{
    int64_t x = gn_divide_down(start, divisor), step = gn_divide_down(slope, divisor);
    return (GnEdge){x, step, start - x * divisor, slope - step * divisor, divisor};
}

/* Goes on to the next row. */
static inline void gn_edge_step(GnEdge *edge)
{
    edge->rest += edge->gain;
    int64_t carry = edge->rest >= edge->divisor;
    edge->rest -= edge->divisor & -carry;
    edge->x += edge->step + carry;
}

#endif
