/* Reads and writes .spr files. */
#include "tools/import/spr.h"

#define HEADER_SIZE 24
#define COLOUR_BITS 0x00FFFFFFu

bool gn_spr_decode(const char *path, GnBytes file, GnSheet *sheet, GnError *err)
{
    if (file.size < HEADER_SIZE)
        return gn_fail(err, "%s: a .spr's header needs %d bytes, found %zu", path, HEADER_SIZE,
                       file.size);
    int64_t width = (int64_t)gn_load64(file.data), height = (int64_t)gn_load64(file.data + 8);
    int64_t count = (int64_t)gn_load64(file.data + 16);
    if (!gn_sheet_check_size(path, width, height, count, err)) return false;
    sheet->width = (int32_t)width;
    sheet->height = (int32_t)height;
    size_t needed = HEADER_SIZE + (size_t)(width * height * count) * 4;
    if (file.size < needed)
        return gn_fail(err, "%s: %d frames of %dx%d need %zu bytes, found %zu", path, (int)count,
                       sheet->width, sheet->height, needed, file.size);
    for (const uint8_t *next = file.data + HEADER_SIZE; count > 0; count--) {
        GnImage image = gn_image_make(sheet->width, sheet->height, GN_PIXEL_CLEAR);
        for (size_t i = 0; i < gn_image_area(image); i++, next += 4)
            if (gn_load32(next) != 0) image.pixels[i] = gn_load32(next) & COLOUR_BITS;
        gn_list_push(&sheet->frames, (GnSheetFrame){image, GN_SHEET_DEFAULT_DURATION_MS});
    }
    return true;
}

size_t gn_spr_encode(const GnSheetFrame *frames, size_t count, GnBuffer *out)
{
    size_t area = gn_image_area(frames->image), rounded = 0;
    uint8_t *next = gn_buffer_extend(out, HEADER_SIZE + count * area * 4);
    gn_store64(next, frames->image.width);
    gn_store64(next + 8, frames->image.height);
    gn_store64(next + 16, count);
    next += HEADER_SIZE;
    for (const GnSheetFrame *frame = frames; frame < frames + count; frame++) {
        for (size_t i = 0; i < area; i++, next += 4) {
            uint32_t alpha = gn_pixel_alpha(frame->image.pixels[i]);
            uint32_t colour = frame->image.pixels[i] & COLOUR_BITS;
            rounded += alpha != 0 && alpha != 255;
            gn_store32(next, alpha < 128 ? 0 : colour != 0 ? colour : GN_SPR_BLACK);
        }
    }
    return rounded;
}
