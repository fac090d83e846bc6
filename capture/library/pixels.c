/* Every format comes to the one layout that is hashed, so a golden does not depend on it. */
#include "capture/library/pixels.h"

#include "gnista/bytes.h"

static const uint8_t pixel_bytes[] = {[GN_PIXELS_RGBA] = 4,    [GN_PIXELS_BGRA] = 4,
                                      [GN_PIXELS_RGBX] = 4,    [GN_PIXELS_BGRX] = 4,
                                      [GN_PIXELS_RGB] = 3,     [GN_PIXELS_BGR] = 3,
                                      [GN_PIXELS_RGB565] = 2,  [GN_PIXELS_GREY] = 1,
                                      [GN_PIXELS_INDEXED] = 1, [GN_PIXELS_BGRA_PREMULTIPLIED] = 4};

GnPixels gn_pixels(const void *data, int32_t width, int32_t height, ptrdiff_t stride,
                   GnPixelFormat format)
{
    return (GnPixels){data, width, height, stride, format, NULL, 0};
}

static uint32_t widen(uint32_t value, uint32_t bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static uint32_t unmultiply(uint32_t value, uint32_t alpha)
{
    return value >= alpha ? 255 : (value * 255 + alpha / 2) / alpha;
}

static uint32_t convert(const GnPixels *pixels, const uint8_t *at)
{
    switch (pixels->format) {
    case GN_PIXELS_INDEXED: at = pixels->palette + (size_t)*at * 4; /* Falls through. */
    case GN_PIXELS_RGBA: return gn_pixel_rgba(at[0], at[1], at[2], at[3]);
    case GN_PIXELS_BGRA: return gn_pixel_rgba(at[2], at[1], at[0], at[3]);
    case GN_PIXELS_RGBX:
    case GN_PIXELS_RGB: return gn_pixel_rgba(at[0], at[1], at[2], 255);
    case GN_PIXELS_BGRX:
    case GN_PIXELS_BGR: return gn_pixel_rgba(at[2], at[1], at[0], 255);
    case GN_PIXELS_GREY: return gn_pixel_rgba(*at, *at, *at, 255);
    case GN_PIXELS_RGB565: {
        uint32_t value = gn_load16(at);
        return gn_pixel_rgba(widen(value >> 11, 5), widen(value >> 5 & 63, 6), widen(value & 31, 5),
                             255);
    }
    default:
        return gn_pixel_rgba(unmultiply(at[2], at[3]), unmultiply(at[1], at[3]),
                             unmultiply(at[0], at[3]), at[3]);
    }
}

bool gn_pixels_convert(const GnPixels *pixels, GnImage *out, GnError *err)
{
    if (!pixels->data) return gn_fail(err, "the pixels are NULL");
    if ((size_t)pixels->format >= GN_COUNT(pixel_bytes))
        return gn_fail(err, "there is no pixel format %d", (int)pixels->format);
    if (!gn_image_size_allowed(pixels->width, pixels->height))
        return gn_fail(err, "the size is %dx%d; the limits are 1 to %d a side and %d pixels",
                       pixels->width, pixels->height, GN_IMAGE_SIDE_LIMIT, GN_IMAGE_PIXEL_LIMIT);
    ptrdiff_t step = pixel_bytes[pixels->format], packed = step * pixels->width;
    ptrdiff_t stride = pixels->stride ? pixels->stride : packed;
    if (stride > -packed && stride < packed)
        return gn_fail(err, "the stride is %d, but a row has %d bytes; it is not counted in pixels",
                       (int)stride, (int)packed);

    int32_t colors = pixels->palette ? pixels->palette_size : 0;
    *out = gn_image_make(pixels->width, pixels->height, 0);
    uint32_t *to = out->pixels;
    for (int32_t y = 0; y < pixels->height; y++) {
        const uint8_t *at = (const uint8_t *)pixels->data + y * stride;
        for (int32_t x = 0; x < pixels->width; x++, at += step) {
            if (pixels->format == GN_PIXELS_INDEXED && *at >= colors) {
                gn_image_free(out);
                return gn_fail(err, "pixel %d,%d has index %d, but the palette has %d colours", x,
                               y, *at, colors);
            }
            *to++ = convert(pixels, at);
        }
    }
    return true;
}
