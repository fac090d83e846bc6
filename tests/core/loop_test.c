/* The frame loop and the typed system calls, on the simulated machine. */
#include "gnista/loop.h"
#include "gnista/system.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

/* Runs frames of three ticks, and checks the animation clock at the start of each after the first.
 */
static Rig *assert_frames_begin_at(const char *scenario, const int64_t ticks[4])
{
    Rig *rig = rig_start(scenario);
    GnLoop loop = gn_loop_start(3);
    for (int64_t frame = 1; frame <= 4; frame++) {
        gn_loop_wait(&loop);
        assert_int_equal(loop.frame, frame);
        assert_int_equal(loop.ticks, ticks[frame - 1]);
    }
    return rig;
}

TEST(the_loop_sleeps_where_the_system_can)
{
    Rig *rig = assert_frames_begin_at("clock 5000000000\nticks 99", (int64_t[]){3, 6, 9, 12});
    assert_int_equal(rig->machine.call_counts[GN_CALL_SLEEP], 4);
    assert_true(rig->machine.call_counts[GN_CALL_TICKS] < 10);
}

TEST(the_loop_spins_where_it_cannot_and_asks_only_once)
{
    Rig *rig = assert_frames_begin_at("system 0.2\nticks 99", (int64_t[]){3, 6, 9, 12});
    assert_int_equal(rig->machine.call_counts[GN_CALL_SLEEP], 1);
}

TEST(a_gap_is_one_slow_frame_and_the_lost_time_is_never_made_up)
{
    assert_frames_begin_at("ticks 999\nat tick 4 gap 100", (int64_t[]){3, 106, 109, 112});
}

TEST(a_busier_system_slows_the_frames_down)
{
    assert_frames_begin_at("system 0.2\nload 3\nticks 99", (int64_t[]){4, 8, 12, 16});
}

TEST(a_fill_that_starts_outside_is_cut_even_on_release_0_2)
{
    Rig *rig = rig_start("system 0.2\nwindow 3 1\nframes 9");
    gn_system_fill((GnRect){-2, -5, 3, 6}, 0xFFFFFF);
    assert_memory_equal(rig_window(rig).pixels, ((uint32_t[]){0xFFFFFF, 0x101030, 0x101030}), 12);
}

TEST(the_start_up_arena_has_the_size_asked_for_however_the_heap_is_aligned)
{
    rig_start("system 0.2\nframes 9");
    for (int i = 0; i < 2; i++) assert_int_equal(gn_system_arena(160).capacity, 160);
    GnArena refused = gn_system_arena(9 << 20), absurd = gn_system_arena(SIZE_MAX);
    assert_null(gn_arena_alloc(&refused, 1));
    assert_null(gn_arena_alloc(&absurd, 1));
}

TEST(a_file_is_read_whole_or_leaves_the_arena_alone)
{
    Rig *rig = rig_start("frames 9");
    rig_add_file(rig, "a.txt", "sixteen letters!", 16);
    GnArena arena = gn_system_arena(48);
    GnBytes file;
    GnError err;
    assert_true(gn_system_read_file(&arena, "a.txt", &file, &err));
    assert_int_equal(file.size, 16);
    gn_system_print((const char *)file.data);
    assert_string_equal(rig->log.data, "sixteen letters!");
    assert_false(gn_system_read_file(&arena, "a.txt", &file, &err));
    assert_string_equal(err.message, "a.txt: no room in the arena for 16 bytes");
}

static void shorten_file(void *user, const GnCallArgs *call, int64_t result)
{
    (void)result;
    if (call->number == GN_CALL_READFILE) ((Rig *)user)->files.items[0].contents.size--;
}

TEST(a_file_that_shrinks_between_the_two_calls_is_refused)
{
    Rig *rig = rig_start("frames 9");
    rig_add_file(rig, "a.txt", "abcd", 4);
    static GnObserver observer;
    observer = (GnObserver){.user = rig, .answered = shorten_file};
    gn_machine_observe(&rig->machine, &observer);
    GnArena arena = gn_system_arena(48);
    GnError err;
    assert_false(gn_system_read_file(&arena, "a.txt", &(GnBytes){0}, &err));
    assert_string_equal(err.message, "a.txt: the file changed while it was being read");
    assert_int_equal(arena.used, 0);
}
