/* PNG files: what is written reads back through libpng, and what is wrong with a file is named. */
#include <libdeflate.h>

#include "capture/image/png.h"
#include "capture/image/png_chunk.h"
#include "capture/image/png_facts.h"
#include "capture/image/png_quick.h"
#include "capture/image/sparse_deflate.h"
#include "tests/support/test.h"

#define COLOR_TYPE_OFFSET 25

/* Blocks of `color_count` colours, each of which appears. */
static GnImage make_blocks(int32_t width, int32_t height, uint32_t color_count, bool translucent)
{
    uint64_t seed = color_count;
    GnImage image = gn_image_make(width, height, 0);
    for (size_t i = 0; i < gn_image_area(image); i++) {
        uint32_t n =
            (uint32_t)(i < color_count ? (int64_t)i : test_random(&seed, 0, color_count - 1));
        image.pixels[i] =
            gn_pixel_rgba(n & 255, n >> 8, n * 37 & 255, translucent ? ~n & 255 : 255);
        if (i >= color_count && i >= (size_t)width && test_random(&seed, 0, 9) > 0)
            image.pixels[i] = image.pixels[i - width];
    }
    return image;
}

/* Frees the picture. Returns the file's size. */
static size_t round_trip(GnImage image, GnPngColor color)
{
    GnBuffer file = {0}, again = {0};
    GnImage read = {0};
    gn_png_encode(image, &file);
    assert_int_equal(file.data[COLOR_TYPE_OFFSET], color);
    assert_true(gn_png_decode_fully("a.png", gn_buffer_bytes(&file), &read, NULL));
    assert_int_equal(read.width, image.width);
    assert_int_equal(read.height, image.height);
    assert_memory_equal(read.pixels, image.pixels, gn_image_area(image) * 4);

    gn_buffer_add(&again, "x", 1);
    gn_png_encode(read, &again);
    size_t size = file.size;
    assert_int_equal(again.size, 1 + size);
    assert_memory_equal(again.data + 1, file.data, size);
    gn_buffer_free(&file);
    gn_buffer_free(&again);
    gn_image_free(&read);
    gn_image_free(&image);
    return size;
}

TEST(up_to_256_colours_get_a_palette)
{
    for (int32_t width = 1; width <= 26; width++)
        round_trip(make_blocks(width, 1 + width % 7, 5, width % 2), GN_PNG_INDEXED);
    round_trip(make_blocks(1, 1, 1, false), GN_PNG_INDEXED);
    round_trip(make_blocks(67, 40, 256, false), GN_PNG_INDEXED);
    round_trip(make_blocks(67, 40, 256, true), GN_PNG_INDEXED);
    round_trip(gn_image_make(9, 9, GN_PIXEL_CLEAR), GN_PNG_INDEXED);
}

TEST(more_colours_are_written_as_samples)
{
    round_trip(make_blocks(67, 40, 257, false), GN_PNG_RGB);
    round_trip(make_blocks(333, 200, 900, false), GN_PNG_RGB);
    round_trip(make_blocks(257, 1, 257, false), GN_PNG_RGB);
    round_trip(make_blocks(1, 300, 300, true), GN_PNG_RGBA);
    round_trip(make_blocks(200, 100, 5000, true), GN_PNG_RGBA);
}

TEST(one_translucent_pixel_anywhere_keeps_its_alpha)
{
    static const size_t places[] = {0, 1, 299, 300};
    for (size_t i = 0; i < GN_COUNT(places); i++) {
        GnImage image = make_blocks(301, 1, 301, false);
        image.pixels[places[i]] = gn_pixel_rgba(1, 2, 3, 254);
        round_trip(image, GN_PNG_RGBA);
    }
}

TEST(a_gradient_is_filtered)
{
    GnImage image = gn_image_make(256, 256, 0);
    for (uint32_t i = 0; i < 256 * 256; i++)
        image.pixels[i] = gn_pixel_rgba(i & 255, i >> 8, (i - (i >> 8) * 3) & 255, 255);
    assert_true(round_trip(image, GN_PNG_RGB) < 256 * 256 / 10);
}

/* Any bytes are valid samples. Small steps and zeros make neighbours tie, as they do in art. */
static GnBuffer make_filtered_noise(int32_t width, int32_t height, GnPngColor color, uint64_t *seed)
{
    GnBuffer rows = {0}, file = {0};
    int64_t spread = test_random(seed, 0, 1) ? 2 : 128, rarity = test_random(seed, 0, 9);
    for (int32_t y = 0; y < height; y++) {
        gn_png_add_number(&rows, (uint32_t)test_random(seed, 0, GN_PNG_FILTER_PAETH), 1);
        for (int32_t i = 0; i < width * (color == GN_PNG_RGB ? 3 : 4); i++) {
            int64_t sample = test_random(seed, 0, rarity) ? 0 : test_random(seed, -spread, spread);
            gn_png_add_number(&rows, (uint32_t)sample, 1);
        }
    }
    uint8_t packed[8192];
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t size = libdeflate_zlib_compress(compressor, rows.data, rows.size, packed, sizeof packed);
    libdeflate_free_compressor(compressor);
    gn_png_add_header(&file, width, height, 8, color);
    for (size_t at = 0; at < size; at += 100) {
        size_t chunk = gn_png_chunk_begin(&file, "IDAT");
        gn_buffer_add(&file, packed + at, size - at < 100 ? size - at : 100);
        gn_png_chunk_end(&file, chunk);
    }
    gn_png_chunk_end(&file, gn_png_chunk_begin(&file, "IEND"));
    gn_buffer_free(&rows);
    return file;
}

