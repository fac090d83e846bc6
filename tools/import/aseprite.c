/* Reads the chunks of an Aseprite file. Reading past the end of a chunk gives zeros and sets a
 * flag, which is checked once the chunk is done. */
#include "tools/import/aseprite.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { HEADER_SIZE = 128, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, CHUNK_HEADER_SIZE = 6 };
enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_BLENDING = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP };
enum { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP };
enum { TILESET_LINKED = 1, TILESET_EMBEDDED = 2, TILESET_ZERO_IS_EMPTY = 4 };
enum { SLICE_CENTRE = 1, SLICE_PIVOT = 2 };
enum { PROFILE_ICC = 2 };

enum {
    CHUNK_PALETTE_8_BIT = 0x0004,
    CHUNK_PALETTE_6_BIT = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_PROFILE = 0x2007,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_MASK = 0x2016,
    CHUNK_PATH = 0x2017,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

typedef struct Reader {
    GnBytes bytes;
    size_t at, end;
    size_t start; /* Of the frame or chunk being read. */
    bool overran;
    uint32_t flags;
    int32_t frame_count, default_duration_ms;
    GN_LIST(uint32_t) palette;
    bool has_new_palette, palette_changed, met_unknown_chunk, met_profile;
    GnAseFile file;
    GnSheet *sheet;
    GnError *err;
} Reader;

GN_PRINTF(2, 3) static void report(const Reader *r, const char *format, ...)
{
    char message[GN_ERROR_CAPACITY] = "the data here is cut short";
    va_list values;
    va_start(values, format);
    if (!r->overran) vsnprintf(message, sizeof message, format, values);
    va_end(values);
    gn_error_set(r->err, "%s: byte %zu: %s", r->file.path, r->start, message);
}

#define FAIL(...) (report(__VA_ARGS__), false)
#define WARN(r, format, ...) \
    gn_list_push(&(r)->sheet->warnings, gn_heap_format("%s: " format, (r)->file.path, __VA_ARGS__))

#define CAUTION(r, format, ...) \
    gn_list_push(&(r)->sheet->cautions, gn_heap_format("%s: " format, (r)->file.path, __VA_ARGS__))

static bool is_whole(const Reader *r)
{
    return !r->overran || FAIL(r, "cut short");
}

static GnBytes take(Reader *r, size_t size)
{
    if (size > r->end - r->at) {
        r->overran = true;
        size = 0;
    }
    r->at += size;
    return (GnBytes){r->bytes.data + r->at - size, size};
}

static uint32_t take_number(Reader *r, size_t size)
{
    GnBytes bytes = take(r, size);
    uint32_t value = 0;
    memcpy(&value, bytes.data, bytes.size);
    return value;
}

static uint8_t take8(Reader *r)
{
    return (uint8_t)take_number(r, 1);
}

static uint16_t take16(Reader *r)
{
    return (uint16_t)take_number(r, 2);
}

static uint32_t take32(Reader *r)
{
    return take_number(r, 4);
}

static GnBytes take_string(Reader *r)
{
    return take(r, take16(r));
}

static char *take_name(Reader *r)
{
    GnBytes name = take_string(r);
    return gn_heap_format("%.*s", (int)name.size, (const char *)name.data);
}

static GnRect take_rect(Reader *r)
{
    int32_t x = (int32_t)take32(r), y = (int32_t)take32(r);
    int32_t w = (int32_t)take32(r), h = (int32_t)take32(r);
    return (GnRect){x, y, gn_max(w, 0), gn_max(h, 0)};
}

static void grow_palette(Reader *r, size_t size)
{
    while (r->palette.count < size) gn_list_push(&r->palette, gn_pixel_rgba(0, 0, 0, 255));
    r->palette_changed = true;
}

static bool read_old_palette(Reader *r, bool is_6_bit)
{
    if (r->has_new_palette) return true;
    size_t index = 0;
    for (int32_t packets = take16(r); packets > 0 && !r->overran; packets--) {
        index += take8(r);
        size_t count = take8(r), end = index + (count ? count : GN_ASEPRITE_INDEX_COUNT);
        if (end > GN_ASEPRITE_INDEX_COUNT && r->file.pixel_size > 1) break; /* No pixel uses it. */
        if (end > GN_ASEPRITE_INDEX_COUNT) return FAIL(r, "an old palette has over 256 colours");
        for (grow_palette(r, end); index < end; index++) {
            uint32_t c[3];
            for (size_t i = 0; i < 3; i++) {
                c[i] = take8(r);
                if (is_6_bit) c[i] = (c[i] & 63) << 2 | (c[i] & 63) >> 4;
            }
            r->palette.items[index] = gn_pixel_rgba(c[0], c[1], c[2], 255);
        }
    }
    return true;
}

static bool read_palette(Reader *r)
{
    uint32_t size = take32(r), first = take32(r), last = take32(r);
    take(r, 8);
    /* The editor has written chunks that set colours past the size that they state. */
    if (last >= size && last < UINT32_MAX) size = last + 1;
    if (size > GN_ASEPRITE_COLOUR_LIMIT)
        return FAIL(r, "a palette of %u colours passes the limit of %d", size,
                    GN_ASEPRITE_COLOUR_LIMIT);
    if (last >= size) return FAIL(r, "a palette of %u colours sets colour %u", size, last);
    if (!r->has_new_palette && r->palette.count > size) r->palette.count = size;
    grow_palette(r, size);
    r->has_new_palette = true;
    for (uint32_t index = first; index <= last && !r->overran; index++) {
        bool is_named = take16(r) & 1;
        uint8_t red = take8(r), green = take8(r), blue = take8(r), alpha = take8(r);
        r->palette.items[index] = gn_pixel_rgba(red, green, blue, alpha);
        if (is_named) take_string(r);
    }
    return true;
}

/* A layer's group is the nearest layer before it that is less deep. */
static void nest_layer(const GnAseFile *file, GnAseLayer *layer, int32_t level)
{
    layer->parent = (int32_t)file->layers.count - 1;
    while (layer->parent >= 0) {
        const GnAseLayer *group = &file->layers.items[layer->parent];
        if (group->is_group && group->depth < level) {
            layer->depth = group->depth + 1;
            layer->visible = layer->visible && group->visible;
            return;
        }
        layer->parent = group->parent;
    }
}

/* A z-index counts all layers, but an isolated group as one. */
static int32_t next_order(GnAseFile *file, int32_t parent)
{
    if (!file->isolates_groups || parent < 0) return file->top_layer_count++;
    return file->layers.items[parent].child_count++;
}

static bool read_layer(Reader *r)
{
    uint16_t flags = take16(r), type = take16(r), level = take16(r);
    take(r, 4);
    uint16_t blend = take16(r);
    uint8_t opacity = take8(r);
    take(r, 3);
    GnBytes name = take_string(r);
    if (level > GN_ASEPRITE_GROUP_LIMIT)
        return FAIL(r, "groups nest deeper than the limit of %d", GN_ASEPRITE_GROUP_LIMIT);
    GnAseLayer layer = {.name = name,
                        .visible = (flags & LAYER_VISIBLE) && !(flags & LAYER_REFERENCE),
                        .is_group = type == LAYER_GROUP,
                        .is_tilemap = type == LAYER_TILEMAP,
                        .is_background = flags & LAYER_BACKGROUND,
                        .opacity = 255,
                        .tileset = type == LAYER_TILEMAP ? take32(r) : 0};
    bool needs_colour = blend >= GN_LAYER_HUE && blend <= GN_LAYER_LUMINOSITY;
    if (!layer.is_background) {
        if (!needs_colour || r->file.pixel_size != 2) layer.blend = blend;
        if (r->flags & HAS_LAYER_OPACITY) layer.opacity = opacity;
    }
    nest_layer(&r->file, &layer, level);
    if (layer.visible && (type > LAYER_TILEMAP || blend >= GN_LAYER_BLEND_COUNT))
        return FAIL(r, "the layer \"%.*s\" has an unknown %s, %d", (int)name.size,
                    (const char *)name.data, type > LAYER_TILEMAP ? "type" : "blend mode",
                    type > LAYER_TILEMAP ? type : blend);
    layer.order = next_order(&r->file, layer.parent);
    gn_list_push(&r->file.layers, layer);
    return true;
}

static int compare_cels(const void *a, const void *b)
{
    return ((const GnAseCel *)a)->layer - ((const GnAseCel *)b)->layer;
}

static bool link_cel(Reader *r, GnAseCel *cel)
{
    uint16_t index = take16(r);
    const GnAseCel *original = NULL;
    if (index < r->file.frames.count && r->file.frames.items[index].cel_count > 0) {
        GnAseFrame frame = r->file.frames.items[index];
        original = bsearch(cel, r->file.cels.items + frame.first_cel, frame.cel_count, sizeof *cel,
                           compare_cels);
    }
    if (!original) return FAIL(r, "a cel is linked to frame %d, which has none before it", index);
    GnAseCel link = *original;
    link.x = cel->x, link.y = cel->y, link.opacity = cel->opacity, link.z_index = cel->z_index;
    *cel = link;
    return true;
}

static bool read_cel_grid(Reader *r, GnAseCel *cel, int32_t type)
{
    if (type > CEL_TILEMAP) return FAIL(r, "a cel has an unknown type, %d", type);
    if ((type == CEL_TILEMAP) != r->file.layers.items[cel->layer].is_tilemap)
        return FAIL(r, "only one of a cel and its layer is a tilemap");
    GnAseGrid *grid = &cel->grid;
    *grid = (GnAseGrid){.item_size = r->file.pixel_size, .offset = r->start};
    grid->width = take16(r);
    grid->height = take16(r);
    if (type == CEL_TILEMAP) {
        uint16_t bits = take16(r);
        if (bits != 8 && bits != 16 && bits != 32) return FAIL(r, "a tile has %d bits", bits);
        grid->item_size = bits / 8;
        cel->tile_mask = take32(r);
        cel->flip_x = take32(r);
        cel->flip_y = take32(r);
        cel->flip_diagonal = take32(r);
        take(r, 10);
    }
    if ((int64_t)grid->width * grid->height > GN_SHEET_PIXEL_LIMIT)
        return FAIL(r, "a cel of %dx%d passes the limit of %lld pixels", grid->width, grid->height,
                    (long long)GN_SHEET_PIXEL_LIMIT);
    grid->compressed = type != CEL_RAW;
    grid->data = take(r, grid->compressed ? r->end - r->at
                                          : (size_t)grid->width * grid->height * grid->item_size);
    return true;
}

static bool read_cel(Reader *r)
{
    GnAseCel cel = {.layer = take16(r)};
    cel.x = (int16_t)take16(r);
    cel.y = (int16_t)take16(r);
    cel.opacity = take8(r);
    uint16_t type = take16(r);
    cel.z_index = (int16_t)take16(r);
    take(r, 5);
    if ((size_t)cel.layer >= r->file.layers.count || r->file.layers.items[cel.layer].is_group)
        return FAIL(r, "a cel is on layer %d, which is missing or a group", cel.layer);
    if (!r->file.layers.items[cel.layer].visible) return true;
    if (!(type == CEL_LINKED ? link_cel(r, &cel) : read_cel_grid(r, &cel, type))) return false;
    gn_list_push(&r->file.cels, cel);
    return true;
}

static bool read_tileset(Reader *r)
{
    uint32_t id = take32(r), flags = take32(r), count = take32(r);
    uint16_t width = take16(r), height = take16(r);
    take(r, 16);
    take_string(r);
    if (flags & TILESET_LINKED) take(r, 8);
    if (r->file.tilesets.count == GN_ASEPRITE_TILESET_LIMIT)
        return FAIL(r, "the tilesets pass the limit of %d", GN_ASEPRITE_TILESET_LIMIT);
    if (width == 0 || height == 0) return true; /* A cel that needs it will say so. */
    if (count > GN_SHEET_PIXEL_LIMIT / width / height)
        return FAIL(r, "a tileset has %u tiles of %dx%d; it may have from 1 to %lld pixels", count,
                    width, height, (long long)GN_SHEET_PIXEL_LIMIT);
    GnAseGrid grid = {width, (int32_t)count * height, r->file.pixel_size, true, {0}, r->start};
    if (flags & TILESET_EMBEDDED) grid.data = take(r, take32(r));
    gn_list_push(&r->file.tilesets,
                 (GnAseTileset){id, height, flags & TILESET_ZERO_IS_EMPTY, grid, NULL});
    return true;
}

static bool read_tags(Reader *r)
{
    int32_t count = take16(r);
    take(r, 8);
    for (; count > 0 && !r->overran; count--) {
        int32_t first = take16(r), last = take16(r), direction = take8(r), repeat = take16(r);
        take(r, 10);
        GnSheetTag tag = {take_name(r), gn_min(first, r->frame_count - 1), 0, direction, repeat};
        if (direction > GN_SHEET_PING_PONG_REVERSE) {
            CAUTION(r, "the tag \"%s\" has an unknown direction, %d, and plays forward", tag.name,
                    direction);
            tag.direction = GN_SHEET_FORWARD;
        }
        tag.last = gn_clamp(last, tag.first, r->frame_count - 1);
        if (tag.first != first || tag.last != last)
            WARN(r, "the tag \"%s\" is cut from frames %d-%d to %d-%d", tag.name, first, last,
                 tag.first, tag.last);
        gn_list_push(&r->sheet->tags, tag);
    }
    return true;
}

static bool read_slice(Reader *r)
{
    uint32_t count = take32(r), flags = take32(r);
    take(r, 4);
    if (count == 0) return true;
    gn_list_push(&r->sheet->slices, (GnSheetSlice){.name = take_name(r),
                                                   .has_centre = flags & SLICE_CENTRE,
                                                   .has_pivot = flags & SLICE_PIVOT});
    GnSheetSlice *slice = &r->sheet->slices.items[r->sheet->slices.count - 1];
    for (int32_t previous = 0; count > 0 && !r->overran; count--) {
        GnSheetSliceKey key = {.frame = (int32_t)take32(r)};
        key.bounds = take_rect(r);
        if (slice->has_centre) key.centre = take_rect(r);
        if (slice->has_pivot) key.pivot_x = (int32_t)take32(r), key.pivot_y = (int32_t)take32(r);
        if (key.frame < previous && slice->keys.count == 0) key.frame = 0;
        if (key.frame < previous) {
            CAUTION(r, "the keys of the slice \"%s\" are out of order; the rest are left out",
                    slice->name);
            break;
        }
        previous = key.frame;
        gn_list_push(&slice->keys, key);
    }
    return true;
}

static bool read_chunk(Reader *r, uint16_t type)
{
    switch (type) {
    case CHUNK_PALETTE_8_BIT: return read_old_palette(r, false);
    case CHUNK_PALETTE_6_BIT: return read_old_palette(r, true);
    case CHUNK_PALETTE: return read_palette(r);
    case CHUNK_LAYER: return read_layer(r);
    case CHUNK_CEL: return read_cel(r);
    case CHUNK_TILESET: return read_tileset(r);
    case CHUNK_TAGS: return read_tags(r);
    case CHUNK_SLICE: return read_slice(r);
    case CHUNK_PROFILE:
        if (take16(r) != PROFILE_ICC || r->met_profile) return true;
        WARN(r, "%s", "its ICC profile is not applied; colours are taken as stored");
        r->met_profile = true;
        return true;
    case CHUNK_CEL_EXTRA: /* These matter only to the editor. */
    case CHUNK_EXTERNAL_FILES:
    case CHUNK_MASK:
    case CHUNK_PATH:
    case CHUNK_USER_DATA: return true;
    default:
        if (!r->met_unknown_chunk) WARN(r, "a chunk of unknown type 0x%04X is left out", type);
        r->met_unknown_chunk = true;
        return true;
    }
}

/* Reads the size that starts a frame or a chunk, and confines reading to it. */
static bool enter(Reader *r, const char *what, size_t outer_end)
{
    r->start = r->at;
    r->end = outer_end;
    uint32_t size = take32(r);
    if (r->overran || size < CHUNK_HEADER_SIZE || size > outer_end - r->start)
        return FAIL(r, "a %s claims %u bytes, and %zu remain", what, size, outer_end - r->start);
    r->end = r->start + size;
    return true;
}

static void end_frame(Reader *r, size_t first_cel, int32_t duration_ms)
{
    GnAseFile *file = &r->file;
    for (size_t i = 0; file->frames.count == 0 && i < r->palette.count; i++)
        gn_list_push(&r->sheet->palette, r->palette.items[i]);
    if (file->frames.count == 0 || r->palette_changed)
        for (size_t i = 0; i < GN_ASEPRITE_INDEX_COUNT; i++)
            gn_list_push(&file->palettes,
                         i < r->palette.count ? r->palette.items[i] : GN_PIXEL_CLEAR);
    r->palette_changed = false;
    size_t count = file->cels.count - first_cel;
    if (count > 1) qsort(file->cels.items + first_cel, count, sizeof(GnAseCel), compare_cels);
    gn_list_push(&file->frames,
                 (GnAseFrame){first_cel, count, file->palettes.count - GN_ASEPRITE_INDEX_COUNT});
    gn_list_push(&r->sheet->frames, (GnSheetFrame){.duration_ms = duration_ms});
}

static bool read_frame(Reader *r)
{
    if (!enter(r, "frame", r->bytes.size)) return false;
    size_t end = r->end, first_cel = r->file.cels.count;
    uint16_t magic = take16(r), short_count = take16(r), duration_ms = take16(r);
    take(r, 2);
    uint32_t long_count = take32(r);
    if (r->overran || magic != FRAME_MAGIC) return FAIL(r, "a frame should start here");
    for (uint32_t count = long_count ? long_count : short_count; count > 0; count--) {
        if (!enter(r, "chunk", end) || !read_chunk(r, take16(r)) || !is_whole(r)) return false;
        r->at = r->end;
    }
    r->at = end;
    end_frame(r, first_cel, duration_ms ? duration_ms : r->default_duration_ms);
    return true;
}

static bool read_header(Reader *r)
{
    GnSheet *sheet = r->sheet;
    take(r, 6);
    r->frame_count = take16(r);
    sheet->width = take16(r);
    sheet->height = take16(r);
    uint16_t bits = take16(r);
    r->flags = take32(r);
    uint16_t speed = take16(r);
    take(r, 8);
    r->file.clear_index = take8(r);
    take(r, 5);
    uint8_t pixel_width = take8(r), pixel_height = take8(r);
    take(r, HEADER_SIZE - r->at);
    if (r->overran || (bits != 8 && bits != 16 && bits != 32))
        return FAIL(r, "a pixel has %d bits, not 8, 16 or 32", bits);
    if (pixel_width && pixel_height && pixel_width != pixel_height)
        WARN(r, "its pixel ratio of %d:%d is not applied", pixel_width, pixel_height);
    r->default_duration_ms = speed ? speed : GN_SHEET_DEFAULT_DURATION_MS;
    r->file.pixel_size = bits / 8;
    r->file.isolates_groups = r->flags & HAS_GROUP_BLENDING;
    return gn_sheet_check_size(r->file.path, sheet->width, sheet->height, r->frame_count, r->err);
}

bool gn_aseprite_recognise(GnBytes file)
{
    return file.size >= 6 && gn_load16(file.data + 4) == FILE_MAGIC;
}

bool gn_aseprite_decode(const char *path, GnBytes file, GnSheet *sheet, GnError *err)
{
    Reader r = {.bytes = file, .end = file.size, .file.path = path, .sheet = sheet, .err = err};
    bool ok = read_header(&r);
    for (int32_t i = 0; ok && i < r.frame_count; i++) ok = read_frame(&r);
    ok = ok && gn_aseprite_flatten(&r.file, sheet, err);
    for (size_t i = 0; i < r.file.tilesets.count; i++) free(r.file.tilesets.items[i].pixels);
    free(r.file.tilesets.items);
    free(r.file.layers.items);
    free(r.file.cels.items);
    free(r.file.frames.items);
    free(r.file.palettes.items);
    free(r.palette.items);
    return ok;
}
