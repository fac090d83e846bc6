/* Moving boxes, and what happens when they meet. Any int32 values are safe. A centre is the corner
 * plus half the size, rounded down. */
#ifndef GNISTA_COLLISION_H
#define GNISTA_COLLISION_H

#include "pool.h"

GN_BEGIN_C

/* The side of the dirty-box renderer's buffer. The step is derived from it, so that the two cannot
 * drift apart: an entity of up to GN_BOX_SIDE - GN_STEP_LIMIT a side always moves in one blit. */
#define GN_BOX_SIDE 192
#define GN_STEP_LIMIT (GN_BOX_SIDE / 16)

typedef enum GnAxis { GN_AXIS_NONE, GN_AXIS_X, GN_AXIS_Y } GnAxis;

/* Whether the boxes share a pixel. Touching is no hit, and an empty box hits nothing. */
static inline bool gn_entity_hits(const GnEntity *a, const GnEntity *b)
{
    return !gn_rect_empty(gn_rect_intersect(gn_entity_box(a), gn_entity_box(b)));
}

/* Whether the centre of `a` lies in the box of `b`. */
bool gn_entity_centre_inside(const GnEntity *a, const GnEntity *b);

/* The square of the distance between the centres, or UINT64_MAX if it is more than that. */
uint64_t gn_entity_distance_squared(const GnEntity *a, const GnEntity *b);

/* Takes one step, unless the entity is static. On each axis the step is held to GN_STEP_LIMIT, and
 * to half the entity's size, so that it cannot come out on the far side of the thinnest wall. */
void gn_entity_move(GnEntity *entity);

/* Parts two entities that hit, along the axis on which they overlap least (x in a tie), and
 * reverses the velocity on that axis alone of whichever was heading inward. Two that can move share
 * the push; a static one is left as it is. Returns the axis, or GN_AXIS_NONE if nothing was moved.
 */
GnAxis gn_entity_resolve(GnEntity *a, GnEntity *b);

/* Puts an entity back inside `bounds`, and turns it inward, unless it is static. One that is too
 * large goes to the top or left edge. Returns whether it was moved. */
bool gn_entity_confine(GnEntity *entity, GnRect bounds);

GN_END_C

#endif
