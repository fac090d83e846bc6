/* Saves, on the simulated machine. */
#include "gnista/save.h"

#include "support/file.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[64];

static const GnSave hello = {7, {(const uint8_t *)"hello", 5}};

static GnSaveStatus status_of(const void *file, size_t size)
{
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnSave save = hello;
    CALL(WRITEFILE, (int64_t) "a.sav", (int64_t)file, (int64_t)size);
    GnSaveStatus status = gn_save_read(&arena, "a.sav", &save);
    assert_true(status == GN_SAVE_FOUND || (arena.used == 0 && !save.data.data && !save.version));
    return status;
}

TEST(a_save_is_written_as_the_frozen_sample_and_read_back)
{
    GnBuffer sample = {0};
    assert_true(gn_file_read("tests/compat/hello-7.sav", 100, &sample, NULL));
    rig_start("frames 9");
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnSave save;
    assert_int_equal(gn_save_read(&arena, "a.sav", &save), GN_SAVE_MISSING);
    assert_true(gn_save_write(&arena, "a.sav", hello));
    assert_int_equal(arena.used + arena.scratch_used, 0);
    char file[64];
    assert_int_equal(CALL(READFILE, (int64_t) "a.sav", (int64_t)file, sizeof file), sample.size);
    assert_memory_equal(file, sample.data, sample.size);
    gn_buffer_free(&sample);

    assert_int_equal(gn_save_read(&arena, "a.sav", &save), GN_SAVE_FOUND);
    assert_int_equal(save.version, 7);
    assert_int_equal(save.data.size, 5);
    assert_memory_equal(save.data.data, "hello", 5);
    assert_true(gn_save_remove("a.sav"));
    assert_false(gn_save_remove("a.sav"));
    assert_int_equal(gn_save_read(&arena, "a.sav", &save), GN_SAVE_MISSING);
}

TEST(any_changed_bit_or_length_is_damage)
{
    rig_start("frames 9");
    GnArena arena = gn_arena_over(memory, sizeof memory);
    uint8_t file[64] = {0};
    gn_save_write(&arena, "a.sav", hello);
    size_t size = (size_t)CALL(READFILE, (int64_t) "a.sav", (int64_t)file, sizeof file);
    for (size_t length = 0; length < sizeof file; length++)
        assert_int_equal(status_of(file, length), length == size ? GN_SAVE_FOUND : GN_SAVE_DAMAGED);
    for (size_t bit = 0; bit < size * 8; bit++) {
        file[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(status_of(file, size), GN_SAVE_DAMAGED);
        file[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

TEST(no_room_and_no_call_are_ordinary_results_that_leave_the_old_save)
{
    rig_start("frames 9");
    GnArena arena = gn_arena_over(memory, sizeof memory), small = gn_arena_over(memory, 16);
    GnSave save;
    assert_true(gn_save_write(&arena, "a.sav", hello));
    assert_false(gn_save_write(&small, "a.sav", (GnSave){8, hello.data}));
    assert_int_equal(gn_save_read(&small, "a.sav", &save), GN_SAVE_NO_ROOM);
    assert_int_equal(gn_save_read(&arena, "a.sav", &save), GN_SAVE_FOUND);
    assert_int_equal(save.version, 7);
    assert_true(gn_save_write(&arena, "empty.sav", (GnSave){0}));
    assert_int_equal(gn_save_read(&arena, "empty.sav", &save), GN_SAVE_FOUND);

    rig_start("frames 9\nsystem 0.2");
    arena = gn_arena_over(memory, sizeof memory);
    assert_false(gn_save_write(&arena, "a.sav", hello));
}
