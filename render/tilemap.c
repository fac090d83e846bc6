/* Neighbouring opaque tiles are gathered, and drawn a whole pixel row at a time, so that the frame
 * is written in the order of its memory. Tiles that have holes or are cut by a side are stamped. */
#include "gnista/tilemap.h"

#include "render/history.h"
#include "render/kernels/kernels.h"
#include "render/stamp.h"

#define TILE_BATCH 64

/* Draws the cells of one row, whose corner is at x, y in the world, inside `r` of the buffer. */
static void draw_row(GnView *view, const GnSprite *tiles, const uint16_t *cells, int64_t x,
                     int64_t y, GnRect r)
{
    int64_t w = tiles->width, left = x - view->camera_x, skipped = r.y - (y - view->camera_y);
    int64_t column = (r.x - left) / w, end = (r.x + r.w - left + w - 1) / w;
    int64_t first_whole = (r.x - left + w - 1) / w, end_whole = (r.x + r.w - left) / w;
    while (column < end) {
        const GnColor *batch[TILE_BATCH];
        int32_t count = 0;
        for (; column >= first_whole && column + count < end_whole && count < TILE_BATCH; count++) {
            int32_t frame = cells[column + count] - 1;
            if (frame < 0 || frame >= tiles->frame_count || !tiles->opaque[frame]) break;
            batch[count] = tiles->pixels + ((int64_t)frame * tiles->height + skipped) * w;
        }
        if (count > 0) {
            GnColor *to = gn_view_pixel(view, (int32_t)(left + column * w), r.y);
            view->kernels->tiles(to, view->width, batch, count, tiles->width, r.h);
        } else if (cells[column] > 0 && cells[column] <= tiles->frame_count) {
            gn_sprite_stamp(view, tiles, cells[column] - 1, x + column * w, y);
        }
        column += gn_max(count, 1);
    }
}

void gn_view_tilemap(GnView *view, const GnTilemap *map, int32_t x, int32_t y)
{
    int64_t width = (int64_t)map->columns * map->tiles->width, h = map->tiles->height;
    GnRect all = gn_view_visible(view, x, y, width, map->rows * h);
    gn_history_begin(view);
    for (int32_t line = all.y; line < all.y + all.h;) {
        int64_t row = ((int64_t)line + view->camera_y - y) / h;
        GnRect r = gn_view_visible(view, x, y + row * h, width, h);
        draw_row(view, map->tiles, map->cells + row * map->columns, x, y + row * h, r);
        line += r.h;
    }
    GN_HISTORY_END(view, "tilemap", "x=%d y=%d columns=%d rows=%d", x, y, map->columns, map->rows);
}
