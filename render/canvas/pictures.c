/* Sprites and maps. One routine stretches, flips, recolours and blends any picture; it has a short
 * way for the usual case of none of those. */
#include "render/canvas/internal.h"

#define TRANSPARENCY(pixel) ((pixel) >> 24)

/* A pixel of a picture as the pen and the shade leave it. */
static uint32_t recolor(const GnPen *pen, uint32_t pixel, uint32_t shade)
{
    const GnSwap *swap = gn_pen_find(pen, pixel);
    uint32_t alpha = swap && swap->hidden ? 0 : 255 - TRANSPARENCY(pixel);
    alpha = gn_color_scale(gn_color_scale(alpha, 255 - TRANSPARENCY(shade)), pen->opacity);
    return (255 - alpha) << 24 | gn_color_multiply(swap ? swap->to : pixel, shade);
}

static inline void put(uint32_t *to, uint32_t pixel)
{
    if (TRANSPARENCY(pixel) == 0)
        *to = pixel;
    else if (TRANSPARENCY(pixel) != 255)
        *to = gn_color_blend(*to, pixel, 255 - TRANSPARENCY(pixel));
}

/* The picture's pixel that lands on a pixel of the canvas. */
static uint32_t pixel_at(const GnCanvasStamp *stamp, int32_t x, int32_t y)
{
    int64_t across = x - stamp->x, down = y - stamp->y;
    if (stamp->flips & GN_CELL_FLIP_X) across = stamp->width - 1 - across;
    if (stamp->flips & GN_CELL_FLIP_Y) down = stamp->height - 1 - down;
    bool turned = (stamp->flips & GN_CELL_FLIP_DIAGONAL) != 0;
    int64_t u = stamp->from.x + gn_canvas_sample(turned ? down : across, stamp->from.w,
                                                 turned ? stamp->height : stamp->width);
    int64_t v = stamp->from.y + gn_canvas_sample(turned ? across : down, stamp->from.h,
                                                 turned ? stamp->width : stamp->height);
    GnPicture picture = stamp->picture;
    bool inside = u >= 0 && u < picture.width && v >= 0 && v < picture.height;
    return inside ? picture.pixels[v * picture.width + u] : 0xFF000000u;
}

static bool is_plain_copy(const GnCanvasStamp *stamp)
{
    GnRect from = stamp->from;
    return stamp->flips == 0 && stamp->width == from.w && stamp->height == from.h && from.x >= 0 &&
           from.y >= 0 && from.w <= stamp->picture.width - from.x &&
           from.h <= stamp->picture.height - from.y;
}

void gn_canvas_stamp(GnCanvas *canvas, const GnCanvasStamp *stamp)
{
    const GnPen *pen = &canvas->pen;
    GnRect area = gn_rect_clip(gn_canvas_window(canvas), stamp->x, stamp->y,
                               stamp->x + stamp->width, stamp->y + stamp->height);
    if (gn_rect_empty(area) || gn_rect_empty(stamp->from)) return;
    bool own_colors = pen->swap_count == 0 && pen->opacity == 255 && stamp->shade == GN_NO_SHADE;
#ifndef GN_NO_HARNESS
    if (gn_rect_contains(area, canvas->watch_x, canvas->watch_y)) {
        uint32_t watched = pixel_at(stamp, canvas->watch_x, canvas->watch_y);
        if (TRANSPARENCY(recolor(pen, watched, stamp->shade)) != 255) gn_canvas_touch(canvas, area);
    }
#endif
    bool plain = own_colors && is_plain_copy(stamp);
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        uint32_t *row = canvas->pixels + y * canvas->width + area.x;
        if (plain) {
            const uint32_t *from = stamp->picture.pixels +
                                   (stamp->from.y + y - stamp->y) * stamp->picture.width +
                                   (stamp->from.x + (area.x - stamp->x));
            for (int32_t x = 0; x < area.w; x++) put(&row[x], from[x]);
            continue;
        }
        for (int32_t x = 0; x < area.w; x++) {
            uint32_t pixel = pixel_at(stamp, area.x + x, y);
            put(&row[x], own_colors ? pixel : recolor(pen, pixel, stamp->shade));
        }
    }
}

