/* Aseprite files: the editor's own renders, and small files built here for what those lack. */
#include "tools/import/aseprite.h"

#include <stdio.h>
#include <zlib.h>

#include "capture/image/png.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"

#define RED 0xFF0000u
#define GREEN 0x00FF00u
#define BLUE 0x0000FFu
#define CLEAR GN_PIXEL_CLEAR

enum { HIDDEN = 0, SHOWN = 1, BACKGROUND = 9, REFERENCE = 65 };
enum { IMAGE, GROUP, TILEMAP };

/* The file being built, and where its last frame and chunk start. */
static GnBuffer file;
static size_t frame_at, chunk_at;
static GnSheet sheet;
static GnError err;

/* Adds numbers; each digit of `sizes` is one's size in bytes, and each dot is a zero byte. */
static void put(const char *sizes, ...)
{
    va_list values;
    va_start(values, sizes);
    for (; *sizes != '\0'; sizes++) {
        int value = *sizes == '.' ? 0 : va_arg(values, int);
        gn_buffer_add(&file, &value, *sizes == '.' ? 1 : *sizes - '0');
    }
    va_end(values);
    if (frame_at) gn_store32(file.data + frame_at, (uint32_t)(file.size - frame_at));
    if (chunk_at) gn_store32(file.data + chunk_at, (uint32_t)(file.size - chunk_at));
}

static void put_compressed(const void *data, size_t size)
{
    uLongf length = compressBound(size);
    size_t start = file.size;
    assert_int_equal(compress(gn_buffer_extend(&file, length), &length, data, size), Z_OK);
    gn_buffer_truncate(&file, start + length);
    put("");
}

static void add_frame(void)
{
    gn_store32(file.data + 4, gn_load32(file.data + 4) + 0x10000);
    frame_at = file.size, chunk_at = 0;
    put("42..2..4", 0, 0xF1FA, 0, 0);
}

static void add_chunk(int type)
{
    gn_store32(file.data + frame_at + 12, gn_load32(file.data + frame_at + 12) + 1);
    chunk_at = file.size;
    put("42", 0, type);
}

/* An indexed file whose colours are white (the transparent one), red, green and blue. */
static void start(int width, int height, int flags)
{
    gn_buffer_free(&file);
    frame_at = chunk_at = 0;
    put("42222242", 0, 0xA5E0, 0, width, height, 8, flags, 70);
    while (file.size < 128) put(".");
    add_frame();
    add_chunk(0x0011);
    put("2.1"
        "111"
        "1.."
        ".1."
        "..1",
        1, 4, 63, 63, 63, 63, 63, 63);
}

static void add_layer(int flags, int type, int level, int opacity)
{
    add_chunk(0x2004);
    put("222....21...2....", flags, type, level, GN_LAYER_NORMAL, opacity, 0);
}

static void add_cel_header(int layer, int x, int type, int z_index)
{
    add_chunk(0x2005);
    put("222122.....", layer, x, 0, 255, type, z_index);
}

/* A raw cel of one row, whose pixels are the digits. */
static void add_cel(int layer, int x, int z_index, const char *digits)
{
    add_cel_header(layer, x, 0, z_index);
    put("22", (int)strlen(digits), 1);
    for (; *digits != '\0'; digits++) put("1", *digits - '0');
}

static bool decode(void)
{
    gn_sheet_free(&sheet);
    return gn_sheet_decode("a.ase", gn_buffer_bytes(&file), &sheet, &err);
}

static void expect_frame(size_t frame, const uint32_t *pixels, size_t size)
{
    if (!decode()) fail_msg("%s", err.message);
    assert_int_equal(sheet.width * sheet.height * 4, size);
    assert_memory_equal(sheet.frames.items[frame].image.pixels, pixels, size);
}

