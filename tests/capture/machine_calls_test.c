/* The machine's answers, against moonshot's own behaviour in releases 0.2 and 0.7. */
#include <stdio.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

/* The window's low bytes in hex digits, with "." for the starting colour and "/" between rows. */
static const char *drawing(const Rig *rig)
{
    static char text[256];
    GnImage window = rig_window(rig);
    char *at = text;
    for (size_t i = 0; i < gn_image_area(window); i++) {
        uint32_t pixel = window.pixels[i];
        if (i > 0 && i % (size_t)window.width == 0) *at++ = '/';
        at += pixel == 0x101030 ? sprintf(at, ".") : sprintf(at, "%x", pixel);
    }
    return text;
}

TEST(fill_clips_on_0_7_and_slides_in_on_0_2)
{
    Rig *rig = rig_start("window 4 2\nframes 9");
    CALL(FILL, -1, -1, 3, 2, 0xFF000005);
    CALL(FILL, 3, 1, INT64_MAX, INT64_MAX, 0);
    CALL(FILL, 2, 0, -1, 1, 9);
    assert_string_equal(drawing(rig), "55../...0");

    rig = rig_start("window 4 2\nframes 9\nsystem 0.2");
    CALL(FILL, -1, -1, 3, 2, 5);
    assert_string_equal(drawing(rig), "555./555.");
}

TEST(blit_skips_only_pixels_that_are_all_zero_and_clips_on_every_side)
{
    Rig *rig = rig_start("window 3 2\nframes 9");
    const uint32_t pixels[] = {1, 2, 3, 4, 0, 0xFF000000};
    CALL(BLIT, (int64_t)pixels, -1, -1, 3, 2);
    CALL(BLIT, (int64_t)pixels, 2, 1, 3, 2);
    assert_string_equal(drawing(rig), ".0./..1");
    assert_int_equal(CALL(BLIT, (int64_t)pixels, 0, 0, -1, 1), -1);
}

TEST(present_reads_with_the_size_that_win_info_last_gave)
{
    Rig *rig = rig_start("window 3 2\nframes 9\nat frame 0 before present resize 2 3");
    const uint32_t pixels[] = {1, 2, 3, 4, 0xFF000005, 6};
    CALL(WIN_INFO, 0);
    CALL(PRESENT, (int64_t)pixels);
    assert_string_equal(drawing(rig), "12/45/..");
    assert_int_equal(CALL(PRESENT, 0), -1);
}

TEST(present_loses_the_rows_past_the_heaps_mark)
{
    Rig *rig = rig_start("window 2 3\nframes 9");
    CALL(PRESENT, CALL(ALLOC, 16));
    assert_string_equal(drawing(rig), "00/00/..");
}

TEST(each_release_has_its_screen_heap_and_calls)
{
    Rig *rig = rig_start("frames 9\nsystem 0.2");
    assert_int_equal(CALL(WIN_MAX, 0), 1024 * 65536 + 760);
    assert_int_equal(CALL(WIN_INFO, 0), 512 * 65536 + 752);
    assert_int_equal(CALL(ALLOC, (8 << 20) + 1), 0);
    assert_true(CALL(ALLOC, 8 << 20) != 0);
    assert_int_equal(CALL(SLEEP, 1), -1);
    assert_int_equal(CALL(SLEEP, 1), -1);
    assert_string_equal(rig->log.data, "moonshot 0.2 has no call 16 (sleep); it returns -1\n");

    rig_start("frames 9");
    assert_int_equal(CALL(WIN_MAX, 0), 1024 * 65536 + 768);
    assert_int_equal(CALL(ALLOC, (32 << 20) + 1), 0);
    assert_true(CALL(ALLOC, 32 << 20) != 0);
    assert_int_equal(CALL(SOUND, 0, 0), -1);
    assert_int_equal(gn_syscall(999, 0, 0, 0, 0, 0), -1);
}

TEST(each_missing_call_is_listed_once_until_the_list_is_full)
{
    Rig *rig = rig_start("frames 9");
    const int64_t numbers[] = {63, 99, 63, -1, 99, -1};
    for (size_t i = 0; i < GN_COUNT(numbers); i++) gn_syscall(numbers[i], 0, 0, 0, 0, 0);
    assert_string_equal(rig->log.data, "the simulated machine has no call 63; it returns -1\n"
                                       "the simulated machine has no call 99; it returns -1\n"
                                       "the simulated machine has no call -1; it returns -1\n");
    for (int64_t number = 1000; number < 2000; number++) gn_syscall(number, 0, 0, 0, 0, 0);
    assert_string_equal(strstr(rig->log.data, "1060"),
                        "1060; it returns -1\nmore calls are missing; only 64 are listed\n");
}

TEST(alloc_is_first_fit_merges_freed_neighbours_and_zeroes_again)
{
    rig_start("frames 9");
    int64_t a = CALL(ALLOC, 1), b = CALL(ALLOC, 9), c = CALL(ALLOC, 8);
    assert_int_equal(b, a + 8);
    assert_int_equal(c, b + 16);
    assert_int_equal(CALL(ALLOC, 0), 0);
    *(int64_t *)b = 77;
    assert_int_equal(CALL(DEALLOC, b + 8), -1);
    assert_int_equal(CALL(DEALLOC, b), 0);
    assert_int_equal(CALL(DEALLOC, b), -1);
    assert_int_equal(CALL(DEALLOC, a), 0);
    assert_int_equal(CALL(ALLOC, 24), a);
    assert_int_equal(*(int64_t *)b, 0);
}

