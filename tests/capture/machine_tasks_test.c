/* The heap's edges, arguments, other programs, the machine's figures and a hidden window, as
 * moonshot 0.7 has them. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

#define MB 1000000

TEST(a_free_last_block_grows_in_place_and_is_zeroed)
{
    rig_start("frames 9");
    CALL(ALLOC, 8);
    int64_t block = CALL(ALLOC, 20 * MB);
    ((uint8_t *)block)[20 * MB - 1] = 1;
    CALL(DEALLOC, block);
    assert_int_equal(CALL(ALLOC, 34 * MB), 0);
    assert_int_equal(CALL(ALLOC, 21 * MB), block);
    assert_int_equal(((uint8_t *)block)[20 * MB - 1], 0);
    assert_int_equal(CALL(ALLOC, 8), block + 21 * MB);
    CALL(DEALLOC, block);
    assert_int_equal(CALL(ALLOC, 22 * MB), 0);
}

TEST(the_first_argv_allocates_a_pointer_and_a_string_for_each_argument)
{
    rig_start("frames 9\nargs one \"two words\" \"\"");
    int64_t before = CALL(ALLOC, 8);
    assert_int_equal(CALL(ARGC, 0), 4);
    assert_int_equal(CALL(ARGV, 4), 0);
    assert_int_equal(CALL(ARGV, -1), 0);
    assert_int_equal(CALL(ALLOC, 8), before + 8);
    assert_string_equal((char *)CALL(ARGV, 2), "two words");
    assert_int_equal(CALL(ARGV, 0), before + 16 + 4 * 8);
    assert_string_equal((char *)CALL(ARGV, 0), "game.elf");
    assert_string_equal((char *)CALL(ARGV, 1), "one");
    assert_string_equal((char *)CALL(ARGV, 3), "");
    assert_int_equal(CALL(ALLOC, 8), before + 16 + 4 * 8 + 9 + 4 + 10 + 1);
}

TEST(protect_takes_whole_mapped_heap_pages_and_calls_cannot_write_to_sealed_ones)
{
    rig_start("frames 9");
    int64_t heap = CALL(ALLOC, 257 * 4096 - 8);
    const int64_t bad[][3] = {{heap + 8, 1, 0},     {heap, 0, 0},  {heap, 257, 0},
                              {heap, 1, 2},         {heap, 1, -1}, {heap - 4096, 1, 0},
                              {heap + 8192, 256, 0}};
    for (size_t i = 0; i < GN_COUNT(bad); i++)
        assert_int_equal(CALL(PROTECT, bad[i][0], bad[i][1], bad[i][2]), -1);
    assert_true(CALL(GLYPH, 'a', heap + 8192) > 0);
    assert_int_equal(CALL(PROTECT, heap + 4096, 256, 0), 0);
    assert_true(CALL(GLYPH, 'a', heap + 4088) > 0);
    assert_int_equal(CALL(GLYPH, 'a', heap + 4089), -1);
    assert_int_equal(CALL(PROTECT, heap + 4096, 1, 1), 0);
    assert_true(CALL(GLYPH, 'a', heap + 4089) > 0);
    assert_int_equal(CALL(GLYPH, 'a', heap + 8192), -1);
}

TEST(other_programs_are_logged_and_find_no_room)
{
    Rig *rig = rig_start("frames 9");
    assert_int_equal(CALL(SPAWN, (int64_t) "lira.elf demo.not", 0), -5);
    assert_string_equal(rig->log.data,
                        "[machine] spawn \"lira.elf demo.not\": no other program can "
                        "start; it returns -5\n");
    assert_int_equal(CALL(SPAWN, (int64_t) " ", 0), -1);
    assert_int_equal(CALL(SPAWN, (int64_t) "a", 4), -1);
    assert_int_equal(CALL(SPAWN, 0, 0), -1);
    assert_int_equal(CALL(EDIT, (int64_t) "notes"), -1);
    assert_int_equal(CALL(SHELL, (int64_t) "ls"), -3);
    assert_int_equal(CALL(SHELL, (int64_t) "ls\nls"), -1);
    assert_contains(rig->log.data, "edit \"notes\"");
    assert_int_equal(CALL(WAIT, 3, 0), -1000);
    assert_int_equal(CALL(WAIT, 0, 0), -1001);
    assert_int_equal(CALL(WAIT, 8, 0), -1001);
    assert_int_equal(CALL(WAIT, -5, 0), -1001);
    assert_int_equal(CALL(KILL, 3), -1);
}

TEST(info_counts_what_the_scenario_and_the_program_have_done)
{
    Rig *rig = rig_start("frames 9\nclock 250\nat frame 0 key a tap\nat frame 0 mouse 1 1");
    rig_add_file(rig, "art/a", "12345", 5);
    rig_add_file(rig, "b", "123", 3);
    int64_t address = CALL(ALLOC, 1000), *view = (int64_t *)address;
    assert_int_equal(CALL(INFO, 0, address, 135), 128);
    const int64_t wanted[][2] = {{0, 250},   {1, 100},  {6, 8},  {7, 8388608},
                                 {8, 2},     {9, 2},    {10, 1}, {11, 0},
                                 {12, 1024}, {13, 768}, {14, 8}, {15, 1767225602}};
    for (size_t i = 0; i < GN_COUNT(wanted); i++)
        assert_int_equal(view[wanted[i][0]], wanted[i][1]);
    assert_true(view[3] > 0 && view[3] < view[2] && view[5] < view[4]);
    CALL(WRITEFILE, (int64_t) "b", address, 100);
    assert_int_equal(CALL(INFO, 0, address, 1000), 136);
    assert_int_equal(view[6], 105);

    CALL(PRESENT, address);
    assert_int_equal(CALL(INFO, 1, address, 191), 96);
    assert_int_equal(CALL(INFO, 1, address, 1000), 8 * 96);
    assert_memory_equal(view, ((int64_t[]){1, 0, 1000, 0, 1, 3}), 48);
    assert_string_equal((char *)(view + 6), "game.elf");
    assert_memory_equal(view + 12, ((int64_t[]){0, 0, 0, -1}), 32);

    assert_int_equal(CALL(INFO, 2, address, 128), 128);
    assert_memory_equal(view + 11, ((int64_t[]){32, 1, 16384, 1, 0}), 40);
}

TEST(info_needs_a_large_enough_buffer_in_the_mapped_heap)
{
    rig_start("frames 9");
    int64_t heap = CALL(ALLOC, 8), stack[32];
    assert_int_equal(CALL(INFO, 0, heap, 4096), 136);
    assert_int_equal(CALL(INFO, 0, heap, 4097), -1);
    assert_int_equal(CALL(INFO, 0, (int64_t)stack, sizeof stack), -1);
    assert_int_equal(CALL(INFO, 0, heap, 127), -1);
    assert_int_equal(CALL(INFO, 2, heap, 127), -1);
    assert_int_equal(CALL(INFO, 1, heap, 95), 0);
    assert_int_equal(CALL(INFO, 1, heap, 0), -1);
    assert_int_equal(CALL(INFO, 3, heap, 4096), -1);
}

TEST(moonshot_0_2_has_none_of_these_calls)
{
    Rig *rig = rig_start("frames 9\nsystem 0.2");
    const int64_t numbers[] = {19, 20, 21, 22, 28, 29, 30, 34, 35, 38};
    for (size_t i = 0; i < GN_COUNT(numbers); i++)
        assert_int_equal(gn_syscall(numbers[i], (int64_t) "/", 0, 0, 0, 0), -1);
    assert_int_equal(rig->machine.missing_call_count, GN_COUNT(numbers));
}

TEST(a_hidden_window_takes_no_drawing_and_comes_back_wiped_and_nudged)
{
    Rig *rig = rig_start("window 2 2\nframes 9\nat frame 1 hide\nat tick 5 show");
    const uint32_t pixels[] = {1, 2, 3, 4}, others[] = {5, 6, 7, 8};
    CALL(PRESENT, (int64_t)pixels);
    assert_int_equal(CALL(PRESENT, (int64_t)others), 0);
    assert_int_equal(rig->machine.now, 1);
    assert_int_equal(CALL(FILL, 0, 0, 2, 2, 9), 0);
    assert_int_equal(CALL(BLIT, (int64_t)others, 0, 0, -2, 2), 0);
    assert_int_equal(CALL(WIN_INFO, 0), 2 * 65536 + 2);
    assert_memory_equal(rig_window(rig).pixels, pixels, sizeof pixels);
    CALL(SLEEP, 4);
    assert_int_equal(rig->frames.count, 1);

    assert_int_equal(CALL(WIN_INFO, 0), 2 * 65536 + 1);
    CALL(PRESENT, (int64_t)others);
    const uint32_t nudged[] = {5, 6, GN_WINDOW_COLOR, GN_WINDOW_COLOR};
    assert_memory_equal(rig_window(rig).pixels, nudged, sizeof nudged);
    assert_int_equal(rig->frames.count, 2);
    assert_int_equal(CALL(WIN_INFO, 0), 2 * 65536 + 2);
}

TEST(hiding_interrupts_what_is_half_drawn)
{
    Rig *rig = rig_start("window 2 2\nframes 9\nat frame 0 before fill 2 hide");
    CALL(FILL, 0, 0, 1, 1, 9), CALL(FILL, 1, 1, 1, 1, 9), CALL(SLEEP, 1);
    assert_int_equal(rig->frames.count, 1);
    assert_int_equal(rig->frames.items[0].part, 1);
}

TEST(a_hidden_program_stalls_only_if_nothing_can_show_it)
{
    Rig *rig = rig_start("frames 9\nat frame 0 hide\nat tick 7000 show");
    for (int i = 0; i < 7100; i++) CALL(SLEEP, 1);
    assert_int_equal(rig->machine.end, GN_END_NONE);

    rig = rig_start("frames 9\nat frame 0 hide\nat frame 1 show");
    for (int i = 0; i < 7100; i++) CALL(SLEEP, 1);
    assert_int_equal(rig->machine.end, GN_END_STALL);
    assert_contains(rig->machine.why.message, "stays hidden needs `ticks` and `at tick`");
}
