/* Stacks each frame's cels into one picture. The frames are walked twice: first with no canvas, to
 * add up the work, and then to draw. */
#include "tools/import/aseprite.h"

#include <string.h>

#include "tools/import/inflate.h"

typedef struct Painter {
    GnAseFile *file;
    GnRect canvas;
    const uint32_t *palette;
    int64_t work;
    GnError *err;
} Painter;

/* One step of a stack: a cel, or an isolated group with all the cels in it. */
typedef struct Item {
    const GnAseLayer *layer;
    const GnAseCel *cels;
    size_t count;
    int32_t order, z_index;
} Item;

/* A cel's pixels, or a tile's, and how they are laid down. */
typedef struct Stamp {
    const uint8_t *pixels;
    GnRect area;
    bool flip_x, flip_y, flip_diagonal;
    const GnAseLayer *layer;
    int32_t opacity;
} Stamp;

static bool paint_stack(Painter *p, const GnAseCel *cels, size_t count, int32_t depth,
                        uint32_t *target);

static bool spend(Painter *p, int64_t pixels)
{
    p->work += pixels;
    return p->work <= GN_ASEPRITE_WORK_LIMIT ||
           gn_fail(p->err, "%s: its visible cels pass the limit of %lld pixels in all",
                   p->file->path, (long long)GN_ASEPRITE_WORK_LIMIT);
}

static int64_t grid_area(const GnAseGrid *grid)
{
    return (int64_t)grid->width * grid->height;
}

/* The grid's bytes, for free(), or NULL. */
static uint8_t *unpack(const Painter *p, const GnAseGrid *grid)
{
    size_t size = (size_t)grid_area(grid) * grid->item_size;
    if (!grid->compressed) return memcpy(gn_heap_alloc(size, 1), grid->data.data, size);
    const char *cause;
    uint8_t *bytes = gn_inflate(grid->data, size, &cause);
    if (!bytes)
        gn_error_set(p->err, "%s: byte %zu: the compressed data of a %dx%d picture %s",
                     p->file->path, grid->offset, grid->width, grid->height, cause);
    return bytes;
}

static uint32_t stamp_pixel(const Painter *p, const Stamp *stamp, int32_t x, int32_t y)
{
    if (stamp->flip_x) x = stamp->area.w - 1 - x;
    if (stamp->flip_y) y = stamp->area.h - 1 - y;
    size_t column = stamp->flip_diagonal ? y : x, row = stamp->flip_diagonal ? x : y;
    if (column >= (size_t)stamp->area.w || row >= (size_t)stamp->area.h) return GN_PIXEL_CLEAR;
    const uint8_t *c = stamp->pixels + (row * stamp->area.w + column) * p->file->pixel_size;
    if (p->file->pixel_size == 4) return gn_pixel_rgba(c[0], c[1], c[2], c[3]);
    if (p->file->pixel_size == 2) return gn_pixel_rgba(c[0], c[0], c[0], c[1]);
    bool is_clear = *c == p->file->clear_index && !stamp->layer->is_background;
    return is_clear ? GN_PIXEL_CLEAR : p->palette[*c];
}

static uint32_t blend(const Painter *p, const GnAseLayer *layer, uint32_t below, uint32_t above,
                      int32_t opacity)
{
    if (opacity > 0 && gn_layer_blend_is_disputed(layer->blend, below, above))
        p->file->layers.items[layer - p->file->layers.items].is_disputed = true;
    return gn_layer_blend(layer->blend, below, above, opacity);
}

static void paint_stamp(const Painter *p, const Stamp *stamp, uint32_t *target)
{
    GnRect r = gn_rect_intersect(stamp->area, p->canvas);
    for (int32_t y = r.y; y < r.y + r.h; y++) {
        uint32_t *row = target + (size_t)y * p->canvas.w;
        for (int32_t x = r.x; x < r.x + r.w; x++) {
            uint32_t pixel = stamp_pixel(p, stamp, x - stamp->area.x, y - stamp->area.y);
            if (pixel != GN_PIXEL_CLEAR)
                row[x] = blend(p, stamp->layer, row[x], pixel, stamp->opacity);
        }
    }
}

static GnAseTileset *find_tileset(const Painter *p, const GnAseCel *cel)
{
    uint32_t id = p->file->layers.items[cel->layer].tileset;
    for (size_t i = 0; i < p->file->tilesets.count; i++) {
        GnAseTileset *set = &p->file->tilesets.items[i];
        if (set->id == id && set->grid.data.data) return set;
    }
    gn_error_set(p->err, "%s: byte %zu: tileset %u is not in this file; external ones are not read",
                 p->file->path, cel->grid.offset, id);
    return NULL;
}

static void paint_tiles(const Painter *p, const GnAseCel *cel, const GnAseTileset *set, Stamp stamp,
                        uint32_t *target)
{
    const uint8_t *next = stamp.pixels;
    int32_t width = set->grid.width, height = set->tile_height;
    for (int32_t row = 0; row < cel->grid.height; row++) {
        for (int32_t column = 0; column < cel->grid.width; column++, next += cel->grid.item_size) {
            uint32_t number = 0;
            memcpy(&number, next, cel->grid.item_size);
            int64_t tile = number & cel->tile_mask;
            if ((tile == 0 && set->zero_is_empty) || tile * height >= set->grid.height) continue;
            stamp.pixels = set->pixels + tile * width * height * p->file->pixel_size;
            stamp.area = (GnRect){cel->x + column * width, cel->y + row * height, width, height};
            stamp.flip_x = number & cel->flip_x;
            stamp.flip_y = number & cel->flip_y;
            stamp.flip_diagonal = number & cel->flip_diagonal;
            paint_stamp(p, &stamp, target);
        }
    }
}

