/* A picture on the host. A pixel is 0xTTRRGGBB, where TT is 255 minus alpha: the frame hash's own
 * layout, in which a window's pixels are already a picture. Colours are not premultiplied. */
#ifndef GN_CAPTURE_IMAGE_IMAGE_H
#define GN_CAPTURE_IMAGE_IMAGE_H

#include "gnista/bytes.h"

/* The limits on a picture that is read from a file. */
#define GN_IMAGE_SIDE_LIMIT 32768
#define GN_IMAGE_PIXEL_LIMIT (8192 * 8192)

/* The one form of a fully transparent pixel. */
#define GN_PIXEL_CLEAR 0xFF000000u

/* Rows run top to bottom with no padding. */
typedef struct GnImage {
    int32_t width, height;
    uint32_t *pixels;
} GnImage;

/* The pixel with these channels, each 0 to 255. */
static inline uint32_t gn_pixel_rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return alpha == 0 ? GN_PIXEL_CLEAR : (255 - alpha) << 24 | red << 16 | green << 8 | blue;
}

/* A pixel's alpha: 255 is opaque. */
static inline uint32_t gn_pixel_alpha(uint32_t pixel)
{
    return 255 - (pixel >> 24);
}

/* How many pixels the picture has. */
static inline size_t gn_image_area(GnImage image)
{
    return (size_t)image.width * (size_t)image.height;
}

/* The first pixel of a row. */
static inline uint32_t *gn_image_row(GnImage image, int32_t y)
{
    return image.pixels + (size_t)y * (size_t)image.width;
}

#define GN_PIXEL_BLOCK 8

/* Whether GN_PIXEL_BLOCK pixels are the same in two places. */
static inline bool gn_pixels_same_block(const uint32_t *a, const uint32_t *b)
{
    return ((gn_load64(a) ^ gn_load64(b)) | (gn_load64(a + 2) ^ gn_load64(b + 2)) |
            (gn_load64(a + 4) ^ gn_load64(b + 4)) | (gn_load64(a + 6) ^ gn_load64(b + 6))) == 0;
}

/* Whether a picture of this size is at least 1x1 and within the limits. */
bool gn_image_size_allowed(int64_t width, int64_t height);

/* A picture on the heap, filled with one pixel. */
GnImage gn_image_make(int32_t width, int32_t height, uint32_t fill);

/* A copy on the heap. */
GnImage gn_image_copy(GnImage image);

/* Frees a picture on the heap, and leaves it all zeros. */
void gn_image_free(GnImage *image);

#endif
