/* A tile layer's data: an array, CSV text, or base64 that may be compressed. */
#include "tools/import/tiled_internal.h"

#include <string.h>

#include "tools/import/inflate.h"

enum { CSV, BASE64 };
enum { PLAIN, ZLIB, GZIP, ZSTD };

#define BLANKS " \t\n\r"

static bool check_count(const GnTiledReader *r, GnJsonNode data, size_t count)
{
    size_t needed = (size_t)r->map->width * r->map->height;
    return count == needed || gn_json_fail(data, r->err, "a map of %dx%d needs %zu cells, not %zu",
                                           r->map->width, r->map->height, needed, count);
}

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
                   uint32_t **cells)
{
    size_t size = (size_t)r->map->width * r->map->height * 4;
    if (compressed) {
        const char *cause;
        *cells = (uint32_t *)gn_inflate(bytes, size, &cause);
        return *cells || gn_json_fail(data, r->err, "the compressed data of a %dx%d layer %s",
                                      r->map->width, r->map->height, cause);
    }
    if (!check_count(r, data, bytes.size / 4)) return false;
    *cells = memcpy(gn_heap_alloc(size, 1), bytes.data, size);
    return true;
}

static bool read_gids(const GnTiledReader *r, GnJsonNode layer, uint32_t **cells)
{
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    GnJsonNode data = gn_json_member(layer, "data"), method = gn_json_member(layer, "compression");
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
                      cells);
    gn_buffer_free(&bytes);
    return ok;
}

bool gn_tiled_read_cells(GnTiledReader *r, GnJsonNode layer, GnTiledLayer *out)
{
    int32_t width = r->map->width, count = width * r->map->height;
    if (!gn_tiled_spend(r, layer, &r->cells, count, GN_TILED_CELL_LIMIT, "cells in its layers") ||
        !read_gids(r, layer, &out->cells))
        return false;
    for (int32_t i = 0; i < count; i++) {
        uint32_t gid = out->cells[i];
        out->cells[i] = 0;
        if ((gid & GN_TILED_TILE_MASK) == 0 || gn_tiled_resolve(r, gid, &out->cells[i])) continue;
        return gn_json_fail(layer, r->err,
                            "cell %d,%d of the layer \"%s\" holds tile %u, which no tileset has",
                            i % width, i / width, out->name, gid & GN_TILED_TILE_MASK);
    }
    return true;
}
