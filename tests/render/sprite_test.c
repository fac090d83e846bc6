/* Making and loading sprites. Drawing them is held to the model in kernels_test.c. */
#include "gnista.h"
#include "support/file.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static _Alignas(8) uint8_t file[GN_SPR_HEADER_BYTES + 4096];
static const GnSpriteArt ART = {2, 1, "0.1912x", {0x000000, 0x112233, 0x445566}};

static GnArena fresh_arena(size_t size)
{
    static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[1 << 16];
    return gn_arena_over(memory, size);
}

static GnBytes spr(int64_t width, int64_t height, int64_t frames, size_t pixel_bytes)
{
    memset(file, 0x11, sizeof file);
    memcpy(file, (int64_t[]){width, height, frames}, GN_SPR_HEADER_BYTES);
    return (GnBytes){file, GN_SPR_HEADER_BYTES + pixel_bytes};
}

static void assert_refused(GnBytes bytes, const char *message)
{
    GnArena arena = fresh_arena(1 << 16);
    GnError err;
    assert_null(gn_sprite_parse(&arena, "hero.spr", bytes, &err));
    assert_contains(err.message, message);
    assert_int_equal(arena.used, 0);
}

TEST(the_frozen_sample_is_three_integers_and_then_the_pixels)
{
    GnBuffer sample = {0};
    GnError err;
    assert_true(gn_file_read("tests/compat/sprite-3x2x2.spr", 1024, &sample, &err));
    GnArena arena = fresh_arena(4096);
    const GnSprite *sprite = gn_sprite_parse(&arena, "sample", gn_buffer_bytes(&sample), &err);
    require(sprite);
    GnColor pixels[12];
    GnView view = gn_view_over(pixels, 3, 4);
    gn_view_clear(&view, 9);
    gn_view_sprite(&view, sprite, 0, 0, 0);
    gn_view_sprite(&view, sprite, 1, 0, 2);
    GnColor expected[] = {0xFF0000, 9, 0x00FF00, 0x0A0A0A, 0x0000FF, 9, 1, 2, 3, 4, 5, GN_BLACK};
    assert_memory_equal(pixels, expected, sizeof expected);
    gn_buffer_free(&sample);
}

TEST(loading_is_a_size_query_one_read_and_a_pointer_into_the_buffer)
{
    Rig *rig = rig_start("system 0.2\nframes 1");
    rig_add_file(rig, "hero.spr", file, spr(16, 8, 3, 16 * 8 * 3 * 4).size);
    GnArena arena = gn_system_arena(4096);
    const GnSprite *sprite = gn_sprite_load_or_bake(&arena, "hero.spr", &ART);
    require(sprite);
    assert_int_equal(sprite->width * 10000 + sprite->height * 100 + sprite->frame_count, 160803);
    assert_int_equal(rig->machine.call_counts[GN_CALL_READFILE], 2);
    assert_memory_equal((const uint8_t *)sprite->pixels - GN_SPR_HEADER_BYTES, file, 64);
    assert_true(arena.used < 2 * 16 * 8 * 3 * 4);
}

TEST(a_missing_or_damaged_file_gives_the_baked_in_fallback)
{
    Rig *rig = rig_start("frames 1");
    rig_add_file(rig, "cut.spr", file, spr(16, 16, 1, 100).size);
    GnArena arena = gn_system_arena(4096);
    GnError err;
    assert_null(gn_sprite_load(&arena, "gone.spr", &err));
    assert_string_equal(err.message, "gone.spr: no such file");
    assert_null(gn_sprite_load(&arena, "cut.spr", &err));
    assert_int_equal(arena.used, 0);
    assert_int_equal(gn_sprite_load_or_bake(&arena, "gone.spr", &ART)->width, 2);
    assert_int_equal(gn_sprite_load_or_bake(&arena, "cut.spr", &ART)->width, 2);
}

TEST(baked_art_keeps_black_and_whole_frames)
{
    GnArena arena = fresh_arena(4096);
    const GnSprite *sprite = gn_sprite_bake(&arena, &ART);
    require(sprite);
    assert_int_equal(sprite->frame_count, 3);
    GnColor expected[] = {GN_BLACK, 0, 0x112233, GN_BLACK, 0x112233, 0x445566};
    assert_memory_equal(sprite->pixels, expected, sizeof expected);
    size_t used = arena.used;
    assert_null(gn_sprite_bake(&arena, &(GnSpriteArt){2, 2, "000", {1}}));
    assert_null(gn_sprite_bake(&arena, &(GnSpriteArt){0, 2, "000", {1}}));
    assert_int_equal(arena.used, used);
}

TEST(a_bad_file_is_refused_with_its_name_and_the_cause)
{
    assert_refused((GnBytes){file, 23}, "hero.spr: a sprite's header needs 24 bytes, found 23");
    assert_refused(spr(16, 16, 3, 3071), "hero.spr: 3 frames of 16x16 need 3096 bytes, found 3095");
    assert_refused(spr(0, 16, 1, 4096), "says 1 frames of 0x16");
    assert_refused(spr(4, -1, 1, 4096), "says 1 frames of 4x-1");
    assert_refused(spr(4, 4, 0, 4096), "at least one frame");
    assert_refused(spr(65536, 1, 1, 4096), "sides of 1 to 65535");
    assert_refused(spr(INT64_C(1) << 32 | 1, 1, 1, 4096), "sides of 1 to 65535");
    assert_refused(spr(2, 2, INT64_C(1) << 60, 4096), "at most 1073741824 pixels");
}

TEST(trailing_bytes_are_ignored_and_misaligned_ones_are_copied)
{
    GnArena arena = fresh_arena(4096);
    GnBytes bytes = spr(2, 2, 1, 99);
    assert_ptr_equal(gn_sprite_parse(&arena, "a", bytes, NULL)->pixels, file + GN_SPR_HEADER_BYTES);
    memmove(file + 1, file, bytes.size);
    const GnSprite *sprite = gn_sprite_parse(&arena, "a", (GnBytes){file + 1, bytes.size}, NULL);
    assert_int_equal((uintptr_t)sprite->pixels % 4, 0);
    assert_int_equal(sprite->pixels[3], 0x11111111);
}

TEST(a_sprite_that_does_not_fit_leaves_nothing_behind)
{
    GnError err;
    for (size_t size = 0;; size += GN_ARENA_ALIGNMENT) {
        GnArena arena = fresh_arena(size);
        if (gn_sprite_parse(&arena, "a.spr", spr(4, 4, 2, 128), &err)) break;
        assert_string_equal(err.message, "a.spr: no room in the arena for the sprite");
        assert_int_equal(arena.used, 0);
    }
}

TEST(frames_wrap_on_the_count_of_the_sprite_itself)
{
    GnSprite one = {.frame_count = 1}, three = {.frame_count = 3};
    assert_int_equal(gn_sprite_frame_at(&one, 12345, 7), 0);
    assert_int_equal(gn_sprite_frame_at(&three, 29, 10), 2);
    assert_int_equal(gn_sprite_frame_at(&three, 30, 10), 0);
    assert_int_equal(gn_sprite_frame_at(&three, -1, 0), 2);
    assert_int_equal(gn_sprite_frame_at(&three, INT64_MAX, 1), INT64_MAX % 3);
}
