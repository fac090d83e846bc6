/* What must hold for every example game. Each game's suite links this in. */
#include "tests/games/play.h"
#include "tests/support/test.h"

#define MOVING "window 512 376\nat frame 2 key right down\nat frame 2 key up down\n"

TEST(a_gap_leaves_the_positions_in_each_frame_unchanged_while_animation_moves_on)
{
    enum { FRAMES = 60, GAP_FRAME = 20 };
    int64_t first_x = play_value(play(1, MOVING), "x");
    const Play *played = play(FRAMES, MOVING);
    assert_true(play_value(played, "x") > first_x);
    char *calm = strdup(played->declared.data);
    GnFrame calm_frames[FRAMES];
    memcpy(calm_frames, played->rig->frames.items, sizeof calm_frames);

    played = play(FRAMES, MOVING "at frame %d gap 1013\nat frame 30 load 4", GAP_FRAME);
    assert_string_equal(played->declared.data, calm);
    int changed = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        changed += played->rig->frames.items[i].hash != calm_frames[i].hash;
        if (i < GAP_FRAME) assert_int_equal(changed, 0);
    }
    assert_true(changed > 10);
    free(calm);
}

TEST(nothing_is_drawn_straight_to_the_window_and_only_the_general_calls_are_needed)
{
    const int64_t *counts = play(60, MOVING)->rig->machine.call_counts;
    assert_int_equal(counts[GN_CALL_FILL], 0);
    assert_true((counts[GN_CALL_BLIT] > 0) != (counts[GN_CALL_PRESENT] > 0));
    for (int call = GN_CALL_WIN_MAX + 1; call < GN_CALL_LIMIT; call++)
        assert_true(counts[call] == 0 || call == GN_CALL_SLEEP || call == GN_CALL_SOUND);
    assert_int_equal(counts[GN_CALL_SOUND], 1); /* It finds no card, and asks no more. */
}

TEST(the_frame_after_a_resize_fills_a_window_of_any_size_and_takes_no_memory)
{
    static const GnSize sizes[] = {{1, 1}, {1, 760}, {1024, 1}, {7, 9}, {399, 341}, {1024, 760}};
    for (size_t i = 0; i < 2 * GN_COUNT(sizes); i++) {
        GnSize size = sizes[i / 2];
        const Play *played = play(6, MOVING "system %s\nat frame 4 before key_poll resize %d %d\n",
                                  i % 2 ? "0.2" : "0.7", size.width, size.height);
        GnImage window = rig_window(played->rig);
        size_t stale = 0;
        for (size_t at = 0; at < gn_image_area(window); at++)
            stale += window.pixels[at] == GN_WINDOW_COLOR;
        assert_int_equal(stale, 0);
        assert_int_equal(played->rig->machine.call_counts[GN_CALL_ALLOC], 1);
    }
}
