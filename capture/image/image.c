/* Making and freeing pictures. */
#include "capture/image/image.h"

#include <string.h>

#include "support/heap.h"

bool gn_image_size_allowed(int64_t width, int64_t height)
{
    return width >= 1 && height >= 1 && width <= GN_IMAGE_SIDE_LIMIT &&
           height <= GN_IMAGE_SIDE_LIMIT && width * height <= GN_IMAGE_PIXEL_LIMIT;
}

GnImage gn_image_make(int32_t width, int32_t height, uint32_t fill)
{
    GnImage image = {width, height, NULL};
    size_t area = gn_image_area(image);
    image.pixels = gn_heap_alloc(area, sizeof(uint32_t));
    for (size_t i = 0; fill != 0 && i < area; i++) image.pixels[i] = fill;
    return image;
}

GnImage gn_image_copy(GnImage image)
{
    GnImage copy = gn_image_make(image.width, image.height, 0);
    memcpy(copy.pixels, image.pixels, gn_image_area(image) * sizeof(uint32_t));
    return copy;
}

void gn_image_free(GnImage *image)
{
    free(image->pixels);
    *image = (GnImage){0};
}
