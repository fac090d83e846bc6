/* Bindings for the scene's map: drawing it, its tiles and flags, its places, and paths across it.
 */
#include "gnista/slide.h"
#include "stage/bindings/bindings.h"

static GnMap *need_map(GnSunCall *call)
{
    GnMap *map = gn_caller_scene(call)->map;
    if (!map) gn_sun_raise(call, "the scene names no \"tilemap\"");
    return map;
}

/* The map, and the layer that an optional argument names: the lowest tile layer by default. */
static GnMap *need_layer(GnSunCall *call, uint32_t index, int32_t *layer)
{
    GnMap *map = need_map(call);
    *layer = map ? map->record->first_tile_layer : 0;
    if (!map || index >= call->count) return map;
    const GnLayerRecord *found = gn_find(map->record->layers, gn_sun_key(call, index));
    if (found) *layer = (int32_t)(found - gn_items(map->record->layers));
    if (!found) gn_call_lacks(call, "the map", "visible tile layer", index);
    return found ? map : NULL;
}

static const GnPlaceRecord *need_place(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    if (!map) return NULL;
    const GnPlaceRecord *place = gn_find(map->record->places, gn_sun_key(call, 0));
    if (!place) gn_call_lacks(call, "the map", "object", 0);
    return place;
}

static GnCell cell_at(const GnSunCall *call, uint32_t first)
{
    return (GnCell){gn_call_pixel(call, first, 0), gn_call_pixel(call, first + 1, 0)};
}

static GnCell place_point(GnSunCall *call)
{
    const GnPlaceRecord *place = need_place(call);
    if (!place) return (GnCell){0, 0};
    int64_t count = gn_count(place->points);
    return gn_items(place->points)[(gn_sun_int_or(call, 1, 0) % count + count) % count];
}

static GnCell path_cell(GnSunCall *call)
{
    GnRoute *route = &gn_caller_stage(call)->route;
    int32_t step = gn_clamp(gn_sun_int(call, 0), 0, route->length);
    if (step < route->step) route->step = 0, route->cell = route->start;
    for (; route->step < step; route->step++)
        route->cell = gn_pathfinder_next(route->finder, route->cell);
    return route->cell;
}

GnSunValue gn_bind_map(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    if (!map) return 0;
    const GnMapRecord *record = map->record;
    GnDraw draw = {.kind = GN_DRAW_MAP,
                   .numbers = {gn_sun_int_or(call, 0, 0), gn_sun_int_or(call, 1, 0),
                               gn_sun_int_or(call, 4, INT32_MAX), gn_sun_int_or(call, 5, INT32_MAX),
                               gn_call_pixel(call, 2, 0), gn_call_pixel(call, 3, 0), 0,
                               (int32_t)gn_count(record->layers)}};
    return gn_call_draw(call, &draw);
}

GnSunValue gn_bind_map_layer(GnSunCall *call)
{
    int32_t layer;
    if (!need_layer(call, 0, &layer)) return 0;
    GnCell at = cell_at(call, 1);
    GnDraw draw = {.kind = GN_DRAW_MAP,
                   .numbers = {0, 0, INT32_MAX, INT32_MAX, at.x, at.y, layer, layer + 1}};
    return gn_call_draw(call, &draw);
}

GnSunValue gn_bind_map_width(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    return map ? map->record->width : 0;
}

GnSunValue gn_bind_map_height(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    return map ? map->record->height : 0;
}

GnSunValue gn_bind_tile_width(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    return map ? map->record->tile_width : 0;
}

GnSunValue gn_bind_tile_height(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    return map ? map->record->tile_height : 0;
}

GnSunValue gn_bind_mget(GnSunCall *call)
{
    int32_t layer;
    const GnMap *map = need_layer(call, 2, &layer);
    return map ? gn_map_get(map, layer, cell_at(call, 0)) & GN_CELL_TILE : 0;
}

GnSunValue gn_bind_mset(GnSunCall *call)
{
    int32_t layer;
    GnMap *map = need_layer(call, 3, &layer);
    if (!map || gn_map_set(map, layer, cell_at(call, 0), gn_sun_key(call, 2))) return 0;
    return gn_sun_raise(call, "the map has no tile %d; its last is %u", gn_sun_int(call, 2),
                        gn_count(map->record->tiles) - 1);
}

GnSunValue gn_bind_fget(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    uint32_t tile = gn_sun_key(call, 0);
    return map && tile < gn_count(map->record->tiles) &&
           gn_items(map->record->tiles)[tile].flags & gn_map_flag(map, gn_sun_key(call, 1));
}

GnSunValue gn_bind_blocked(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    return map && gn_map_overlaps(map, gn_call_box(call, 0), gn_map_flag(map, gn_sun_key(call, 4)));
}

GnSunValue gn_bind_slide(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    if (!map) return 0;
    GnActor *actor = gn_caller(call);
    GnVariable x = actor->box[GN_BOX_X], y = actor->box[GN_BOX_Y];
    GnRect box = gn_actor_box(actor);
    GnBody body = {gn_variable_get(x), gn_variable_get(y), box.w, box.h};
    GnObstacles obstacles = {gn_map_flag(map, gn_sun_key(call, 2)),
                             gn_map_flag(map, (uint32_t)gn_sun_int_or(call, 3, 0))};
    uint32_t hits =
        gn_map_slide(map, &body, gn_sun_float(call, 0), gn_sun_float(call, 1), obstacles);
    gn_variable_set(x, body.x);
    gn_variable_set(y, body.y);
    gn_roster_update(actor);
    return hits;
}

GnSunValue gn_bind_place_x(GnSunCall *call)
{
    return place_point(call).x;
}

GnSunValue gn_bind_place_y(GnSunCall *call)
{
    return place_point(call).y;
}

GnSunValue gn_bind_place_points(GnSunCall *call)
{
    const GnPlaceRecord *place = need_place(call);
    return place ? gn_count(place->points) : 0;
}

GnSunValue gn_bind_path(GnSunCall *call)
{
    const GnMap *map = need_map(call);
    if (!map) return 0;
    GnRoute *route = &gn_caller_stage(call)->route;
    GnGrid grid = gn_map_grid(map, gn_map_flag(map, gn_sun_key(call, 4)));
    route->cell = route->start = cell_at(call, 0);
    route->step = 0;
    route->length = gn_pathfinder_search(route->finder, &grid, route->start, cell_at(call, 2),
                                         gn_sun_int_or(call, 5, false) ? GN_MOVES_8 : GN_MOVES_4);
    return route->length;
}

GnSunValue gn_bind_path_x(GnSunCall *call)
{
    return path_cell(call).x;
}

GnSunValue gn_bind_path_y(GnSunCall *call)
{
    return path_cell(call).y;
}
