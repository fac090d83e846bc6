/* libpng decodes all that png_quick.c does not. This file asks it for our pixel layout, and
 * explains its failures. */
#include "capture/image/png.h"

#include <png.h>
#include <string.h>

#include "capture/image/palette.h"
#include "capture/image/png_chunk.h"
#include "capture/image/png_quick.h"
#include "support/decode.h"
#include "support/file.h"

typedef struct Reader {
    const char *name;
    GnBytes file, rest;
    GnImage image;
    GnError *err;
    bool has_stray_index;
} Reader;

static bool check_signature(const char *name, GnBytes file, GnError *err)
{
    if (file.size == 0) return gn_fail(err, "%s: the file is empty", name);
    if (png_sig_cmp(file.data, 0, file.size) == 0) return true;
    if (!gn_refuse_lfs_pointer(name, file, err)) return false;
    if (png_sig_cmp(file.data, 0, file.size < 4 ? file.size : 4) == 0)
        return gn_fail(err,
                       "%s: the PNG's line ends were converted as if it were text; add "
                       "`*.png binary` to .gitattributes and fetch it again",
                       name);
    return gn_fail(err, "%s: this is not a PNG", name);
}

static void on_error(png_structp png, const char *message)
{
    Reader *reader = png_get_error_ptr(png);
    gn_error_set(reader->err, "%s: the PNG is damaged: %s", reader->name, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

static void on_read(png_structp png, uint8_t *to, size_t size)
{
    Reader *reader = png_get_io_ptr(png);
    if (size > reader->rest.size) {
        gn_error_set(reader->err, "%s: the PNG is truncated", reader->name);
        png_longjmp(png, 1);
    }
    memcpy(to, reader->rest.data, size);
    reader->rest = (GnBytes){reader->rest.data + size, reader->rest.size - size};
}

/* The transparency chunk that follows the palette, if there is one. */
static GnBytes find_alphas(GnBytes file)
{
    GnBytes rest = gn_png_chunks(file);
    bool has_palette = false;
    for (GnPngChunk chunk; gn_png_next_chunk(&rest, &chunk) && !gn_png_chunk_is(chunk, "IDAT");) {
        if (has_palette && gn_png_chunk_is(chunk, "tRNS")) return chunk.body;
        has_palette |= gn_png_chunk_is(chunk, "PLTE");
    }
    return (GnBytes){0};
}

/* Turns the indices at the start of each row into pixels. Some editors give the transparent index
 * an alpha and no colour, and libpng would then drop every alpha. An index that has no colour is
 * black, as the specification says. */
static void look_up_colors(Reader *reader, png_structp png, png_infop info)
{
    png_colorp colors = NULL;
    int color_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    GnBytes alphas = find_alphas(reader->file);
    uint32_t pixels[GN_PALETTE_CAPACITY];
    for (size_t i = 0; i < GN_PALETTE_CAPACITY; i++) {
        png_color color = i < (size_t)color_count ? colors[i] : (png_color){0};
        pixels[i] = gn_pixel_rgba(color.red, color.green, color.blue,
                                  i < alphas.size ? alphas.data[i] : 255);
    }
    for (int32_t y = 0; y < reader->image.height; y++) {
        uint32_t *row = gn_image_row(reader->image, y);
        for (int32_t x = reader->image.width; x-- > 0;) {
            uint8_t index = ((uint8_t *)row)[x];
            reader->has_stray_index |= index >= color_count && index >= alphas.size;
            row[x] = pixels[index];
        }
    }
}

static void ask_for_pixels(png_structp png)
{
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_filler(png, 0xFF, PNG_FILLER_AFTER);
}

static bool decode(Reader *reader, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, reader, on_read);
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!gn_image_size_allowed(width, height))
        return gn_fail(reader->err, "%s: %ux%u is past the limit of %d pixels, and %d a side",
                       reader->name, width, height, GN_IMAGE_PIXEL_LIMIT, GN_IMAGE_SIDE_LIMIT);

    bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (indexed)
        png_set_packing(png);
    else
        ask_for_pixels(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    reader->image = gn_image_make((int32_t)width, (int32_t)height, 0);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (uint8_t *)(reader->image.pixels + y * width), NULL);
    }
    png_read_end(png, NULL);
    if (indexed)
        look_up_colors(reader, png, info);
    else
        gn_png_settle_alpha(reader->image.pixels, gn_image_area(reader->image));
    return true;
}

static bool read_with_libpng(Reader *reader)
{
    if (!check_signature(reader->name, reader->file, reader->err)) return false;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool ok =
        info ? decode(reader, png, info) : gn_fail(reader->err, "%s: out of memory", reader->name);
    png_destroy_read_struct(&png, &info, NULL);
    if (!ok) gn_image_free(&reader->image);
    return ok;
}

bool gn_png_decode_fully(const char *name, GnBytes file, GnImage *out, GnError *err)
{
    Reader reader = {name, file, file, .err = err};
    if (!read_with_libpng(&reader)) return false;
    *out = reader.image;
    return true;
}

bool gn_png_has_stray_index(GnBytes file)
{
    GnError ignored;
    Reader reader = {"", file, file, .err = &ignored};
    if (!gn_png_decode_quickly(file, &reader.image)) read_with_libpng(&reader);
    gn_image_free(&reader.image);
    return reader.has_stray_index;
}

bool gn_png_decode(const char *name, GnBytes file, GnImage *out, GnError *err)
{
    return gn_png_decode_quickly(file, out) || gn_png_decode_fully(name, file, out, err);
}

bool gn_png_read(const char *path, GnImage *out, GnError *err)
{
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_PNG_FILE_LIMIT, &file, err) &&
              gn_png_decode(path, gn_buffer_bytes(&file), out, err);
    gn_buffer_free(&file);
    return ok;
}
