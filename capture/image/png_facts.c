/* Walks a file's chunks, and takes their word for it: the decoder judges whether they are sound. */
#include "capture/image/png_facts.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

#include "capture/image/png.h"
#include "capture/image/png_chunk.h"

/* In the header chunk. */
#define DEPTH_AT 8
#define COLOR_AT 9

/* Encoders round sRGB's gamma, 1/2.2, to 45454 or 45455, and write its white point so. */
static bool describes_srgb(GnPngChunk chunk)
{
    uint32_t first = chunk.body.size >= 4 ? gn_png_load_number(chunk.body.data) : 0;
    return gn_png_chunk_is(chunk, "sRGB") ||
           (gn_png_chunk_is(chunk, "gAMA") && (first == 45454 || first == 45455)) ||
           (gn_png_chunk_is(chunk, "cHRM") && (first == 31269 || first == 31270));
}

static void note_color_chunk(GnPngFacts *facts, GnPngChunk chunk)
{
    size_t length = strlen(facts->color_chunks);
    snprintf(facts->color_chunks + length, sizeof facts->color_chunks - length, "%s%.4s",
             length > 0 ? ", " : "", (const char *)chunk.type);
    facts->color_summary += libdeflate_crc32(0, chunk.type, 4 + chunk.body.size);
    facts->is_tagged |= !describes_srgb(chunk);
}

GnPngFacts gn_png_facts(GnBytes file)
{
    static const char *const color_chunks[] = {"gAMA", "cHRM", "sRGB", "iCCP", "cICP"};
    GnPngFacts facts = {0};
    GnBytes rest = gn_png_chunks(file);
    size_t index_count = 0, color_count = 0;
    for (GnPngChunk chunk; gn_png_next_chunk(&rest, &chunk) && !gn_png_chunk_is(chunk, "IDAT");) {
        if (gn_png_chunk_is(chunk, "IHDR") && chunk.body.size > COLOR_AT) {
            uint8_t depth = chunk.body.data[DEPTH_AT];
            facts.is_16_bit = depth == 16;
            if (chunk.body.data[COLOR_AT] == GN_PNG_INDEXED && depth <= 8)
                index_count = (size_t)1 << depth;
        }
        if (gn_png_chunk_is(chunk, "PLTE")) color_count = chunk.body.size / 3;
        facts.is_animated |= gn_png_chunk_is(chunk, "acTL");
        for (size_t i = 0; i < GN_COUNT(color_chunks); i++) {
            if (gn_png_chunk_is(chunk, color_chunks[i])) note_color_chunk(&facts, chunk);
        }
    }
    facts.has_stray_index = color_count < index_count && gn_png_has_stray_index(file);
    return facts;
}

void gn_png_format_unseen(const GnPngFacts *facts, const char *before, const char *name,
                          GnBuffer *out)
{
    if (facts->is_animated)
        gn_buffer_format(out, "%s%s is an animated PNG; only its first picture is compared\n",
                         before, name);
    if (facts->is_16_bit)
        gn_buffer_format(out, "%s%s has 16-bit samples; their low bytes are not compared\n", before,
                         name);
    if (facts->has_stray_index)
        gn_buffer_format(out,
                         "%s%s has pixels whose index is past its palette; they count as black\n",
                         before, name);
    if (facts->is_tagged)
        gn_buffer_format(out, "%s%s has a gamma or a colour profile (%s), which is not applied\n",
                         before, name, facts->color_chunks);
}

void gn_png_format_caveats(GnBytes expected, GnBytes actual, bool pixels_differ, GnBuffer *out)
{
    if (expected.size == actual.size && memcmp(expected.data, actual.data, actual.size) == 0)
        return;
    GnPngFacts a = gn_png_facts(expected), b = gn_png_facts(actual);
    GnPngFacts either = {.is_16_bit = !pixels_differ && (a.is_16_bit || b.is_16_bit),
                         .is_animated = a.is_animated || b.is_animated,
                         .has_stray_index = a.has_stray_index || b.has_stray_index};
    gn_png_format_unseen(&either, "warning: ", "the picture", out);
    if (a.color_summary != b.color_summary && (pixels_differ || a.is_tagged || b.is_tagged))
        gn_buffer_format(out,
                         "warning: the gamma or colour profile differs (expected %s, got %s); "
                         "samples are compared as stored\n",
                         a.color_chunks[0] ? a.color_chunks : "none",
                         b.color_chunks[0] ? b.color_chunks : "none");
}

size_t gn_png_measure(GnBytes stream)
{
    GnBytes rest = gn_png_chunks(stream);
    for (GnPngChunk chunk; gn_png_next_chunk(&rest, &chunk);) {
        if (gn_png_chunk_is(chunk, "IEND")) return stream.size - rest.size;
    }
    return 0;
}
