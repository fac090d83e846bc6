/* A tile layer's data: an array, CSV text, or base64 that may be compressed. An infinite map has it
 * in chunks, which are laid out on one grid. */
#include "tools/import/tiled_internal.h"

#include <string.h>

#include "tools/import/inflate.h"

enum { CSV, BASE64 };
enum { PLAIN, ZLIB, GZIP, ZSTD };

#define BLANKS " \t\n\r"
#define CHUNK_SIDE 16 /* Tiled keeps cells in squares of this side, and exports whole squares. */

static bool read_array(const GnTiledReader *r, GnJsonNode data, GnBuffer *out)
{
    if (!gn_json_array(data, r->err)) return false;
    for (size_t i = 0; i < json_array_size(data.value); i++) {
        uint32_t gid;
        if (!gn_tiled_gid(gn_json_item(data, i), &gid, r->err)) return false;
        gn_buffer_add(out, &gid, sizeof gid);
    }
    return true;
}

static bool read_csv(const GnTiledReader *r, GnJsonNode data, GnBuffer *out)
{
    const char *text = json_string_value(data.value);
    for (text += strspn(text, BLANKS); *text != '\0'; text += strspn(text, BLANKS)) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        if (end == text || number > UINT32_MAX)
            return gn_json_fail(data, r->err, "cell %zu of the CSV data is no tile number",
                                out->size / 4);
        gn_store32(gn_buffer_extend(out, 4), (uint32_t)number);
        text = end + (*end == ',');
    }
    return true;
}

static bool read_base64(const GnTiledReader *r, GnJsonNode data, GnBuffer *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = "";
    if (!gn_json_string(data, &text, r->err)) return false;
    uint32_t bits = 0, held = 0;
    for (const char *c = text; *c != '\0'; c++) {
        const char *digit = strchr(digits, *c);
        if (!digit && strchr("=" BLANKS, *c)) continue;
        if (!digit)
            return gn_json_fail(data, r->err, "byte %td of the data is not base64", c - text);
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        *(uint8_t *)gn_buffer_extend(out, 1) = (uint8_t)(bits >> held);
    }
    return true;
}

static bool expand(const GnTiledReader *r, GnJsonNode data, GnBytes bytes, bool compressed,
                   GnRect area, uint32_t **cells)
{
    size_t size = (size_t)area.w * area.h * 4;
    if (compressed) {
        const char *cause;
        *cells = (uint32_t *)gn_inflate(bytes, size, &cause);
        return *cells || gn_json_fail(data, r->err, "the compressed data of a %dx%d layer %s",
                                      area.w, area.h, cause);
    }
    if (bytes.size / 4 != size / 4)
        return gn_json_fail(data, r->err, "a %s of %dx%d needs %zu cells, not %zu",
                            r->is_infinite ? "chunk" : "map", area.w, area.h, size / 4,
                            bytes.size / 4);
    *cells = memcpy(gn_heap_alloc(size, 1), bytes.data, size);
    return true;
}

/* `holder` has the data: the layer itself, or one of its chunks. */
static bool read_gids(const GnTiledReader *r, GnJsonNode layer, GnJsonNode holder, GnRect area,
                      uint32_t **cells)
{
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    GnJsonNode data = gn_json_member(holder, "data"), method = gn_json_member(layer, "compression");
    int32_t encoding = CSV, compression = PLAIN;
    if (!gn_json_require(data, r->err) ||
        !gn_json_choice(gn_json_member(layer, "encoding"), encodings, &encoding, r->err) ||
        !gn_json_choice(method, compressions, &compression, r->err))
        return false;
    if (compression == ZSTD)
        return gn_json_fail(method, r->err,
                            "Zstandard (zstd) compression is not supported; choose another Tile "
                            "Layer Format in the map's properties");
    GnBuffer bytes = {0};
    bool ok = encoding == BASE64           ? read_base64(r, data, &bytes)
              : json_is_string(data.value) ? read_csv(r, data, &bytes)
                                           : read_array(r, data, &bytes);
    ok = ok && expand(r, data, gn_buffer_bytes(&bytes), encoding == BASE64 && compression != PLAIN,
                      area, cells);
    gn_buffer_free(&bytes);
    return ok;
}

/* The squares of CHUNK_SIDE that hold these cells. */
static GnRect whole_chunks(GnRect cells)
{
    int32_t left = cells.x & -CHUNK_SIDE, top = cells.y & -CHUNK_SIDE;
    return (GnRect){left, top, ((cells.x + cells.w + CHUNK_SIDE - 1) & -CHUNK_SIDE) - left,
                    ((cells.y + cells.h + CHUNK_SIDE - 1) & -CHUNK_SIDE) - top};
}