TEST(a_full_key_queue_loses_the_newest_event)
{
    GnBuffer text = {0};
    for (int i = 0; i < 64; i++) gn_buffer_format(&text, "at frame 0 key a tap\n");
    gn_buffer_format(&text, "at frame 0 key b down\nframes 9");
    rig_start(text.data);
    gn_buffer_free(&text);
    for (int i = 0; i < 128; i++) assert_int_equal(CALL(KEY_POLL, 0), 30 * 2 + i % 2);
    assert_int_equal(CALL(KEY_POLL, 0), -1);
}

TEST(alt_w_closes_the_window_unless_the_program_asks_to_be_told)
{
    const char *scenario = "frames 9\nat tick 1 key alt down\nat tick 1 key w tap";
    Rig *rig = rig_start(scenario);
    CALL(SLEEP, 1);
    assert_int_equal(rig->machine.end, GN_END_EXIT);

    rig_start(scenario);
    CALL(CLOSE_KEY, 1), CALL(SLEEP, 1);
    const int64_t events[] = {56 * 2, 254, 255, -1};
    for (size_t i = 0; i < GN_COUNT(events); i++) assert_int_equal(CALL(KEY_POLL, 0), events[i]);
}

TEST(the_mouse_is_a_state_and_the_wheel_a_sum)
{
    rig_start("window 50 50\nframes 9\nat tick 1 mouse 3 4 left middle\nat tick 1 wheel 5\n"
              "at tick 1 wheel -2\nat tick 2 mouse 50 4\nat tick 3 mouse 1 1\nat tick 3 mouse out");
    assert_int_equal(CALL(MOUSE_POLL, 0), -1);
    CALL(SLEEP, 1);
    assert_int_equal(CALL(MOUSE_POLL, 0), (3 * 1024 + 4) * 8 + 5);
    assert_int_equal(CALL(WHEEL, 0), 3);
    assert_int_equal(CALL(WHEEL, 0), 0);
    for (int i = 0; i < 2; i++) CALL(SLEEP, 1), assert_int_equal(CALL(MOUSE_POLL, 0), -1);
}

static int64_t size_of(const char *path)
{
    return CALL(READFILE, (int64_t)path);
}

TEST(paths_stay_within_the_root)
{
    Rig *rig = rig_start("frames 9");
    rig_add_file(rig, "art/a", "12345", 5);
    char got[8] = "";
    assert_int_equal(CALL(READFILE, (int64_t) "art/a", (int64_t)got, 3), 3);
    assert_string_equal(got, "123");
    assert_int_equal(size_of("/../../art/../art/a"), 5);
    assert_int_equal(size_of("./art/a"), -1);
    assert_int_equal(size_of("ART/a"), -1);
    assert_int_equal(size_of("art"), -1);

    rig = rig_start("frames 9\nsystem 0.2");
    rig_add_file(rig, "art/a", "12345", 5);
    assert_int_equal(size_of("art/a"), -1);
    assert_int_equal(size_of("/art/a"), 5);
}

TEST(written_files_live_in_memory_and_grow_independently)
{
    rig_start("frames 9");
    int64_t out = CALL(OPEN, (int64_t) "a", 1);
    assert_int_equal(out, 3);
    CALL(WRITE, out, (int64_t) "ab", 2);
    assert_int_equal(CALL(WRITEFILE, (int64_t) "b", (int64_t) "xyz", 3), 3);
    CALL(WRITE, out, (int64_t) "cd", 2);
    assert_int_equal(CALL(WRITEFILE, (int64_t) "no/b", (int64_t) "x", 1), -1);
    assert_int_equal(CALL(CLOSE, out), 0);
    assert_int_equal(CALL(CLOSE, out), -1);

    char got[16] = "";
    int64_t in = CALL(OPEN, (int64_t) "a", 0);
    assert_int_equal(CALL(READ, in, (int64_t)got, 3), 3);
    assert_int_equal(CALL(READ, in, (int64_t)(got + 3), 3), 1);
    assert_int_equal(CALL(READ, in, (int64_t)got, 3), 0);
    CALL(READFILE, (int64_t) "b", (int64_t)(got + 4), 9);
    assert_string_equal(got, "abcdxyz");
}

TEST(a_bad_pointer_is_refused_on_0_7_and_fatal_on_0_2)
{
    Rig *rig = rig_start("frames 9");
    assert_int_equal(CALL(PRINT, 8, 4), -1);
    assert_int_equal(rig->machine.end, GN_END_NONE);
    assert_contains(rig->log.data, "cannot read 4 bytes at 0x8");

    rig = rig_start("frames 9\nsystem 0.2");
    CALL(PRINT, 8, 4);
    assert_int_equal(rig->machine.end, GN_END_BAD_POINTER);
}

TEST(print_goes_to_the_log_and_paints_nothing)
{
    Rig *rig = rig_start("window 2 1\nframes 9");
    assert_int_equal(CALL(PRINT, (int64_t) "hi", 2), 2);
    CALL(EXIT, 5);
    assert_string_equal(rig->log.data, "hi");
    assert_int_equal(rig->frames.count, 0);
    assert_contains(rig->machine.why.message, "exited with code 5");
}
