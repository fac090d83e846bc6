/* swarm's rules. Its scenarios pin the pictures; these say that they show what they claim. */
#include "games/swarm/swarm.h"
#include "tests/games/play.h"
#include "tests/support/test.h"

TEST(the_winning_scenario_lights_every_lantern_in_a_window_of_any_size)
{
    const Play *played = play(1400, "window 40 30\n%s", play_events_of("scenarios/swarm/win.scn"));
    assert_int_equal(play_value(played, "lit"), LANTERNS);
    assert_int_equal(play_value(played, "outcome"), WON);
}

TEST(timed_spawns_fill_the_pool_and_a_firefly_that_stays_put_loses)
{
    const Play *played = play(590, "window 40 30");
    assert_int_equal(play_value(played, "entities"), POOL_CAPACITY);
    assert_int_equal(play_value(played, "outcome"), LOST);
}

TEST(a_firefly_that_has_lost_cannot_flash)
{
    const Play *played = play(630, "window 40 30\nat frame 595 key space tap");
    assert_int_equal(play_value(played, "entities"), POOL_CAPACITY);
}
