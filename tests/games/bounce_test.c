/* bounce's rules. Its scenarios pin the pictures; these say that they show what they claim. */
#include "tests/games/play.h"
#include "tests/support/test.h"

TEST(the_winning_scenario_takes_ten_gems_and_then_starts_anew)
{
    const Play *played =
        play(675, "window 512 376\n%s", play_events_of("scenarios/bounce/win.scn"));
    assert_contains(played->declared.data, "gems=10 lives=3");
    assert_int_equal(play_value(played, "gems"), 0);
}

TEST(a_drop_that_stays_put_loses_its_three_lives)
{
    assert_int_equal(play_value(play(1400, "window 512 376"), "lives"), 0);
}

TEST(a_spark_is_harmless_until_it_has_kindled)
{
    /* The shrinking window sweeps the drop and a new spark into one corner. */
    const char *swept = "window 1024 752\nat frame 5 resize 400 340";
    assert_int_equal(play_value(play(38, "%s", swept), "lives"), 3);
    assert_int_equal(play_value(play(42, "%s", swept), "lives"), 2);
}
