/* Each light also takes a place at the arena's far end. Those adjoin, and make the array that the
 * canvas needs. */
#include "stage/lights.h"

typedef struct GnLightEntry {
    const struct GnLightEntry *older;
    GnLight light;
    bool scrolls;
} GnLightEntry;

_Static_assert(sizeof(GnLight) % GN_ARENA_ALIGNMENT == 0,
               "the arena must leave no gap between lights");

bool gn_lights_add(GnLights *lights, GnArena *arena, GnLight light, bool scrolls)
{
    GnLightEntry *entry = gn_arena_alloc_at(arena, 1, sizeof *entry, NULL);
    GnLight *room = entry ? gn_arena_scratch(arena, sizeof *room) : NULL;
    if (!room) return false;
    *entry = (GnLightEntry){lights->newest, light, scrolls};
    *lights = (GnLights){entry, room};
    return true;
}

static GnFixed scaled(GnFixed radius, GnFixed scale)
{
    const GnFixed most = gn_fixed_from_int(GN_LIGHT_RADIUS_LIMIT);
    return gn_fixed_mul(gn_clamp64(radius, 0, most),
                        gn_clamp64(scale, 0, GN_FIXED_ONE * GN_SCALE_LIMIT));
}

void gn_lights_darken(const GnLights *lights, GnCanvas *canvas, GnFixed scale, uint32_t color)
{
    GnFixed left = gn_fixed_from_int(canvas->pen.camera_x),
            top = gn_fixed_from_int(canvas->pen.camera_y);
    int32_t count = 0;
    for (const GnLightEntry *entry = lights->newest; entry; entry = entry->older) {
        GnLight light = entry->light;
        lights->room[count++] =
            (GnLight){gn_fixed_add(light.x, entry->scrolls ? 0 : left),
                      gn_fixed_add(light.y, entry->scrolls ? 0 : top),
                      scaled(light.radius_x, scale), scaled(light.radius_y, scale)};
    }
    gn_canvas_darkness(canvas, lights->room, count, color);
}
