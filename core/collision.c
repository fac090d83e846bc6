/* The two axes are alike, so each rule is written once, for an entity as seen along one of them. */
#include "gnista/collision.h"

typedef struct Extent {
    int32_t *start, *velocity;
    int32_t size;
} Extent;

static Extent along(GnEntity *entity, GnAxis axis)
{
    return axis == GN_AXIS_X ? (Extent){&entity->x, &entity->vx, entity->w}
                             : (Extent){&entity->y, &entity->vy, entity->h};
}

static int64_t centre(int32_t start, int32_t size)
{
    return (int64_t)start + size / 2;
}

static int32_t saturate(int64_t value)
{
    return gn_clamp(value, INT32_MIN, INT32_MAX);
}

bool gn_entity_centre_inside(const GnEntity *a, const GnEntity *b)
{
    return gn_rect_contains(gn_entity_box(b), centre(a->x, a->w), centre(a->y, a->h));
}

uint64_t gn_entity_distance_squared(const GnEntity *a, const GnEntity *b)
{
    uint64_t dx = (uint64_t)__builtin_llabs(centre(a->x, a->w) - centre(b->x, b->w));
    uint64_t dy = (uint64_t)__builtin_llabs(centre(a->y, a->h) - centre(b->y, b->h)), sum;
    if (dx > UINT32_MAX || dy > UINT32_MAX) return UINT64_MAX;
    return __builtin_add_overflow(dx * dx, dy * dy, &sum) ? UINT64_MAX : sum;
}

static void step(Extent e)
{
    int32_t limit = gn_clamp(e.size / 2, 1, GN_STEP_LIMIT);
    *e.start = saturate((int64_t)*e.start + gn_clamp(*e.velocity, -limit, limit));
}

void gn_entity_move(GnEntity *entity)
{
    if (entity->is_static) return;
    step(along(entity, GN_AXIS_X));
    step(along(entity, GN_AXIS_Y));
}

/* The shortest move that takes `a` clear of `b`. Dead centre, it goes back the way it came. */
static int64_t way_out(Extent a, Extent b)
{
    int64_t back = (int64_t)*a.start + a.size - *b.start;
    int64_t forward = (int64_t)*b.start + b.size - *a.start;
    return back < forward || (back == forward && *a.velocity >= *b.velocity) ? -back : forward;
}

/* Moves by `distance`, and reverses a velocity whose sign is the opposite of `direction`'s. */
static void push(Extent e, int64_t distance, int64_t direction)
{
    *e.start = saturate(*e.start + distance);
    if ((*e.velocity < 0) != (direction < 0)) *e.velocity = saturate(-(int64_t)*e.velocity);
}

GnAxis gn_entity_resolve(GnEntity *a, GnEntity *b)
{
    if (a == b || (a->is_static && b->is_static) || !gn_entity_hits(a, b)) return GN_AXIS_NONE;
    int64_t dx = way_out(along(a, GN_AXIS_X), along(b, GN_AXIS_X));
    int64_t dy = way_out(along(a, GN_AXIS_Y), along(b, GN_AXIS_Y));
    GnAxis axis = __builtin_llabs(dx) <= __builtin_llabs(dy) ? GN_AXIS_X : GN_AXIS_Y;
    int64_t whole = axis == GN_AXIS_X ? dx : dy;
    int64_t share = a->is_static ? 0 : b->is_static ? whole : whole / 2;
    if (!a->is_static) push(along(a, axis), share, whole);
    if (!b->is_static) push(along(b, axis), share - whole, -whole);
    return axis;
}

static bool confine(Extent e, int64_t start, int64_t length)
{
    int64_t distance = gn_clamp64(*e.start, start, start + length - e.size) - *e.start;
    if (distance != 0) push(e, distance, distance);
    return distance != 0;
}

bool gn_entity_confine(GnEntity *entity, GnRect bounds)
{
    if (entity->is_static) return false;
    bool moved = confine(along(entity, GN_AXIS_X), bounds.x, bounds.w);
    return confine(along(entity, GN_AXIS_Y), bounds.y, bounds.h) || moved;
}