TEST(the_quick_decoder_unfilters_as_libpng_does)
{
    uint64_t seed = 3;
    for (int32_t n = 0; n < 400; n++) {
        GnPngColor color = n % 2 ? GN_PNG_RGB : GN_PNG_RGBA;
        GnBuffer file = make_filtered_noise(1 + n % 37, 1 + n % 23, color, &seed);
        GnImage quick = {0}, full = {0};
        assert_true(gn_png_decode_quickly(gn_buffer_bytes(&file), &quick));
        assert_true(gn_png_decode_fully("a.png", gn_buffer_bytes(&file), &full, NULL));
        assert_memory_equal(quick.pixels, full.pixels, gn_image_area(full) * 4);
        gn_image_free(&quick);
        gn_image_free(&full);
        gn_buffer_free(&file);
    }
}

TEST(a_chequerboard_costs_little_more_than_its_first_rows)
{
    GnImage image = gn_image_make(1024, 256, 0);
    for (uint32_t i = 0; i < 1024 * 256; i++) image.pixels[i] = (i / 32 ^ i / 1024 / 32) & 1;
    assert_true(round_trip(image, GN_PNG_INDEXED) < 2000);
}

static void expect_refusal(const void *data, size_t size, const char *message)
{
    GnImage image = {0};
    GnError err;
    assert_false(gn_png_decode("a.png", (GnBytes){data, size}, &image, &err));
    assert_contains(err.message, "a.png: ");
    assert_contains(err.message, message);
}

TEST(other_files_are_refused_with_what_to_do)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "Git LFS"},
        {"\xFF\xD8\xFF\xE0", "not a PNG"},
        {"\x89PNG\n\x1A\n....", "line ends"},
        {"hello", "not a PNG"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++)
        expect_refusal(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

TEST(every_truncation_and_every_flipped_byte_is_refused)
{
    GnImage image = make_blocks(9, 7, 6, true);
    GnBuffer file = {0};
    gn_png_encode(image, &file);
    for (size_t size = 1; size < file.size; size++) expect_refusal(file.data, size, "truncated");
    for (size_t i = 0; i < file.size; i++) {
        file.data[i] ^= 0x10;
        expect_refusal(file.data, file.size, "PNG");
        file.data[i] ^= 0x10;
    }
    gn_buffer_free(&file);
    gn_image_free(&image);
}

TEST(a_picture_past_the_limits_is_refused_from_its_header)
{
    static const int32_t sizes[][2] = {{32769, 1}, {1, 32769}, {8193, 8192}, {INT32_MAX / 16, 9}};
    for (size_t i = 0; i < GN_COUNT(sizes); i++) {
        GnBuffer file = {0};
        gn_png_add_header(&file, sizes[i][0], sizes[i][1], 8, GN_PNG_RGB);
        gn_png_chunk_end(&file, gn_png_chunk_begin(&file, "IDAT"));
        expect_refusal(file.data, file.size, "past the limit of 67108864 pixels, and 32768 a side");
        gn_buffer_free(&file);
    }
}

static void add_chunk(GnBuffer *file, const char *type, const void *data, size_t size)
{
    size_t start = gn_png_chunk_begin(file, type);
    gn_buffer_add(file, data, size);
    gn_png_chunk_end(file, start);
}

TEST(an_index_with_no_colour_and_no_alpha_is_mentioned_wherever_it_is_in_a_row)
{
    enum { WIDTH = 37 };
    for (size_t stray = 0; stray <= WIDTH; stray++) {
        uint8_t row[1 + WIDTH] = {0, 1};
        if (stray > 0) row[stray] = 2;
        GnBuffer file = {0}, data = {0}, text = {0};
        gn_sparse_deflate((GnBytes){row, sizeof row}, &data);
        gn_png_add_header(&file, WIDTH, 1, 8, GN_PNG_INDEXED);
        add_chunk(&file, "PLTE", "\1\2\3\4\5\6", 6);
        add_chunk(&file, "IDAT", data.data, data.size);
        add_chunk(&file, "IEND", "", 0);
        gn_png_format_caveats((GnBytes){0}, gn_buffer_bytes(&file), false, &text);
        assert_int_equal(strstr(gn_buffer_text(&text), "past its palette") != NULL, stray > 0);
        gn_buffer_free(&file);
        gn_buffer_free(&data);
        gn_buffer_free(&text);
    }
}

TEST(an_index_past_the_palette_keeps_its_alpha_and_so_do_the_others)
{
    static const struct {
        uint32_t depth;
        uint8_t row[5], size;
    } forms[] = {{8, {0, 0, 1, 2, 3}, 5}, {2, {0, 0x1B}, 2}};
    for (size_t i = 0; i < GN_COUNT(forms); i++) {
        GnBuffer file = {0}, data = {0};
        gn_sparse_deflate((GnBytes){forms[i].row, forms[i].size}, &data);
        gn_png_add_header(&file, 4, 1, forms[i].depth, GN_PNG_INDEXED);
        add_chunk(&file, "PLTE", "\1\2\3\4\5\6", 6);
        add_chunk(&file, "tRNS", "\xFF\x80\0", 3);
        add_chunk(&file, "IDAT", data.data, data.size);
        add_chunk(&file, "IEND", "", 0);
        GnImage image;
        assert_true(gn_png_decode("a.png", gn_buffer_bytes(&file), &image, NULL));
        assert_memory_equal(image.pixels, ((uint32_t[]){0x010203, 0x7F040506, GN_PIXEL_CLEAR, 0}),
                            16);
        gn_image_free(&image);
        gn_buffer_free(&file);
        gn_buffer_free(&data);
    }
}
