/* libpng decodes all that png_quick.c does not. This file asks it for our pixel layout, and
 * explains its failures. */
#include "capture/image/png.h"

#include <png.h>
#include <string.h>

#include "capture/image/png_quick.h"
#include "support/decode.h"
#include "support/file.h"

typedef struct Reader {
    const char *name;
    GnBytes rest;
    GnImage image;
    GnError *err;
} Reader;

static bool check_signature(const char *name, GnBytes file, GnError *err)
{
    static const struct {
        const char *magic, *what;
    } others[] = {
        {"\xFF\xD8\xFF", "a JPEG image"},
        {"GIF8", "a GIF image"},
        {"BM", "a BMP image"},
        {"RIFF", "a WebP or other RIFF file"},
        {"II*", "a TIFF image"},
        {"MM", "a TIFF image"},
        {"qoif", "a QOI image"},
        {"P6", "a PPM image"},
        {"P7", "a PAM image"},
        {"<", "SVG, XML or HTML text"},
    };
    if (file.size == 0) return gn_fail(err, "%s: the file is empty", name);
    if (png_sig_cmp(file.data, 0, file.size) == 0) return true;
    if (!gn_refuse_lfs_pointer(name, file, err)) return false;
    if (png_sig_cmp(file.data, 0, file.size < 4 ? file.size : 4) == 0)
        return gn_fail(err,
                       "%s: the PNG's line ends were converted as if it were text; add "
                       "`*.png binary` to .gitattributes and fetch it again",
                       name);
    for (size_t i = 0; i < GN_COUNT(others); i++) {
        size_t length = strlen(others[i].magic);
        if (file.size >= length && memcmp(file.data, others[i].magic, length) == 0)
            return gn_fail(err, "%s: this is %s, not a PNG", name, others[i].what);
    }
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

    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_bgr(png);
    png_set_filler(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    reader->image = gn_image_make((int32_t)width, (int32_t)height, 0);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (uint8_t *)(reader->image.pixels + y * width), NULL);
    }
    png_read_end(png, NULL);
    return true;
}

bool gn_png_decode_fully(const char *name, GnBytes file, GnImage *out, GnError *err)
{
    if (!check_signature(name, file, err)) return false;
    Reader reader = {name, file, {0}, err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? decode(&reader, png, info) : gn_fail(err, "%s: out of memory", name);
    png_destroy_read_struct(&png, &info, NULL);
    if (!ok) {
        gn_image_free(&reader.image);
        return false;
    }
    *out = reader.image;
    gn_png_settle_alpha(out->pixels, gn_image_area(*out));
    return true;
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
