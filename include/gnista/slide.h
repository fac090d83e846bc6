/* Moving a box through a map, so that it stops at walls and slides along them. */
#ifndef GNISTA_SLIDE_H
#define GNISTA_SLIDE_H

#include "fixed.h"
#include "map.h"

GN_BEGIN_C

/* A box whose top left corner may lie between pixels. */
typedef struct GnBody {
    GnFixed x, y;
    int32_t w, h;
} GnBody;

/* Which cells stop a body, as bits from gn_map_flag. */
typedef struct GnObstacles {
    uint32_t walls;
    uint32_t platforms; /* These stop it only on its way down, from above. */
} GnObstacles;

/* What a body ran into, as bits. */
typedef enum GnHit {
    GN_HIT_LEFT = 1,
    GN_HIT_RIGHT = 2,
    GN_HIT_CEILING = 4,
    GN_HIT_FLOOR = 8
} GnHit;

/* Moves a body by `dx` and then by `dy`, each time up to the first obstacle, and returns the GnHit
 * bits of those that cut a move short. Nothing is skipped at any speed. Cells that the body
 * overlaps already do not hold it, the outside of the map is open, and an empty body hits nothing.
 */
uint32_t gn_map_slide(const GnMap *map, GnBody *body, GnFixed dx, GnFixed dy,
                      GnObstacles obstacles);

GN_END_C

#endif
