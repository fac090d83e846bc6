/* The measure of tearing that the games pass does catch a game that draws straight to the window.
 */
#include "tests/games/play.h"
#include "tests/support/test.h"

TEST(erase_then_draw_tears_under_a_gap)
{
    const Play *played = play(9, "window 64 32\nat frame 5 before fill 2 gap 3");
    assert_int_equal(played->partial_frames, 1);
    assert_int_equal(played->torn_pixels, 15 * 16); /* Where the square both was and will be. */
}
