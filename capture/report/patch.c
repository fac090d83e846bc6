/* A greedy search. At each pixel it tries the few distances that are likeliest, and the one that a
 * hash table of the base's edges suggests, which is what finds a scroll or a moved sprite. */
#include "capture/report/patch.h"

#include <libdeflate.h>
#include <string.h>

#include "support/heap.h"

#define TABLE_BITS 16
#define HASHED_PIXELS 12
#define SHORTEST_COPY 3
#define RECENT_COUNT 4
#define COMPRESSION_LEVEL 4

typedef struct Copy {
    size_t length, distance;
} Copy;

typedef struct Patcher {
    uint32_t *pixels; /* The base's, and then the picture's. */
    size_t base_area, count, width;
    uint32_t *table; /* By hash, the latest place that had it. */
    size_t recent[RECENT_COUNT];
    GnBuffer steps;
} Patcher;

/* NULL too near the end. */
static uint32_t *slot_for(const Patcher *patcher, size_t at)
{
    if (at + HASHED_PIXELS > patcher->count) return NULL;
    uint64_t hash = 0;
    for (size_t i = 0; i < HASHED_PIXELS; i += 2)
        hash = (hash ^ gn_load64(patcher->pixels + at + i)) * 0x9E3779B97F4A7C15u + (hash >> 32);
    return &patcher->table[hash >> (64 - TABLE_BITS)];
}

static void index_edges(Patcher *patcher)
{
    for (size_t at = 1; at < patcher->base_area; at++) {
        uint32_t *slot =
            patcher->pixels[at] != patcher->pixels[at - 1] ? slot_for(patcher, at) : NULL;
        if (slot) *slot = (uint32_t)at;
    }
}

static void try_distance(const Patcher *patcher, size_t at, size_t distance, Copy *best)
{
    if (distance == 0 || distance > at || distance == best->distance) return;
    const uint32_t *to = patcher->pixels + at, *from = to - distance;
    size_t length = 0, room = patcher->count - at;
    while (length + GN_PIXEL_BLOCK <= room && gn_pixels_same_block(to + length, from + length))
        length += GN_PIXEL_BLOCK;
    while (length < room && to[length] == from[length]) length++;
    if (length > best->length) *best = (Copy){length, distance};
}

static Copy find_copy(Patcher *patcher, size_t at)
{
    Copy best = {0};
    try_distance(patcher, at, patcher->base_area, &best);
    try_distance(patcher, at, patcher->width, &best);
    try_distance(patcher, at, 1, &best);
    for (size_t i = 0; i < RECENT_COUNT; i++) try_distance(patcher, at, patcher->recent[i], &best);
    uint32_t *slot = slot_for(patcher, at);
    if (!slot) return best;
    Copy far = {0};
    try_distance(patcher, at, at - *slot, &far);
    *slot = (uint32_t)at;
    /* A new distance costs more to write than one that has been used. */
    if (far.length < best.length + HASHED_PIXELS / 2) return best;
    memmove(patcher->recent + 1, patcher->recent, sizeof patcher->recent - sizeof(size_t));
    patcher->recent[0] = far.distance;
    return far;
}

static void add_number(GnBuffer *out, size_t number)
{
    for (; number >= 0x80; number >>= 7)
        gn_buffer_add(out, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
    gn_buffer_add(out, &(uint8_t){(uint8_t)number}, 1);
}

static void add_step(Patcher *patcher, size_t first_new, size_t at, Copy copy)
{
    add_number(&patcher->steps, at - first_new);
    for (size_t i = first_new; i < at; i++) {
        uint32_t pixel = patcher->pixels[i];
        gn_store32(gn_buffer_extend(&patcher->steps, 4),
                   __builtin_bswap32(pixel << 8 | gn_pixel_alpha(pixel)));
    }
    add_number(&patcher->steps, copy.length);
    add_number(&patcher->steps, copy.distance);
}

static void add_compressed(const GnBuffer *steps, GnBuffer *out)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    GN_ASSERT(compressor != NULL);
    size_t start = out->size, room = libdeflate_zlib_compress_bound(compressor, steps->size);
    uint8_t *to = gn_buffer_extend(out, room);
    gn_buffer_truncate(
        out, start + libdeflate_zlib_compress(compressor, steps->data, steps->size, to, room));
    libdeflate_free_compressor(compressor);
}

void gn_patch_encode(GnImage base, GnImage picture, GnBuffer *out)
{
    size_t base_area = gn_image_area(base), count = base_area + gn_image_area(picture);
    Patcher patcher = {.pixels = gn_heap_resize(NULL, count, sizeof(uint32_t)),
                       .base_area = base_area,
                       .count = count,
                       .width = (size_t)picture.width,
                       .table = gn_heap_alloc((size_t)1 << TABLE_BITS, sizeof(uint32_t))};
    if (base_area > 0) memcpy(patcher.pixels, base.pixels, base_area * sizeof(uint32_t));
    memcpy(patcher.pixels + base_area, picture.pixels, (count - base_area) * sizeof(uint32_t));
    index_edges(&patcher);

    size_t first_new = base_area;
    for (size_t at = base_area; at < count;) {
        Copy copy = find_copy(&patcher, at);
        if (copy.length < SHORTEST_COPY) {
            at++;
            continue;
        }
        add_step(&patcher, first_new, at, copy);
        first_new = at += copy.length;
    }
    if (first_new < count) add_step(&patcher, first_new, count, (Copy){0});
    add_compressed(&patcher.steps, out);
    gn_buffer_free(&patcher.steps);
    free(patcher.table);
    free(patcher.pixels);
}
