/* Keys and the mouse, as the simulated machine delivers them. Each tick is a frame here. */
#include "gnista/input.h"
#include "gnista/system.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

/* Runs some frames, and checks a word for each: H, P and R for held, pressed and released. */
static void assert_key_reads(const char *scenario, const char *expected)
{
    Rig *rig = rig_start(scenario);
    GnInput input = {0};
    while (rig->log.size < strlen(expected)) {
        gn_input_poll(&input);
        gn_buffer_format(&rig->log, "%s%s%s.", gn_key_held(&input, GN_KEY_Z) ? "H" : "",
                         gn_key_pressed(&input, GN_KEY_Z) ? "P" : "",
                         gn_key_released(&input, GN_KEY_Z) ? "R" : "");
        gn_system_sleep(1);
    }
    assert_string_equal(rig->log.data, expected);
}

TEST(auto_repeat_is_no_new_press)
{
    assert_key_reads("ticks 9\nat tick 1 key z down\nat tick 2 key z down\nat tick 4 key z up",
                     ".HP.H.H.R..");
}

TEST(a_tap_within_one_frame_is_held_pressed_and_released)
{
    assert_key_reads("ticks 9\nat tick 1 key z tap\nat tick 2 key x tap", ".HPR..");
}

TEST(a_release_with_no_press_is_nothing)
{
    assert_key_reads("ticks 9\nat tick 1 key z up\nat tick 2 key z down", "..HP.H.");
}

TEST(a_release_and_a_new_press_in_one_frame_leave_the_key_down)
{
    assert_key_reads("ticks 9\nat tick 0 key z down\nat tick 1 key z up\nat tick 1 key z down",
                     "HP.HPR.H.");
}

TEST(alt_lets_go_of_the_keys_only_in_a_game_that_asks_for_it)
{
    const char *scenario = "ticks 9\nat tick 0 key z down\nat tick 1 key alt down\n"
                           "at tick 2 key z down\nat tick 3 key alt down";
    assert_key_reads(scenario, "HP.H.H.H.");
    rig_start(scenario);
    GnInput input = {.releases_on_alt = true};
    for (int tick = 0; tick < 4; tick++, gn_system_sleep(1)) {
        gn_input_poll(&input);
        assert_int_equal(gn_key_held(&input, GN_KEY_Z), tick % 2 == 0);
        assert_int_equal(gn_key_released(&input, GN_KEY_Z), tick % 2 == 1);
        assert_int_equal(gn_key_held(&input, GN_KEY_ALT), tick > 0);
    }
}

TEST(the_axes_take_arrows_and_wasd_and_opposites_cancel)
{
    rig_start("ticks 9\nat tick 0 key a down\nat tick 0 key down down\nat tick 0 key s down\n"
              "at tick 1 key right down\nat tick 1 key w down");
    GnInput input = {0};
    gn_input_poll(&input);
    assert_true(gn_input_axis_x(&input) == -1 && gn_input_axis_y(&input) == 1);
    gn_system_sleep(1);
    gn_input_poll(&input);
    assert_true(gn_input_axis_x(&input) == 0 && gn_input_axis_y(&input) == 0);
    assert_false(gn_key_held(&input, (GnKey)GN_KEY_LIMIT));
}

TEST(the_mouse_has_a_place_buttons_with_edges_and_a_wheel)
{
    rig_start("ticks 9\nat tick 0 mouse 300 700 left\nat tick 1 mouse 3 4 left middle\n"
              "at tick 1 wheel -1\nat tick 2 mouse out");
    static const GnMouse expected[] = {
        {true, 300, 700, 1, 1, 0, 0}, {true, 3, 4, 5, 4, 0, -1}, {false, 3, 4, 0, 0, 5, 0}};
    GnInput input = {0};
    for (size_t i = 0; i < GN_COUNT(expected); i++) {
        gn_input_poll_mouse(&input);
        assert_int_equal(input.mouse.inside, expected[i].inside);
        assert_memory_equal(&input.mouse.x, &expected[i].x, sizeof(GnMouse) - offsetof(GnMouse, x));
        gn_system_sleep(1);
    }
}

TEST(a_release_without_a_mouse_is_asked_only_once)
{
    Rig *rig = rig_start("system 0.2\nticks 9");
    GnInput input = {0};
    for (int i = 0; i < 5; i++) gn_input_poll_mouse(&input);
    const int64_t *calls = rig->machine.call_counts;
    assert_int_equal(calls[GN_CALL_GLYPH] + calls[GN_CALL_MOUSE_POLL] + calls[GN_CALL_WHEEL], 1);
    assert_true(!input.mouse.inside && input.mouse.wheel == 0);
}
