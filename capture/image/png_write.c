/* Writes PNGs through libpng. */
#include "capture/image/png.h"

#include <png.h>

#include "capture/os/file.h"

static void on_write(png_structp png, uint8_t *data, size_t size)
{
    gn_buffer_add(png_get_io_ptr(png), data, size);
}

void gn_png_encode(GnImage image, GnBuffer *out)
{
    uint32_t any = 0;
    for (size_t i = 0; i < gn_image_area(image); i++) any |= image.pixels[i];
    bool opaque = any >> 24 == 0;

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, on_write, NULL);
    png_set_IHDR(png, info, (uint32_t)image.width, (uint32_t)image.height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_write_info(png, info);
    png_set_bgr(png);
    if (opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    else
        png_set_invert_alpha(png);
    for (int32_t y = 0; y < image.height; y++)
        png_write_row(png, (const uint8_t *)(image.pixels + (size_t)y * image.width));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

bool gn_png_write(const char *path, GnImage image, GnError *err)
{
    GnBuffer file = {0};
    gn_png_encode(image, &file);
    bool ok = gn_file_write(path, gn_buffer_bytes(&file), err);
    gn_buffer_free(&file);
    return ok;
}