#define EXPECT(frame, ...) \
    expect_frame(frame, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static void read_sheet(const char *path)
{
    gn_sheet_free(&sheet);
    if (!gn_sheet_read(path, &sheet, &err)) fail_msg("%s", err.message);
}

TEST(every_reference_render_is_reproduced_exactly)
{
    const char *index_path = test_data("aseprite/index.tsv");
    FILE *index = fopen(index_path, "r");
    require(index);
    char source[128], frame[16], picture[128];
    int count = 0;
    while (fscanf(index, "%127s %15s %127s %*s", source, frame, picture) == 3) {
        if (count++ == 0) continue;
        char *source_path = gn_path_beside(index_path, source);
        char *picture_path = gn_path_beside(index_path, picture);
        GnImage want;
        read_sheet(source_path);
        assert_true(gn_png_read(picture_path, &want, NULL));
        GnImage got = sheet.frames.items[strtol(frame, NULL, 10)].image;
        if (got.width != want.width || got.height != want.height ||
            memcmp(got.pixels, want.pixels, gn_image_area(want) * 4) != 0)
            fail_msg("frame %s of %s differs from %s", frame, source, picture);
        gn_image_free(&want);
        free(source_path);
        free(picture_path);
    }
    fclose(index);
    assert_true(count > 41);
}

TEST(the_editors_tags_slices_and_palettes_are_read)
{
    read_sheet(test_data("aseprite/upstream/tags3x123reps.aseprite"));
    GnSheetTag tag = sheet.tags.items[2];
    assert_true(tag.first == 6 && tag.last == 8 && tag.repeat == 2);
    assert_int_equal(tag.direction, GN_SHEET_PING_PONG);
    read_sheet(test_data("aseprite/asefile/slice_advanced.aseprite"));
    GnSheetSlice first = sheet.slices.items[0], second = sheet.slices.items[1];
    assert_string_equal(first.name, "Slice 1");
    assert_true(first.keys.count == 4 && first.keys.items[3].frame == 3);
    assert_true(first.has_pivot && first.keys.items[0].pivot_x == 4);
    assert_memory_equal(&second.keys.items[0].centre, (&(GnRect){3, 3, 2, 2}), sizeof(GnRect));
    read_sheet(test_data("aseprite/asefile/palette.aseprite"));
    assert_int_equal(sheet.palette.count, 85);
    assert_int_equal(sheet.palette.items[0], gn_pixel_rgba(46, 34, 47, 255));
    assert_int_equal(sheet.palette.items[71], gn_pixel_rgba(0, 0, 0, 83));
}

TEST(the_frozen_sample_is_still_read)
{
    read_sheet("tests/compat/import/sheet.aseprite");
    uint32_t want[2][4] = {{0, RED, GREEN, BLUE}, {BLUE, RED, GREEN, CLEAR}};
    for (size_t i = 0; i < 2; i++)
        assert_memory_equal(sheet.frames.items[i].image.pixels, want[i], sizeof want[i]);
}

TEST(raw_cels_may_overhang_and_only_the_background_shows_the_transparent_index)
{
    start(3, 1, 1);
    add_layer(BACKGROUND, IMAGE, 0, 0);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_cel(1, -1, 0, "1203");
    add_frame();
    add_cel(0, 1, 0, "001");
    EXPECT(0, GREEN, CLEAR, BLUE);
    EXPECT(1, CLEAR, 0xFFFFFF, 0xFFFFFF);
    assert_int_equal(sheet.frames.items[1].duration_ms, 70);
}

TEST(a_linked_cel_has_its_own_place_and_its_frames_palette)
{
    start(2, 1, 1);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_cel(0, 0, 0, "1");
    add_frame();
    add_chunk(0x2019);
    put("444........211112122", 4, 1, 1, 1, 1, 2, 3, 255, 1, 'a', 0, 0);
    add_chunk(0x0004);
    put("211111", 1, 1, 1, 9, 9, 9);
    add_cel_header(0, 1, 1, 0);
    put("2", 0);
    EXPECT(0, RED, CLEAR);
    EXPECT(1, CLEAR, 0x010203);
    assert_int_equal(sheet.palette.items[1], RED);
}

TEST(a_z_index_counts_layers_and_wins_ties)
{
    start(3, 1, 1);
    add_layer(BACKGROUND, IMAGE, 0, 255);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_layer(HIDDEN, IMAGE, 0, 255);
    add_layer(SHOWN, IMAGE, 0, 255);
    for (int z_index = 1; z_index <= 2; z_index++) {
        add_cel(0, 0, 9, "333");
        add_cel(1, 0, z_index, "11");
        add_cel(3, 1, 0, "2");
        add_frame();
    }
    EXPECT(0, RED, GREEN, BLUE);
    EXPECT(1, RED, RED, BLUE);
}

TEST(a_z_index_counts_an_isolated_group_as_one_layer)
{
    for (int flags = 1; flags <= 3; flags += 2) {
        start(2, 1, flags);
        add_layer(SHOWN, GROUP, 0, 255);
        add_layer(SHOWN, IMAGE, 1, 255);
        add_layer(SHOWN, IMAGE, 1, 255);
        add_layer(SHOWN, IMAGE, 0, 255);
        add_cel(1, 0, 0, "11");
        add_cel(3, 1, -1, "2");
        EXPECT(0, RED, flags == 3 ? RED : GREEN);
    }
}

TEST(hidden_groups_and_reference_layers_are_left_out)
{
    start(3, 1, 1);
    add_layer(HIDDEN, GROUP, 0, 255);
    add_layer(SHOWN, GROUP, 1, 255);
    add_layer(SHOWN, IMAGE, 2, 255);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_layer(REFERENCE, IMAGE, 0, 255);
    for (int i = 0; i < 3; i++) add_cel(2 + i, i, 0, "1");
    EXPECT(0, CLEAR, RED, CLEAR);
}

TEST(opacities_count_only_where_the_header_says_so)
{
    static const uint32_t alphas[][2] = {{0, 255}, {1, 51}, {3, 20}};
    for (size_t i = 0; i < GN_COUNT(alphas); i++) {
        start(2, 1, (int)alphas[i][0]);
        add_layer(SHOWN, GROUP, 0, 100);
        add_layer(SHOWN, IMAGE, 1, 51);
        add_layer(SHOWN, IMAGE, 1, 255);
        add_cel(1, 0, 0, "11");
        add_cel(2, 1, 0, "3");
        EXPECT(0, gn_pixel_rgba(255, 0, 0, alphas[i][1]),
               gn_pixel_rgba(0, 0, 255, i == 2 ? 100 : 255));
    }
}

TEST(an_isolated_group_is_blended_by_its_own_mode)
{
    start(1, 1, 3);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_chunk(0x2004);
    put("222....21...2", SHOWN, GROUP, 0, GN_LAYER_ADDITION, 255, 0);
    add_layer(SHOWN, IMAGE, 1, 255);
    add_cel(0, 0, 0, "1");
    add_cel(2, 0, 0, "3");
    EXPECT(0, RED | BLUE);
}

TEST(tiles_flip_diagonally_first)
{
    static const uint8_t tiles[] = {3, 3, 3, 3, 1, 2, 3, 0};
    static const uint32_t cells[] = {0x80000001, 0x40000001, 0xA0000001, 0, 2};
    start(10, 2, 1);
    add_chunk(0x2023);
    put("44422................24", 0, 6, 2, 2, 2, 0, 0);
    size_t data_at = file.size;
    put_compressed(tiles, sizeof tiles);
    gn_store32(file.data + data_at - 4, (uint32_t)(file.size - data_at));
    add_layer(SHOWN, TILEMAP, 0, 255);
    add_cel_header(0, 0, 3, 0);
    put("2224444..........", 5, 1, 32, 0x1FFFFFFF, INT32_MIN, 0x40000000, 0x20000000);
    put_compressed(cells, sizeof cells);
    EXPECT(0, GREEN, RED, BLUE, CLEAR, BLUE, RED, CLEAR, CLEAR, CLEAR, CLEAR, /* Second row: */
           CLEAR, BLUE, RED, GREEN, CLEAR, GREEN, CLEAR, CLEAR, CLEAR, CLEAR);
}

static void start_compressed(int width, int height, size_t stored)
{
    start(1, 1, 1);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_cel_header(0, 0, 2, 0);
    put("22", width, height);
    void *zeros = gn_heap_alloc(stored, 1);
    put_compressed(zeros, stored);
    free(zeros);
}

static void expect_refusal(const char *cause)
{
    assert_false(decode());
    assert_contains(err.message, cause);
    assert_null(sheet.frames.items);
}

TEST(compressed_data_must_be_what_its_cel_claims)
{
    start_compressed(2, 2, 1 << 20);
    expect_refusal("a.ase: byte 194: the compressed data of a 2x2 picture expands past");
    start_compressed(2, 2, 3);
    expect_refusal("is cut short");
    start_compressed(2, 2, 4);
    file.data[file.size - 1] ^= 1;
    expect_refusal("is damaged");
    start_compressed(65535, 65535, 4);
    expect_refusal("a cel of 65535x65535 passes the limit");
}

/* The data is far too short, so any attempt to decompress it would give another error. */
TEST(too_much_work_is_refused_before_anything_is_decompressed)
{
    start_compressed(8192, 8192, 4);
    for (int i = 0; i < 8; i++) {
        if (i == 7) expect_refusal("is cut short");
        add_frame();
        add_cel_header(0, 0, 1, 0);
        put("2", 0);
    }
    expect_refusal("its visible cels pass the limit of 536870912 pixels");
    start(8192, 8192, 1);
    add_frame();
    expect_refusal("it claims 2 frames of 8192x8192");
}

TEST(groups_colours_and_tilesets_work_up_to_their_limits)
{
    for (int past = 0; past <= 1; past++) {
        start(1, 1, 1);
        for (int level = 0; level < 64 + past; level++) add_layer(SHOWN, GROUP, level, 255);
        add_layer(SHOWN, IMAGE, 64 + past, 255);
        past ? expect_refusal("deeper than the limit of 64") : assert_true(decode());

        start(1, 1, 1);
        add_chunk(0x2019);
        put("444........21111", 65536 + past, 0, 0, 0, 1, 2, 3, 255);
        past ? expect_refusal("65537 colours passes the limit of 65536") : assert_true(decode());

        start(1, 1, 1);
        for (int id = 0; id < 4096 + past; id++) {
            add_chunk(0x2023);
            put("444222..............2", id, 0, 1, 1, 1, 1, 0);
        }
        past ? expect_refusal("the tilesets pass the limit of 4096") : assert_true(decode());
    }
}

TEST(a_file_cut_anywhere_is_refused)
{
    start_compressed(2, 2, 4);
    while (file.size > 6) {
        gn_buffer_truncate(&file, file.size - 1);
        expect_refusal("a.ase: byte ");
    }
}

TEST(what_is_left_out_is_named)
{
    start(1, 1, 1);
    file.data[34] = 2, file.data[35] = 1;
    add_chunk(0x7777);
    add_chunk(0x2018);
    put("2........2212..........21", 1, 0, 5, 3, 0, 1, 'x');
    assert_true(decode());
    assert_int_equal(sheet.warnings.count, 3);
    assert_contains(sheet.warnings.items[0], "a.ase: its pixel ratio of 2:1");
    assert_contains(sheet.warnings.items[1], "unknown type 0x7777");
    assert_contains(sheet.warnings.items[2], "the tag \"x\" is cut from frames 0-5 to 0-0");
}

/* Plays one frame of a game whose sheet is the file. */
static Rig *play(const char *script)
{
    char *path = gn_path_join(scripted_start(script), "sprites/built.ase");
    assert_true(gn_file_write(path, gn_buffer_bytes(&file), NULL));
    free(path);
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"spritesheet\": \"built\"}");
    return scripted_play("window 64 48\nframes 1");
}

/* The slice starts at -1, -2 and its pivot is 2, 3 from there: at 1, 1 of the picture. */
TEST(a_game_draws_a_slice_that_overhangs_the_picture_by_its_pivot)
{
    start(3, 1, 1);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_cel(0, 0, 0, "123");
    add_chunk(0x2022);
    put("44....214444444", 1, 2, 1, 's', 0, -1, -2, 4, 3, 2, 3);
    GnImage window = rig_window(play("slice(@\"s\", 2, 1);"));
    assert_memory_equal(window.pixels, ((uint32_t[]){0, RED, GREEN, BLUE, 0}), 20);
}

TEST(a_palette_may_set_colours_past_its_size_and_a_hidden_layer_may_be_of_any_type)
{
    start(2, 1, 1);
    add_chunk(0x2019);
    put("444........"
        "21111"
        "21111",
        2, 1, 2, 0, 255, 0, 0, 255, 0, 0, 0, 255, 255);
    add_layer(SHOWN, IMAGE, 0, 255);
    add_layer(HIDDEN, 9, 0, 255);
    add_cel(0, 0, 0, "12");
    EXPECT(0, RED, BLUE);
}
