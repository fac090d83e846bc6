/* Each cell gets the part of the image that covers it, so the player needs no second way to draw a
 * layer. Cells that look alike share a tile. */
#include "tools/pack/backdrops.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "gnista/pak.h"

typedef struct Cutter {
    GnTiledMap *map;
    json_t *known; /* Each tile's number, under the hash of its pixels. */
    int64_t pixels;
} Cutter;

static uint32_t cut_cell(Cutter *cutter, const GnTiledLayer *layer, int64_t left, int64_t top)
{
    GnTiledMap *map = cutter->map;
    GnImage image = gn_image_make(map->tile_width, map->tile_height, GN_PIXEL_CLEAR);
    bool is_clear = true;
    for (size_t i = 0; i < gn_image_area(image); i++) {
        image.pixels[i] = gn_tiled_image_pixel(layer, left + (int64_t)i % image.width,
                                               top + (int64_t)i / image.width);
        is_clear = is_clear && gn_pixel_alpha(image.pixels[i]) == 0;
    }
    XXH128_hash_t hash = XXH3_128bits(image.pixels, gn_image_area(image) * sizeof *image.pixels);
    char key[33];
    snprintf(key, sizeof key, "%016llx%016llx", (unsigned long long)hash.high64,
             (unsigned long long)hash.low64);
    const json_t *number = json_object_get(cutter->known, key);
    if (is_clear || number) {
        gn_image_free(&image);
        return (uint32_t)json_integer_value(number);
    }
    json_object_set_new(cutter->known, key, json_integer((json_int_t)map->tiles.count));
    gn_list_push(&map->tiles, (GnTiledTile){.image = image});
    cutter->pixels += (int64_t)gn_image_area(image);
    return (uint32_t)map->tiles.count - 1;
}

/* Whether a cell's side, from `start` on, meets the image's. */
static bool meets(int64_t start, int32_t side, int32_t offset, int32_t length, bool repeats)
{
    return repeats || (start + side > offset && start < (int64_t)offset + length);
}

static bool cut_layer(Cutter *cutter, GnTiledLayer *layer)
{
    const GnTiledMap *map = cutter->map;
    GnImage image = layer->image;
    uint32_t *cell = layer->cells = gn_heap_alloc((size_t)map->width * map->height, sizeof *cell);
    for (int64_t row = 0; row < map->height; row++) {
        for (int64_t column = 0; column < map->width; column++, cell++) {
            int64_t left = column * map->tile_width, top = row * map->tile_height;
            /* A repeating image shows the same tile again after as many cells as it has pixels. */
            if (layer->repeats_x && column >= image.width)
                *cell = cell[-image.width];
            else if (layer->repeats_y && row >= image.height)
                *cell = cell[-(int64_t)image.height * map->width];
            else if (meets(left, map->tile_width, layer->offset_x, image.width, layer->repeats_x) &&
                     meets(top, map->tile_height, layer->offset_y, image.height, layer->repeats_y))
                *cell = cut_cell(cutter, layer, left, top);
            if (cutter->pixels * 4 > GN_PAK_SIZE_LIMIT) return false;
        }
    }
    layer->offset_x = layer->offset_y = 0;
    return true;
}

static void add_background(GnTiledMap *map)
{
    GnTiledLayer layer = {.name = "",
                          .opacity = 255,
                          .tint = 0xFFFFFF,
                          .image = gn_image_make(1, 1, map->background),
                          .repeats_x = true,
                          .repeats_y = true};
    gn_list_push(&map->layers, layer);
    memmove(map->layers.items + 1, map->layers.items, (map->layers.count - 1) * sizeof layer);
    map->layers.items[0] = layer;
}

bool gn_backdrops_cut(GnTiledMap *map, const char *path, size_t *first, GnError *err)
{
    if (map->background != GN_PIXEL_CLEAR) add_background(map);
    int64_t cells = (int64_t)map->width * map->height * (int64_t)map->layers.count;
    bool fits = map->backdrops.count == 0 ||
                (cells * 4 <= GN_PAK_SIZE_LIMIT &&
                 (int64_t)map->tile_width * map->tile_height * 4 <= GN_PAK_SIZE_LIMIT);
    Cutter cutter = {map, json_object(), 0};
    for (size_t i = map->layers.count; fits && i-- > 0;) {
        if (map->layers.items[i].cells)
            *first = i;
        else
            fits = cut_layer(&cutter, &map->layers.items[i]);
    }
    json_decref(cutter.known);
    return fits ||
           gn_fail(
               err,
               "%s: with its background and image layers, the map takes more than %d MiB unpacked",
               path, GN_PAK_SIZE_LIMIT >> 20);
}

void gn_backdrops_drop(GnTiledMap *map)
{
    size_t kept = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        gn_image_free(&map->layers.items[i].image);
        if (map->layers.items[i].cells) map->layers.items[kept++] = map->layers.items[i];
    }
    map->layers.count = kept;
}