static void draw_part(GnCanvas *canvas, GnPicture picture, GnRect from, GnRect to, uint32_t flips)
{
    int64_t x = (int64_t)to.x - canvas->pen.camera_x, y = (int64_t)to.y - canvas->pen.camera_y;
    gn_canvas_stamp(canvas, &(GnCanvasStamp){picture, from, x, y, to.w, to.h, flips, GN_NO_SHADE});
}

void gn_canvas_spr(GnCanvas *canvas, GnPicture picture, GnRect from, int32_t x, int32_t y,
                   uint32_t flips)
{
    bool turned = (flips & GN_CELL_FLIP_DIAGONAL) != 0;
    GnRect to = {x, y, turned ? from.h : from.w, turned ? from.w : from.h};
    draw_part(canvas, picture, from, to, flips);
    gn_canvas_note(canvas, "spr", "from=%dx%d+%d+%d x=%d y=%d", from.w, from.h, from.x, from.y, x,
                   y);
}

void gn_canvas_sspr(GnCanvas *canvas, GnPicture picture, GnRect from, GnRect to, uint32_t flips)
{
    draw_part(canvas, picture, from, to, flips);
    gn_canvas_note(canvas, "sspr", "from=%dx%d+%d+%d x=%d y=%d w=%d h=%d", from.w, from.h, from.x,
                   from.y, to.x, to.y, to.w, to.h);
}

/* Draws a cell whose bottom left corner is at x and y. */
static void draw_cell(GnCanvas *canvas, const GnMapRecord *map, uint32_t cell, int64_t x, int64_t y,
                      uint32_t shade, int64_t ms)
{
    const GnTileRecord *tile = &gn_items(map->tiles)[cell & GN_CELL_TILE];
    if (gn_count(tile->animation.steps) > 0)
        tile = &gn_items(map->tiles)[gn_animation_number(&tile->animation, ms)];
    GnPicture picture = gn_picture_of(&tile->picture);
    bool turned = (cell & GN_CELL_FLIP_DIAGONAL) != 0;
    GnCanvasStamp stamp = {.picture = picture,
                           .from = {0, 0, picture.width, picture.height},
                           .width = turned ? picture.height : picture.width,
                           .height = turned ? picture.width : picture.height,
                           .flips = cell & ~GN_CELL_TILE,
                           .shade = shade};
    stamp.x = x + tile->offset_x;
    stamp.y = y + tile->offset_y - stamp.height;
    gn_canvas_stamp(canvas, &stamp);
}

void gn_canvas_map(GnCanvas *canvas, const GnMap *map, uint32_t layer, GnRect cells, int32_t x,
                   int32_t y, int64_t ms)
{
    const GnMapRecord *record = map->record;
    if (layer >= gn_count(record->layers)) return;
    const GnLayerRecord *look = &gn_items(record->layers)[layer];
    int64_t width = record->tile_width, height = record->tile_height, margin = record->overhang;
    int64_t left = x - cells.x * width - canvas->pen.camera_x + look->offset_x;
    int64_t top = y - cells.y * height - canvas->pen.camera_y + look->offset_y;

    GnRect window = gn_canvas_window(canvas);
    GnCell first = gn_map_cell_at(map, window.x - left - margin, window.y - top - margin);
    GnCell last = gn_map_cell_at(map, window.x + window.w - left + margin,
                                 window.y + window.h - top + margin);
    cells = gn_rect_intersect(cells, (GnRect){0, 0, record->width, record->height});
    cells = gn_rect_clip(cells, first.x, first.y, (int64_t)last.x + 1, (int64_t)last.y + 1);

    for (int32_t down = 0; down < cells.h; down++) {
        for (int32_t across = 0; across < cells.w; across++) {
            GnCell at = {cells.x + (record->from_right ? cells.w - 1 - across : across),
                         cells.y + (record->from_bottom ? cells.h - 1 - down : down)};
            uint32_t cell = gn_map_get(map, layer, at);
            if (cell == 0) continue;
            draw_cell(canvas, record, cell, left + at.x * width, top + (at.y + 1) * height,
                      look->shade, ms);
            gn_canvas_note(canvas, "map", "layer=%u cell=%d,%d tile=%u", layer, at.x, at.y,
                           cell & GN_CELL_TILE);
        }
    }
}
