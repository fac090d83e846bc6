/* lantern's story and budgets, which accepting new goldens cannot excuse. */
#include "gnista/harness.h"
#include "stage/stage.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"
#include "tools/pack/pack.h"

#define PAK_BUDGET ((size_t)256 << 10)
#define HEAP_BUDGET ((size_t)6 << 20)

typedef struct Story {
    int64_t lit, catches;
} Story;

static void declare(void *user, const char *name, int64_t value)
{
    Story *story = user;
    if (strcmp(name, "lit") == 0) story->lit = value;
    if (strcmp(name, "catches") == 0) story->catches = value;
}

static void assertion_failed(void *user, const char *file, int32_t line, const char *condition)
{
    (void)user;
    fail_msg("%s:%d: expected %s", file, line, condition);
}

/* The ending scenario, and then the keys that leave its last screen and pick Quit on the title. */
static Rig *start_whole_game(void)
{
    GnScenario scenario;
    assert_true(gn_scenario_read("scenarios/lantern/ending.scn", &scenario, NULL));
    long long end = scenario.plan.settings.frame_limit;
    GnBuffer text = {0};
    gn_buffer_format(&text,
                     "window 256 176\nframes %lld\nat frame %lld key z tap\n"
                     "at frame %lld key up tap\nat frame %lld key z tap\n",
                     end + 30, end, end + 3, end + 6);
    for (size_t i = 0; i < scenario.plan.events.count; i++) {
        gn_event_format(&scenario.plan.events.items[i], &text);
        gn_buffer_format(&text, "\n");
    }
    Rig *rig = rig_start(text.data);
    gn_buffer_free(&text);
    gn_scenario_free(&scenario);
    return rig;
}

static void stop_if_stuck(void *user, const GnFrame *frame, bool hashed)
{
    (void)frame, (void)hashed;
    const Rig *rig = user;
    if (rig->machine.frame_count + 2 > rig->scenario.plan.settings.frame_limit)
        fail_msg("the game did not end");
}

TEST(the_game_is_finished_within_its_budgets)
{
    GnBuffer pak = {0};
    GnError err;
    GnStrings warnings = {0};
    if (!gn_pack_folder("games/lantern", &pak, &warnings, &err)) fail_msg("%s", err.message);
    assert_int_equal(warnings.count, 0);
    assert_in_range(pak.size, 1, PAK_BUDGET);
    Rig *rig = start_whole_game();
    rig_add_file(rig, GN_STAGE_PAK_NAME, pak.data, pak.size);
    GnObserver observer = {.user = rig, .captured = stop_if_stuck};
    gn_machine_observe(&rig->machine, &observer);
    Story story = {0};
    gn_attach(&(GnHarness){sizeof(GnHarness), true, .user = &story, .declare = declare,
                           .assertion_failed = assertion_failed});
    assert_int_equal(gn_stage_play(), 0);
    assert_int_equal(story.lit, 3);
    assert_int_equal(story.catches, 1);
    assert_in_range(rig->machine.heap.mark, 1024 * 768 * 4, HEAP_BUDGET);
    gn_buffer_free(&pak);
}
