/* PNG files. Checksums are mended first, so that damage reaches the decoders. The two must agree,
 * and what they read must survive being written. */
#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

#include "capture/image/png.h"
#include "capture/image/png_facts.h"
#include "capture/image/png_quick.h"
#include "capture/image/sparse_deflate.h"
#include "tests/fuzz/fuzz.h"

/* Larger pictures only slow the search. */
#define AREA_LIMIT (1 << 20)

static uint64_t number_at(const GnBuffer *file, size_t at)
{
    return at + 4 <= file->size ? __builtin_bswap32(gn_load32(file->data + at)) : 0;
}

static void mend_checksums(GnBuffer *file)
{
    for (size_t at = 8, length; at + 12 + (length = number_at(file, at)) <= file->size;) {
        uint32_t sum = libdeflate_crc32(0, file->data + at + 4, length + 4);
        gn_store32(file->data + at + 8 + length, __builtin_bswap32(sum));
        at += 12 + length;
    }
}

static void require_same(GnImage a, GnImage b)
{
    GN_ASSERT(a.width == b.width && a.height == b.height);
    GN_ASSERT(memcmp(a.pixels, b.pixels, gn_image_area(a) * 4) == 0);
}

static void require_deflatable(GnBytes bytes)
{
    GnBuffer packed = {0}, back = {0};
    gn_sparse_deflate(bytes, &packed);
    uLong size = bytes.size + 1;
    GN_ASSERT(uncompress(gn_buffer_extend(&back, size), &size, (uint8_t *)packed.data,
                         packed.size) == Z_OK);
    GN_ASSERT(size == bytes.size && memcmp(back.data, bytes.data, size) == 0);
    gn_buffer_free(&packed);
    gn_buffer_free(&back);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnBuffer file = {0}, written = {0};
    GnImage quick = {0}, full = {0}, again = {0};
    gn_buffer_add(&file, data, size);
    require_deflatable(gn_buffer_bytes(&file));
    mend_checksums(&file);
    GN_ASSERT(gn_png_measure(gn_buffer_bytes(&file)) <= size);
    GN_ASSERT(strlen(gn_png_facts(gn_buffer_bytes(&file)).color_chunks) <= size);
    if (number_at(&file, 16) * number_at(&file, 20) <= AREA_LIMIT) {
        bool quickly = gn_png_decode_quickly(gn_buffer_bytes(&file), &quick);
        if (gn_png_decode_fully("a.png", gn_buffer_bytes(&file), &full, NULL)) {
            if (quickly) require_same(quick, full);
            gn_png_encode(full, &written);
            GN_ASSERT(gn_png_decode_quickly(gn_buffer_bytes(&written), &again));
            require_same(again, full);
        }
    }
    gn_image_free(&quick);
    gn_image_free(&full);
    gn_image_free(&again);
    gn_buffer_free(&file);
    gn_buffer_free(&written);
    return 0;
}
