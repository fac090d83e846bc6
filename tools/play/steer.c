/* All of this runs in the parent, while the run's child waits at a step. Start at see_step. */
#include "tools/play/steer.h"

#include <inttypes.h>
#include <stdarg.h>

#include "capture/golden/manifest.h"
#include "support/interrupt.h"

/* A game that is late by less than this catches up. Any more becomes a gap in its clock. */
#define CATCH_UP_TICKS 10
#define NAP_SECONDS 0.05

static bool is_same_size(GnSize a, GnSize b)
{
    return a.width == b.width && a.height == b.height;
}

/* Says what has happened, and where. */
GN_PRINTF(2, 3) static void tell(GnPlay *play, const char *format, ...)
{
    char text[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    GnMoment moment = play->recording.tape.moment;
    int64_t latest_frame = moment.frames > 0 ? moment.frames - 1 : 0;
    fprintf(stderr, "frame %" PRId64 ", tick %" PRId64 ": %s\n", latest_frame, moment.elapsed,
            text);
    play->window.changed = true;
}

void gn_steer_show_error(GnPlay *play, const GnError *err)
{
    gn_complain(err);
    play->window.notice = *err;
    play->window.changed = true;
}

static const char *state_name(const GnPlay *play)
{
    if (play->at_end) return "ended";
    if (play->pacer.pace == GN_PACE_PAUSED) return "paused";
    if (play->pacer.pace == GN_PACE_FAST) return "fast";
    if (!play->live) return "replaying";
    return play->options->record ? "recording" : "playing";
}

static void show(GnPlay *play)
{
    if (!play->window.changed || !play->window.display.ready) return;
    const GnVersion *version = &play->reloader.version;
    char frame[48] = "", title[GN_WINDOW_TEXT_CAPACITY];
    if ((play->pacer.pace == GN_PACE_PAUSED || play->at_end) &&
        play->recording.tape.moment.frames > 0)
        snprintf(frame, sizeof frame, " at frame %" PRId64, play->recording.tape.moment.frames - 1);
    snprintf(title, sizeof title, "%s%s - %.150s - gnista", state_name(play), frame,
             version->title ? version->title : play->scenario->path);

    if (play->window.fit)
        play->window.real_size = (GnSize){play->window.picture.width, play->window.picture.height};
    gn_display_show(&play->window.display, play->window.picture, play->window.fit, title,
                    play->window.notice.message);
    play->window.changed = play->window.fit = false;
}

static void mark(GnPlay *play)
{
    GnTape *tape = &play->recording.tape;
    if (!play->options->record) {
        tell(play, "a mark needs --record FILE.scn");
    } else if (tape->moment.frames > 0 && gn_tape_latest_mark(tape)) {
        tell(play, "already marked as %s", gn_tape_latest_mark(tape));
    } else if (tape->moment.frames > 0) {
        GnEvent event = gn_tape_mark(tape, &play->recording.plan);
        event.line = play->recording.next_line++;
        if (!play->live) gn_list_push(&play->recording.plan.events, event);
        play->recording.has_marked = true;
        tell(play, "marked as %s", event.action.text);
    }
}

static void take_input(GnPlay *play, GnAction action)
{
    if (action.kind == GN_ACTION_RESIZE) {
        GnSize screen = play->scenario->plan.settings.screen;
        action.x = gn_clamp(action.x, 1, screen.width);
        action.y = gn_clamp(action.y, 1, screen.height);
        play->window.real_size = (GnSize){action.x, action.y};
    }
    const GnTraits *traits = play->scenario->traits;
    bool needs_text = traits->takes_text && !traits->keys_type;
    if (play->live && (action.kind != GN_ACTION_TEXT || needs_text))
        gn_inbox_add(&play->inbox, action);
}

static void take_over(GnPlay *play)
{
    play->live = play->taking_over = true;
    gn_recording_depart(&play->recording, play->recording.tape.moment.frames);
    play->at_end = play->pacer.anchored = false;
    play->pacer.pace = GN_PACE_NORMAL;
    gn_inbox_release_all(&play->inbox);
    GnSize size = play->window.real_size;
    if (!play->window.fit &&
        !is_same_size(size, (GnSize){play->window.picture.width, play->window.picture.height}))
        gn_inbox_add(&play->inbox, (GnAction){GN_ACTION_RESIZE, .x = size.width, .y = size.height});
    tell(play, "taken over");
}

static void change_pace(GnPlay *play, GnPace pace)
{
    if (play->at_end) return;
    play->pacer.pace = pace;
    play->pacer.anchored = false;
    if (gn_pace_runs_on(pace)) tell(play, "%s", state_name(play));
}

/* `running` is false once the program has ended, when there is nothing left to steer. */
static void take_news(GnPlay *play, const GnWindowNews *news, bool running)
{
    GnPace pace = play->pacer.pace;
    switch (news->kind) {
    case GN_WINDOW_READY: break;
    case GN_WINDOW_FAILED:
        fprintf(stderr, "%s\n", news->text);
        play->closing = true;
        break;
    case GN_WINDOW_CLOSE: play->closing = true; break;
    case GN_WINDOW_INPUT: take_input(play, news->action); break;
    case GN_WINDOW_PAUSE:
        change_pace(play, gn_pace_runs_on(pace) ? GN_PACE_PAUSING : GN_PACE_NORMAL);
        break;
    case GN_WINDOW_STEP: change_pace(play, GN_PACE_STEPPING); break;
    case GN_WINDOW_FAST:
        change_pace(play, pace == GN_PACE_FAST ? GN_PACE_NORMAL : GN_PACE_FAST);
        break;
    case GN_WINDOW_TAKE_OVER:
        if (!play->live && running) take_over(play);
        break;
    case GN_WINDOW_MARK: mark(play); break;
    }
}

static void reload(GnPlay *play)
{
    GnError err;
    GnVersion *next = &play->reloader.next;
    bool opened = gn_version_open(&play->options->game, play->scenario, true, next, &err);
    next->game.spec.saves = play->keeper.start;
    play->reloader.restarting = opened && gn_version_try(next, &play->recording.tape, &err);
    play->pacer.anchored = false;
    if (play->reloader.restarting) return;
    gn_version_close(&play->reloader.next);
    if (gn_interrupted()) return;
    gn_steer_show_error(play, &err);
    tell(play, "not reloaded: the last good version stays");
}

/* Serves the window for at most that long. Returns whether it had something to say. */
static bool serve_window(GnPlay *play, double seconds, bool running)
{
    GnWindowNews news;
    show(play);
    bool heard = gn_display_listen(&play->window.display, seconds, &news);
    if (heard) take_news(play, &news, running);
    if (!play->closing && gn_watcher_poll(&play->reloader.watcher)) reload(play);
    gn_keeper_poll(&play->keeper);
    play->closing |= gn_interrupted();
    return heard;
}

static bool takes_input(const GnPlay *play, const GnStep *step)
{
    return step->kind == GN_STEP_FRAME ||
           (step->kind == GN_STEP_ADVANCE && gn_tape_is_idle(&play->recording.tape));
}

static void pause_here(GnPlay *play)
{
    play->pacer.pace = GN_PACE_PAUSED;
    tell(play, "paused");
}

/* Holds the run until the step is due. Returns by how many ticks it is then late. */
static int64_t wait_until_due(GnPlay *play, const GnStep *step)
{
    /* A frame stays for a tick at least, and input that comes meanwhile is in time for the next. */
    int64_t elapsed = step->moment.elapsed + (step->kind == GN_STEP_FRAME);
    if (play->pacer.pace == GN_PACE_STEPPING && step->kind != GN_STEP_ADVANCE) pause_here(play);
    for (bool heard = true; !play->closing && !play->reloader.restarting;) {
        if (play->pacer.pace == GN_PACE_PAUSING && takes_input(play, step)) pause_here(play);
        bool held = play->pacer.pace == GN_PACE_PAUSED || play->at_end;
        if (held) play->pacer.anchored = false;
        double left = held ? NAP_SECONDS : gn_pacer_seconds_until(&play->pacer, elapsed);
        if (left <= 0 && !heard) return (int64_t)(-left * GN_TICKS_PER_SECOND);
        heard = serve_window(play, left < NAP_SECONDS ? left : NAP_SECONDS, true);
    }
    return 0;
}

static void order(GnPlay *play, const GnStep *step, GnAction action, GnStepOrders *orders)
{
    if (action.kind == GN_ACTION_RESIZE) {
        /* The window also reports the sizes that it was told to take. */
        GnSize size = {action.x, action.y};
        if (orders->count == 0 && is_same_size(size, step->size)) return;
        play->window.ordered_size = size;
    }
    bool by_frame = step->kind == GN_STEP_FRAME;
    orders->events[orders->count++] = (GnEvent){
        by_frame ? GN_AT_FRAME : GN_AT_TICK, by_frame ? step->moment.frames : step->moment.elapsed,
        .line = play->recording.next_line++, .action = action};
}

static void give_orders(GnPlay *play, const GnStep *step, int64_t late, GnStepOrders *orders)
{
    orders->stop = play->closing || play->reloader.restarting;
    orders->cancel = play->taking_over;
    play->taking_over = false;
    bool is_far_behind = late >= CATCH_UP_TICKS,
         keeps_real_time = play->live && play->pacer.pace != GN_PACE_FAST;
    if (is_far_behind && !keeps_real_time) play->pacer.anchored = false;
    if (orders->stop || !play->live || !takes_input(play, step)) return;

    if (is_far_behind && keeps_real_time)
        order(play, step, (GnAction){GN_ACTION_GAP, .amount = late}, orders);
    GnAction actions[GN_STEP_EVENT_LIMIT - 1];
    size_t count = gn_inbox_take(&play->inbox, actions, GN_COUNT(actions));
    for (size_t i = 0; i < count; i++) order(play, step, actions[i], orders);
}

/* A limit of 0 is none. */
static bool has_passed(GnMoment moment, int64_t frames, int64_t elapsed)
{
    return (frames > 0 && moment.frames >= frames) || (elapsed > 0 && moment.elapsed >= elapsed);
}

static void see_frame(GnPlay *play, const GnFrame *frame)
{
    GnSize size = {play->window.picture.width, play->window.picture.height};
    /* A size that the user did not choose is the scenario's or the program's. */
    play->window.fit |=
        !is_same_size(frame->size, size) && !is_same_size(frame->size, play->window.ordered_size);
    play->window.picture.width = frame->size.width;
    play->window.picture.height = frame->size.height;
    play->window.changed = true;
    if (play->options->manifest) fputs(gn_frame_line(frame).text, stdout);
}

static void see_step(void *user, const GnStep *step, const GnFrame *frame, GnStepOrders *orders)
{
    GnPlay *play = user;
    const GnSettings *limits = &play->scenario->plan.settings;
    gn_tape_step(&play->recording.tape, step);
    if (step->kind != GN_STEP_ADVANCE) see_frame(play, frame);
    if (play->reloader.catching_up) {
        if (!has_passed(step->moment, play->reloader.present.frames,
                        play->reloader.present.elapsed))
            return;
        play->reloader.catching_up = false;
        tell(play, "reloaded");
    }
    if (!play->live && has_passed(step->moment, limits->frame_limit, limits->tick_limit)) {
        play->at_end = true;
        tell(play, "the scenario ends here; F8 takes over");
    }
    give_orders(play, step, wait_until_due(play, step), orders);
}

static void see_event(void *user, const GnEvent *event, GnMoment moment)
{
    GnPlay *play = user;
    gn_tape_add(&play->recording.tape, event, moment);
    if (!play->live) gn_inbox_overhear(&play->inbox, &event->action);
}

static void see_sound(void *user, const GnCardBlock *block)
{
    const GnPlay *play = user;
    if (play->pacer.pace == GN_PACE_NORMAL && !play->reloader.catching_up && !play->options->muted)
        gn_display_play(&play->window.display, block);
}

static void see_saved(void *user, const char *path, const GnBytes *contents)
{
    gn_keeper_hear(&((GnPlay *)user)->keeper, path, contents);
}

GnRunResult gn_steer_run(GnPlay *play, const GnRunSpec *spec)
{
    GnStepper stepper = {.user = play,
                         .step = see_step,
                         .fired = see_event,
                         .sound = see_sound,
                         .pixels = play->window.picture.pixels,
                         .saved = see_saved};
    return gn_stepper_run(spec, &stepper);
}

void gn_steer_linger(GnPlay *play)
{
    play->at_end = true;
    tell(play, "the program has ended");
    while (!play->closing && !play->reloader.restarting) serve_window(play, NAP_SECONDS, false);
}
