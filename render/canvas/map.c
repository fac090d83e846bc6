/* A canvas's maps. Cells are drawn in the map's order, since a tile may reach over its neighbours.
 * Solid tiles that stand side by side are gathered and copied together. */
#include "render/canvas/internal.h"

/* One layer, being drawn. */
typedef struct Layer {
    GnCanvas *canvas;
    GnRaster raster;
    const GnMap *map;
    uint32_t number, shade;
    int64_t left, top; /* The corner of the map, in the world. */
    int64_t ms;
    bool copies; /* Whether solid tiles may be copied. */
} Layer;

static void draw_cell(const Layer *layer, uint32_t cell, GnCell at)
{
    const GnMapRecord *map = layer->map->record;
    const GnTileRecord *tile = &gn_items(map->tiles)[cell & GN_CELL_TILE];
    if (gn_count(tile->animation.steps) > 0)
        tile = &gn_items(map->tiles)[gn_animation_number(&tile->animation, layer->ms)];
    GnPicture picture = gn_picture_of(&tile->picture);
    GnEffect effect;
    GnSource source =
        gn_pen_source(&layer->canvas->pen, picture, (GnRect){0, 0, picture.width, picture.height},
                      cell & ~GN_CELL_TILE, layer->shade, &effect);
    int32_t height = cell & GN_CELL_FLIP_DIAGONAL ? picture.width : picture.height;
    int64_t x = layer->left + (int64_t)at.x * map->tile_width + tile->offset_x;
    int64_t y = layer->top + (at.y + INT64_C(1)) * map->tile_height + tile->offset_y - height;
    gn_history_begin(&layer->canvas->watch);
    gn_raster_sprite(layer->raster, source, x, y);
    GN_HISTORY_END(&layer->canvas->watch, "map", "layer=%u cell=%d,%d tile=%u", layer->number, at.x,
                   at.y, cell & GN_CELL_TILE);
}

/* Copies the solid tiles among the `room` cells from `at` rightward, up to the first of another
 * sort. Returns how many that was. */
static int32_t copy_cells(const Layer *layer, const uint32_t *cells, int32_t room, GnCell at)
{
    const GnColor *batch[GN_TILE_BATCH];
    int32_t count = 0;
    for (room = gn_min(room, GN_TILE_BATCH); count < room; count++) {
        uint32_t cell = cells[count];
        if (cell > GN_CELL_TILE || !layer->map->solid[cell]) break;
        batch[count] = layer->map->solid[cell];
    }
    if (count == 0) return 0;
    int64_t w = layer->map->record->tile_width, h = layer->map->record->tile_height;
    gn_raster_tiles(&layer->raster, batch, count,
                    (GnArea){layer->left + at.x * w, layer->top + at.y * h, w, h});
    return count;
}

/* Draws `count` cells from `first` rightward, starting at the end that the map says. */
static void draw_row(const Layer *layer, GnCell first, int32_t count)
{
    const GnMapRecord *record = layer->map->record;
    const uint32_t *cells =
        layer->map->cells + ((size_t)layer->number * record->height + first.y) * record->width;
    bool from_right = record->from_right;
    for (int32_t done = 0; done < count; done++) {
        GnCell at = {first.x + (from_right ? count - 1 - done : done), first.y};
        if (cells[at.x] == 0) continue;
        int32_t room = from_right ? 1 : count - done;
        int32_t copied = layer->copies ? copy_cells(layer, cells + at.x, room, at) : 0;
        if (copied > 0)
            done += copied - 1;
        else
            draw_cell(layer, cells[at.x], at);
    }
}

/* Those of the cells whose tiles may show. */
static GnRect visible_cells(const Layer *layer, GnRect cells)
{
    const GnMapRecord *record = layer->map->record;
    GnRect clip = layer->raster.clip;
    int64_t x = clip.x - layer->left + layer->raster.camera_x, margin = record->overhang;
    int64_t y = clip.y - layer->top + layer->raster.camera_y;
    GnCell first = gn_map_cell_at(layer->map, x - margin, y - margin);
    GnCell last = gn_map_cell_at(layer->map, x + clip.w + margin, y + clip.h + margin);
    cells = gn_rect_intersect(cells, (GnRect){0, 0, record->width, record->height});
    return gn_rect_clip(cells, first.x, first.y, (int64_t)last.x + 1, (int64_t)last.y + 1);
}

void gn_canvas_map(GnCanvas *canvas, const GnMap *map, uint32_t layer, GnRect cells, int32_t x,
                   int32_t y, int64_t ms)
{
    const GnMapRecord *record = map->record;
    if (layer >= gn_count(record->layers)) return;
    const GnLayerRecord *look = &gn_items(record->layers)[layer];
    /* Pixel history names the cell, so it needs them drawn one by one. */
    bool copies =
        map->solid && !gn_pen_has_effect(&canvas->pen, look->shade) && !GN_WATCHING(&canvas->watch);
    Layer drawn = {.canvas = canvas,
                   .raster = gn_canvas_raster(canvas),
                   .map = map,
                   .number = layer,
                   .shade = look->shade,
                   .left = x - (int64_t)cells.x * record->tile_width + look->offset_x,
                   .top = y - (int64_t)cells.y * record->tile_height + look->offset_y,
                   .ms = ms,
                   .copies = copies};
    cells = visible_cells(&drawn, cells);
    for (int32_t down = 0; down < cells.h; down++) {
        int32_t row = cells.y + (record->from_bottom ? cells.h - 1 - down : down);
        draw_row(&drawn, (GnCell){cells.x, row}, cells.w);
    }
}
