/* The player's tape and inbox. The tape is judged by replay: a random program gets random input at
 * each step, and the scenario that is cut from the tape must give the same frames. */
#include "tests/support/test.h"

#include "ports/inbox.h"
#include "tests/support/rig.h"
#include "tools/play/tape.h"

#define SEEDS 300
#define EVENT_LIMIT 256

typedef struct Recorder {
    Rig *rig;
    GnTape tape;
    uint64_t seed;
    int64_t steps_left;
    size_t frames_shown, event_count;
    GnEvent events[EVENT_LIMIT];
} Recorder;

static int64_t call(GnCall number, int64_t argument)
{
    return gn_syscall(number, argument, 0, 0, 0, 0);
}

/* All that it learns goes into its colour. It exits after that many turns. */
static void run_program(const Rig *rig, uint64_t seed, int64_t turns)
{
    uint32_t color = 1, pixels[64];
    while (!rig->machine.end && turns-- > 0) {
        switch (test_random(&seed, 0, 6)) {
        case 0: color = color * 31 + (uint32_t)call(GN_CALL_KEY_POLL, 0); break;
        case 1: color = color * 31 + (uint32_t)call(GN_CALL_TICKS, 0); break;
        case 2: color = color * 31 + (uint32_t)call(GN_CALL_WIN_INFO, 0); break;
        case 3: gn_syscall(GN_CALL_FILL, 0, 0, 2, 2, color); break;
        case 4:
            for (size_t i = 0; i < GN_COUNT(pixels); i++) pixels[i] = color;
            call(GN_CALL_PRESENT, (int64_t)pixels);
            break;
        default: call(GN_CALL_SLEEP, test_random(&seed, 1, 6)); break;
        }
    }
    call(GN_CALL_EXIT, 0);
}

static GnMoment moment_of(const GnMachine *machine)
{
    return (GnMoment){machine->frame_count, machine->now - machine->settings.first_tick};
}

static void take_step(Recorder *recorder, GnStepKind kind, int64_t ticks)
{
    static const GnActionKind kinds[] = {GN_ACTION_KEY_TAP, GN_ACTION_GAP, GN_ACTION_RESIZE};
    GnMachine *machine = &recorder->rig->machine;
    GnTape *tape = &recorder->tape;
    GnMoment now = moment_of(machine);
    if (recorder->steps_left == 0) return;
    gn_tape_step(tape, &(GnStep){kind, now, ticks, machine->size});
    recorder->frames_shown = (size_t)now.frames;
    if (now.frames > 0 && !gn_tape_latest_mark(tape) && test_random(&recorder->seed, 0, 5) == 0)
        gn_tape_mark(tape, &(GnPlan){0});
    if (--recorder->steps_left == 0 || (kind == GN_STEP_ADVANCE && !gn_tape_is_idle(tape))) return;
    while (recorder->event_count < EVENT_LIMIT && test_random(&recorder->seed, 0, 1)) {
        int32_t number = (int32_t)test_random(&recorder->seed, 1, 8);
        GnEvent *event = &recorder->events[recorder->event_count++];
        *event = (GnEvent){
            kind == GN_STEP_FRAME ? GN_AT_FRAME : GN_AT_TICK,
            kind == GN_STEP_FRAME ? now.frames : now.elapsed,
            .line = (int32_t)recorder->event_count,
            .action = {kinds[test_random(&recorder->seed, 0, 2)], number, number, number, ""}};
        gn_machine_schedule(machine, event);
    }
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    assert_int_equal(frame->part, 0);
    take_step(user, GN_STEP_FRAME, 0);
}

static void see_advance(void *user, int64_t ticks, bool is_gap)
{
    if (!is_gap) take_step(user, GN_STEP_ADVANCE, ticks);
}

static void see_event(void *user, const GnEvent *event)
{
    Recorder *recorder = user;
    if (recorder->steps_left > 0)
        gn_tape_add(&recorder->tape, event, moment_of(&recorder->rig->machine));
}

/* The first frames of a run, as text, without their marks. */
static char *describe(const GnManifest *frames, size_t count)
{
    GnBuffer text = {0};
    gn_buffer_format(&text, "%zu frames\n", count);
    for (size_t i = 0; i < count; i++) {
        GnFrame frame = frames->items[i];
        frame.mark[0] = '\0';
        gn_buffer_format(&text, "%s", gn_frame_line(&frame).text);
    }
    return text.data;
}

