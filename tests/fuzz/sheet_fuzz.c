/* Aseprite files, and .spr files, which is what any other input is taken for. */
#include "tests/fuzz/fuzz.h"
#include "tools/import/aseprite.h"
#include "tools/import/tags.h"

/* A large canvas is valid, and slow without reaching any more code. */
#define SLOW_PIXELS (1 << 20)

static bool is_slow(GnBytes file)
{
    if (!gn_aseprite_recognise(file) || file.size < 12) return false;
    int64_t pixels = 1;
    for (size_t at = 6; at < 12; at += 2) pixels *= gn_load16(file.data + at);
    return pixels > SLOW_PIXELS && pixels <= GN_SHEET_PIXEL_LIMIT;
}

/* Starts near the limit on work, since long repeats reach no more code either. */
static void play_tags(const GnSheet *sheet)
{
    int64_t work = GN_TAG_WORK_LIMIT - 10000;
    for (size_t i = 0; i < sheet->tags.count; i++) {
        const GnSheetTag *tag = &sheet->tags.items[i];
        GnTagFrames frames = {0};
        gn_tag_add_pass(sheet, tag, gn_tag_starts_backward(tag), &work, &frames);
        for (size_t n = 0; n < frames.count; n++)
            GN_ASSERT(frames.items[n] >= tag->first && frames.items[n] <= tag->last);
        free(frames.items);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnBytes file = {data, size};
    GnSheet sheet;
    GnError err;
    if (is_slow(file) || !gn_sheet_decode("input.spr", file, &sheet, &err)) return 0;
    for (size_t i = 0; i < sheet.tags.count; i++) {
        GnSheetTag tag = sheet.tags.items[i];
        GN_ASSERT(tag.first >= 0 && tag.first <= tag.last && (size_t)tag.last < sheet.frames.count);
    }
    play_tags(&sheet);
    gn_sheet_free(&sheet);
    return 0;
}