static bool read_area(const GnTiledReader *r, GnJsonNode chunk, GnRect *area)
{
    const int32_t far = GN_TILED_SIDE_LIMIT;
    *area = (GnRect){0, 0, CHUNK_SIDE, CHUNK_SIDE};
    return gn_json_object(chunk, NULL, r->err) &&
           gn_json_integer(gn_json_member(chunk, "x"), -far, far, &area->x, r->err) &&
           gn_json_integer(gn_json_member(chunk, "y"), -far, far, &area->y, r->err) &&
           gn_json_integer(gn_json_member(chunk, "width"), 1, far, &area->w, r->err) &&
           gn_json_integer(gn_json_member(chunk, "height"), 1, far, &area->h, r->err);
}

/* Adds the chunks of all layers below `owner` to `all`, and those of hidden layers to `hidden`. */
static bool add_chunks(const GnTiledReader *r, GnJsonNode owner, bool visible, GnRect *all,
                       GnRect *hidden)
{
    GnJsonNode chunks = gn_json_member(owner, "chunks"), layers = gn_json_member(owner, "layers");
    visible = visible && !json_is_false(gn_json_member(owner, "visible").value);
    for (size_t i = 0; i < json_array_size(chunks.value); i++) {
        GnRect area;
        if (!read_area(r, gn_json_item(chunks, i), &area)) return false;
        *all = gn_rect_union(*all, whole_chunks(area));
        if (!visible) *hidden = gn_rect_union(*hidden, whole_chunks(area));
    }
    for (size_t i = 0; i < json_array_size(layers.value); i++) {
        if (!add_chunks(r, gn_json_item(layers, i), visible, all, hidden)) return false;
    }
    return true;
}

bool gn_tiled_measure(GnTiledReader *r, GnJsonNode root)
{
    GnRect all = {0, 0, 1, 1};
    if (!add_chunks(r, root, true, &all, &r->painted)) return false;
    if (all.w > GN_TILED_SIDE_LIMIT || all.h > GN_TILED_SIDE_LIMIT)
        return gn_json_fail(root, r->err, "the chunks span %dx%d cells; the limit is %d a side",
                            all.w, all.h, GN_TILED_SIDE_LIMIT);
    r->corner = (GnCell){all.x, all.y};
    r->painted.x -= all.x;
    r->painted.y -= all.y;
    r->map->width = all.w;
    r->map->height = all.h;
    return true;
}

/* `area` is in Tiled's own cells. */
static bool read_part(GnTiledReader *r, GnJsonNode layer, GnJsonNode holder, GnRect area,
                      GnTiledLayer *out)
{
    uint32_t *gids = NULL;
    bool ok = read_gids(r, layer, holder, area, &gids);
    for (int32_t i = 0; ok && i < area.w * area.h; i++) {
        if ((gids[i] & GN_TILED_TILE_MASK) == 0) continue;
        GnCell own = {area.x + i % area.w, area.y + i / area.w};
        GnRect cell = {own.x - r->corner.x, own.y - r->corner.y, 1, 1};
        if (r->is_infinite) r->painted = gn_rect_union(r->painted, whole_chunks(cell));
        if (gn_tiled_resolve(r, gids[i], &out->cells[cell.y * r->map->width + cell.x])) continue;
        const char *fault = gn_tiled_fault(r, gids[i]);
        ok =
            fault
                ? gn_fail(r->err, "%s", fault)
                : gn_json_fail(layer, r->err,
                               "cell %d,%d of the layer \"%s\" holds tile %u, which no tileset has",
                               own.x, own.y, out->name, gids[i] & GN_TILED_TILE_MASK);
    }
    free(gids);
    return ok;
}

bool gn_tiled_read_cells(GnTiledReader *r, GnJsonNode layer, GnTiledLayer *out)
{
    GnRect area = {0, 0, r->map->width, r->map->height};
    int64_t count = (int64_t)area.w * area.h, in_chunks = 0;
    if (!gn_tiled_spend(r, layer, &r->cells, count, GN_TILED_CELL_LIMIT, "cells in its layers"))
        return false;
    out->cells = gn_heap_alloc(count, sizeof *out->cells);
    if (!r->is_infinite) return read_part(r, layer, layer, area, out);
    GnJsonNode chunks = gn_json_member(layer, "chunks");
    GnJsonNode data = gn_json_member(layer, "data");
    const char *text = json_is_string(data.value) ? json_string_value(data.value) : "";
    if (json_array_size(data.value) > 0 || text[strspn(text, BLANKS)] != '\0')
        return gn_json_fail(data, r->err,
                            "an infinite map keeps its cells in chunks; save it again in Tiled");
    for (size_t i = 0; i < json_array_size(chunks.value); i++) {
        GnJsonNode chunk = gn_json_item(chunks, i);
        if (!read_area(r, chunk, &area) ||
            !gn_tiled_spend(r, chunk, &in_chunks, (int64_t)area.w * area.h, count,
                            "cells in a layer's chunks, which overlap") ||
            !read_part(r, layer, chunk, area, out))
            return false;
    }
    return gn_json_array(chunks, r->err);
}
