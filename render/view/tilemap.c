/* A view's tile maps. Neighbouring opaque tiles are gathered and copied together. */
#include "gnista/tilemap.h"

#include "render/view/internal.h"

/* Draws `count` cells side by side, the first with its corner at x, y. */
static void draw_row(const GnRaster *raster, const GnSprite *tiles, const uint16_t *cells,
                     int64_t count, int64_t x, int64_t y)
{
    int64_t w = tiles->width, h = tiles->height;
    for (int64_t column = 0; column < count;) {
        const GnColor *batch[GN_TILE_BATCH];
        int32_t solid = 0;
        for (; column + solid < count && solid < GN_TILE_BATCH; solid++) {
            int32_t frame = cells[column + solid] - 1;
            if (frame < 0 || frame >= tiles->frame_count || !tiles->opaque[frame]) break;
            batch[solid] = tiles->pixels + frame * h * w;
        }
        if (solid > 0)
            gn_raster_tiles(raster, batch, solid, (GnArea){x + column * w, y, w, h});
        else if (cells[column] > 0 && cells[column] <= tiles->frame_count)
            gn_sprite_stamp(raster, tiles, cells[column] - 1, x + column * w, y);
        column += gn_max(solid, 1);
    }
}

void gn_view_tilemap(GnView *view, const GnTilemap *map, int32_t x, int32_t y)
{
    GnRaster raster = gn_view_raster(view);
    int64_t w = map->tiles->width, h = map->tiles->height;
    GnRect r = gn_raster_visible(&raster, x, y, map->columns * w, map->rows * h);
    /* The visible corner, in pixels of the map. */
    int64_t left = (int64_t)r.x + view->camera_x - x, top = (int64_t)r.y + view->camera_y - y;
    int64_t column = left / w, count = (left + r.w - 1) / w + 1 - column;
    gn_history_begin(&view->watch);
    for (int64_t row = top / h; r.h > 0 && row * h < top + r.h; row++)
        draw_row(&raster, map->tiles, map->cells + row * map->columns + column, count,
                 x + column * w, y + row * h);
    GN_VIEW_HISTORY_END(view, "tilemap", "x=%d y=%d columns=%d rows=%d", x, y, map->columns,
                        map->rows);
}