static bool paint_cel(Painter *p, const GnAseCel *cel, uint32_t *target)
{
    const GnAseLayer *layer = &p->file->layers.items[cel->layer];
    GnAseTileset *set = layer->is_tilemap ? find_tileset(p, cel) : NULL;
    if (layer->is_tilemap && !set) return false;
    int64_t tile_area = set ? (int64_t)set->grid.width * set->tile_height : 1;
    if (!target) return spend(p, grid_area(&cel->grid) * tile_area);
    if (grid_area(&cel->grid) == 0) return true;
    if (set && !set->pixels) set->pixels = unpack(p, &set->grid);
    uint8_t *bytes = set && !set->pixels ? NULL : unpack(p, &cel->grid);
    if (!bytes) return false;
    Stamp stamp = {.pixels = bytes,
                   .area = {cel->x, cel->y, cel->grid.width, cel->grid.height},
                   .layer = layer,
                   .opacity = gn_layer_scale(cel->opacity, layer->opacity)};
    if (set)
        paint_tiles(p, cel, set, stamp, target);
    else
        paint_stamp(p, &stamp, target);
    free(bytes);
    return true;
}

static bool paint_group(Painter *p, const Item *item, uint32_t *target)
{
    const GnAseLayer *group = item->layer;
    if (!target)
        return spend(p, (int64_t)p->canvas.w * p->canvas.h) &&
               paint_stack(p, item->cels, item->count, group->depth + 1, NULL);
    GnImage image = gn_image_make(p->canvas.w, p->canvas.h, GN_PIXEL_CLEAR);
    bool ok = paint_stack(p, item->cels, item->count, group->depth + 1, image.pixels);
    for (size_t i = 0; i < gn_image_area(image); i++)
        target[i] = blend(p, group, target[i], image.pixels[i], group->opacity);
    gn_image_free(&image);
    return ok;
}

/* A z-index moves a cel by that many layers, though never below the background. */
static int compare_items(const void *a, const void *b)
{
    const Item *left = a, *right = b;
    if (left->layer->is_background != right->layer->is_background)
        return left->layer->is_background ? -1 : 1;
    return left->order != right->order ? left->order - right->order
                                       : left->z_index - right->z_index;
}

/* Paints cels that all lie within the same `depth` groups. */
static bool paint_stack(Painter *p, const GnAseCel *cels, size_t count, int32_t depth,
                        uint32_t *target)
{
    const GnAseLayer *layers = p->file->layers.items;
    Item *items = gn_heap_alloc(count, sizeof *items);
    size_t used = 0;
    for (const GnAseCel *cel = cels; cel < cels + count; cel++) {
        int32_t index = cel->layer;
        while (p->file->isolates_groups && layers[index].depth > depth)
            index = layers[index].parent;
        int32_t z_index = layers[index].is_group ? 0 : cel->z_index;
        if (layers[index].is_group && used > 0 && items[used - 1].layer == &layers[index])
            items[used - 1].count++;
        else
            items[used++] = (Item){&layers[index], cel, 1, layers[index].order + z_index, z_index};
    }
    qsort(items, used, sizeof *items, compare_items);
    bool ok = true;
    for (const Item *item = items; ok && item < items + used; item++)
        ok =
            item->layer->is_group ? paint_group(p, item, target) : paint_cel(p, item->cels, target);
    free(items);
    return ok;
}

static bool paint_frame(Painter *p, size_t index, uint32_t *target)
{
    GnAseFrame frame = p->file->frames.items[index];
    p->palette = p->file->palettes.items + frame.palette;
    return frame.cel_count == 0 ||
           paint_stack(p, p->file->cels.items + frame.first_cel, frame.cel_count, 0, target);
}

bool gn_aseprite_flatten(GnAseFile *file, GnSheet *sheet, GnError *err)
{
    Painter p = {.file = file, .canvas = {0, 0, sheet->width, sheet->height}, .err = err};
    for (size_t i = 0; i < file->tilesets.count; i++)
        if (!spend(&p, grid_area(&file->tilesets.items[i].grid))) return false;
    for (size_t i = 0; i < file->frames.count; i++)
        if (!paint_frame(&p, i, NULL)) return false;
    for (size_t i = 0; i < file->frames.count; i++) {
        GnImage *image = &sheet->frames.items[i].image;
        *image = gn_image_make(sheet->width, sheet->height, GN_PIXEL_CLEAR);
        if (!paint_frame(&p, i, image->pixels)) return false;
    }
    for (size_t i = 0; i < file->layers.count; i++) {
        GnBytes name = file->layers.items[i].name;
        if (file->layers.items[i].is_disputed)
            gn_list_push(
                &sheet->cautions,
                gn_heap_format(
                    "%s: Aseprite's versions blend some pixels of the layer \"%.*s\" differently, "
                    "and gnista follows 1.3.7; merge the layer down to fix its colours",
                    file->path, (int)name.size, (const char *)name.data));
    }
    return true;
}
