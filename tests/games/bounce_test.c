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