TEST(a_tape_replays_exactly_wherever_it_is_cut)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Recorder recorder = {rig_start("window 8 8\nclock 40\nticks 99999"), .seed = seed * 7};
        int64_t turns = test_random(&recorder.seed, 1, 120);
        recorder.steps_left = test_random(&recorder.seed, 1, 60);
        GnObserver observer = {&recorder, .fired = see_event, .advanced = see_advance,
                               .captured = see_frame};
        gn_machine_observe(&recorder.rig->machine, &observer);
        run_program(recorder.rig, seed, turns);
        char *shown = describe(&recorder.rig->frames, recorder.frames_shown);

        GnPlan cut = {.settings = recorder.rig->machine.settings};
        bool exited = recorder.steps_left > 0;
        if (exited)
            gn_tape_cut_after_end(&recorder.tape, moment_of(&recorder.rig->machine).elapsed, &cut);
        else
            gn_tape_cut(&recorder.tape, &cut);
        GnBuffer text = {0};
        gn_scenario_format(&(GnScenario){.traits = &gn_traits_game}, &cut, &(GnScenarioPaths){0},
                           &text);
        const Rig *replay = rig_start(text.data);
        run_program(replay, seed, turns);
        char *replayed = describe(&replay->frames, replay->frames.count);
        assert_string_equal(replayed, shown);
        assert_true(!exited || replay->machine.end == GN_END_EXIT);
        assert_true(!replay->machine.by_frame.first && !replay->machine.by_tick.first &&
                    !replay->machine.mark);
        free(replayed);
        free(shown);
        gn_buffer_free(&text);
        gn_plan_free(&cut);
        gn_tape_free(&recorder.tape);
    }
}

TEST(a_game_that_has_idled_gets_a_limit_in_ticks)
{
    GnTape tape = {0};
    GnPlan cut = {0};
    gn_tape_step(&tape, &(GnStep){GN_STEP_ADVANCE, {0, 7000}, .ticks = 7000});
    gn_tape_step(&tape, &(GnStep){GN_STEP_FRAME, .moment = {1, 7000}});
    gn_tape_cut(&tape, &cut);
    assert_int_equal(cut.settings.tick_limit, 7001);
    gn_tape_cut_after_end(&tape, 7005, &cut);
    assert_int_equal(cut.settings.tick_limit, 7006);
}

static void assert_step(GnInbox *inbox, const char *expected)
{
    GnAction actions[8];
    GnBuffer text = {0};
    size_t count = gn_inbox_take(inbox, actions, GN_COUNT(actions));
    for (size_t i = 0; i < count; i++) {
        gn_action_format(&actions[i], &text);
        gn_buffer_format(&text, ";");
    }
    assert_string_equal(gn_buffer_text(&text), expected);
    gn_buffer_free(&text);
}

TEST(input_is_merged_and_no_click_is_lost)
{
    static const GnAction input[] = {
        {GN_ACTION_KEY_UP, .x = GN_KEY_B},    {GN_ACTION_KEY_DOWN, .x = GN_KEY_A},
        {GN_ACTION_KEY_DOWN, .x = GN_KEY_A},  {GN_ACTION_KEY_UP, .x = GN_KEY_A},
        {GN_ACTION_RESIZE, .x = 5, .y = 5},   {GN_ACTION_RESIZE, .x = 6, .y = 7},
        {GN_ACTION_WHEEL, .amount = 1},       {GN_ACTION_WHEEL, .amount = 2},
        {GN_ACTION_MOUSE, 1, 1, .amount = 0}, {GN_ACTION_MOUSE, 2, 2, .amount = 1},
        {GN_ACTION_MOUSE, 3, 3, .amount = 1}, {GN_ACTION_MOUSE, 4, 4, .amount = 0},
        {GN_ACTION_MOUSE, 5, 5, .amount = 0}, {GN_ACTION_MOUSE, 6, 6, .amount = 0},
    };
    GnInbox inbox = {0};
    for (size_t i = 0; i < GN_COUNT(input); i++) gn_inbox_add(&inbox, input[i]);
    assert_step(&inbox, "key a tap;resize 6 7;wheel 3;mouse 2 2 left;");
    assert_step(&inbox, "mouse 4 4;");
    assert_step(&inbox, "mouse 6 6;");
    assert_step(&inbox, "");

    gn_inbox_overhear(&inbox, &(GnAction){GN_ACTION_KEY_DOWN, .x = GN_KEY_Q});
    gn_inbox_overhear(&inbox, &(GnAction){GN_ACTION_MOUSE, .amount = GN_MOUSE_RIGHT});
    gn_inbox_release_all(&inbox);
    assert_step(&inbox, "key q up;mouse out;");
}
