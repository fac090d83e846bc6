/* A map's layers as one picture. */
#include "tools/import/tiled.h"

#include "tools/import/blend.h"

/* An animated tile shows the first step of its animation. */
static const GnTiledTile *shown_tile(const GnTiledMap *map, uint32_t cell)
{
    const GnTiledTile *tile = &map->tiles.items[cell & GN_TILED_TILE_MASK];
    return tile->animation.count > 0 ? &map->tiles.items[tile->animation.items[0].tile] : tile;
}

/* Tiled tints a translucent pixel as it would look on white. */
static uint32_t tint_channel(const GnTiledLayer *layer, uint32_t pixel, int shift)
{
    int32_t level = (uint8_t)(pixel >> shift);
    if (!layer->is_tinted) return level;
    level = 255 - gn_layer_scale(255 - level, (int32_t)gn_pixel_alpha(pixel));
    return gn_layer_scale(level, (uint8_t)(layer->tint >> shift));
}

static uint32_t shade(const GnTiledLayer *layer, uint32_t pixel)
{
    return gn_pixel_rgba(tint_channel(layer, pixel, 16), tint_channel(layer, pixel, 8),
                         tint_channel(layer, pixel, 0),
                         gn_layer_scale((int32_t)gn_pixel_alpha(pixel), (int32_t)layer->opacity));
}

/* `left` and `bottom` are the cell's edges in the picture. */
static void draw_cell(const GnTiledMap *map, const GnTiledLayer *layer, uint32_t cell, int32_t left,
                      int32_t bottom, GnImage out)
{
    const GnTiledTile *tile = shown_tile(map, cell);
    GnImage image = tile->image;
    bool diagonal = cell & GN_TILED_FLIP_DIAGONAL;
    int32_t w = diagonal ? image.height : image.width, h = diagonal ? image.width : image.height;
    GnRect area = {left + tile->offset_x, bottom + tile->offset_y - h, w, h};
    GnRect r = gn_rect_intersect(area, (GnRect){0, 0, out.width, out.height});
    for (int32_t y = r.y; y < r.y + r.h; y++) {
        size_t v = cell & GN_TILED_FLIP_Y ? area.y + h - 1 - y : y - area.y;
        uint32_t *row = out.pixels + (size_t)y * out.width;
        for (int32_t x = r.x; x < r.x + r.w; x++) {
            size_t u = cell & GN_TILED_FLIP_X ? area.x + w - 1 - x : x - area.x;
            uint32_t pixel = image.pixels[diagonal ? u * image.width + v : v * image.width + u];
            row[x] = gn_layer_blend(GN_LAYER_NORMAL, row[x], shade(layer, pixel), 255);
        }
    }
}

static void draw_layer(const GnTiledMap *map, const GnTiledLayer *layer, GnRect bounds, GnImage out)
{
    for (int32_t i = 0; i < map->height; i++) {
        int32_t row = map->from_bottom ? map->height - 1 - i : i;
        for (int32_t j = 0; j < map->width; j++) {
            int32_t column = map->from_right ? map->width - 1 - j : j;
            uint32_t cell = layer->cells[(size_t)row * map->width + column];
            if (cell == 0) continue;
            draw_cell(map, layer, cell, column * map->tile_width + layer->offset_x - bounds.x,
                      (row + 1) * map->tile_height + layer->offset_y - bounds.y, out);
        }
    }
}

uint32_t gn_tiled_image_pixel(const GnTiledLayer *layer, int64_t x, int64_t y)
{
    GnImage image = layer->image;
    x -= layer->offset_x;
    y -= layer->offset_y;
    if (layer->repeats_x) x = (x % image.width + image.width) % image.width;
    if (layer->repeats_y) y = (y % image.height + image.height) % image.height;
    bool inside = x >= 0 && x < image.width && y >= 0 && y < image.height;
    return inside ? image.pixels[y * image.width + x] : GN_PIXEL_CLEAR;
}

static void draw_image(const GnTiledLayer *layer, GnRect bounds, GnImage out)
{
    uint32_t *below = out.pixels;
    for (int64_t y = 0; y < bounds.h; y++) {
        for (int64_t x = 0; x < bounds.w; x++, below++) {
            uint32_t pixel = gn_tiled_image_pixel(layer, bounds.x + x, bounds.y + y);
            *below = gn_layer_blend(GN_LAYER_NORMAL, *below, shade(layer, pixel), 255);
        }
    }
}

bool gn_tiled_draw(const GnTiledMap *map, uint32_t ground, GnImage *out, GnError *err)
{
    const char *path = ((const GnJson *)map->files.items[0])->path;
    GnRect bounds = map->picture;
    int64_t work = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const GnTiledLayer *layer = &map->layers.items[i];
        if (!layer->cells) work += gn_clamp64((int64_t)bounds.w * bounds.h, 0, GN_TILED_DRAW_LIMIT);
        for (size_t cell = 0; layer->cells && cell < (size_t)map->width * map->height; cell++)
            work += (int64_t)gn_image_area(shown_tile(map, layer->cells[cell])->image);
    }
    if (!gn_image_size_allowed(bounds.w, bounds.h))
        return gn_fail(err, "%s: a picture of %dx%d passes the limit of %d a side or %d in all",
                       path, bounds.w, bounds.h, GN_IMAGE_SIDE_LIMIT, GN_IMAGE_PIXEL_LIMIT);
    if (work > GN_TILED_DRAW_LIMIT)
        return gn_fail(err, "%s: its cells pass the limit of %lld pixels to draw", path,
                       (long long)GN_TILED_DRAW_LIMIT);
    *out = gn_image_make(bounds.w, bounds.h, ground);
    for (size_t i = 0; i < map->layers.count; i++) {
        const GnTiledLayer *layer = &map->layers.items[i];
        if (layer->cells)
            draw_layer(map, layer, bounds, *out);
        else
            draw_image(layer, bounds, *out);
    }
    return true;
}
