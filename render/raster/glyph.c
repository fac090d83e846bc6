/* The one loop over a glyph's bits. */
#include "render/raster/raster.h"

/* Glyphs are small and their strokes short, so a kernel call would cost more than the pixels. */
static void put_bits(const GnRaster *raster, GnGlyph glyph, GnRect r, int64_t left, int64_t top,
                     GnColor color)
{
    size_t pitch = ((size_t)glyph.width + 7) / 8, stride = raster->stride;
    for (int64_t column = r.x - left, end = column + r.w; column < end; column = (column | 7) + 1) {
        /* One byte of each row, with its first visible bit at the top. */
        uint32_t shift = 24 + (uint32_t)column % 8,
                 shown = ~(UINT32_MAX >> gn_clamp(end - column, 0, 8));
        const uint8_t *bytes = glyph.bits + (r.y - top) * pitch + column / 8;
        GnColor *to = gn_raster_pixel(raster, left + column, r.y);
        for (int32_t row = 0; row < r.h; row++) {
            for (uint32_t bits = (uint32_t)bytes[row * pitch] << shift & shown; bits != 0;
                 bits &= bits - 1)
                to[row * stride + 31 - __builtin_ctz(bits)] = color;
        }
    }
}

static bool is_set(const uint8_t *row, int32_t x)
{
    return (row[x / 8] << x % 8 & 0x80) != 0;
}

void gn_raster_glyph(const GnRaster *raster, GnGlyph glyph, int64_t x, int64_t y, int64_t scale,
                     GnPaint paint)
{
    GnRect r = gn_raster_visible(raster, x, y, glyph.width * scale, glyph.height * scale);
    if (gn_rect_empty(r)) return;
    if (!glyph.bits) {
        gn_raster_outline(raster, (GnArea){x, y, glyph.width * scale, glyph.height * scale}, scale,
                          paint);
        return;
    }
    int64_t left = x - raster->camera_x, top = y - raster->camera_y;
    if (scale == 1 && paint.alpha == 255) {
        put_bits(raster, glyph, r, left, top, paint.color);
        return;
    }
    /* Otherwise each run of set bits is a box. */
    for (int64_t row = (r.y - top) / scale; top + row * scale < r.y + r.h; row++) {
        const uint8_t *bits = glyph.bits + row * ((glyph.width + 7) / 8);
        for (int32_t start = 0, at = 0; at <= glyph.width; at++) {
            if (at < glyph.width && is_set(bits, at)) continue;
            if (at > start)
                gn_raster_fill(raster, x + start * scale, y + row * scale, (at - start) * scale,
                               scale, paint);
            start = at + 1;
        }
    }
}
