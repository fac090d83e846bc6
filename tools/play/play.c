/* `gnista play`. The machine runs as in any replay, but step by step. At each step it is held until
 * real time has caught up, and the window's input then becomes events. What fires goes on a tape,
 * which is both the recording and the way back to the present frame after a reload. */
#include "tools/play/play.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>

#include "capture/golden/manifest.h"
#include "support/interrupt.h"
#include "support/path.h"
#include "support/process.h"
#include "tools/play/display.h"
#include "tools/play/inbox.h"
#include "tools/play/keeper.h"
#include "tools/play/pacer.h"
#include "tools/play/recording.h"
#include "tools/play/version.h"

/* A game that is late by less than this catches up. More is a stall, and becomes a gap. */
#define STALL_TICKS 10
#define NAP_SECONDS 0.05

/* With --watch, a changed game is restarted and replayed, unseen, up to the present. */
typedef struct Reloader {
    GnVersion version, next; /* `next` is open from a good reload until the restart. */
    GnWatcher watcher;
    bool restarting, catching_up;
    GnMoment present; /* It has caught up once it passes either of these. */
} Reloader;

typedef struct Window {
    GnDisplay display;
    GnImage picture;     /* The latest frame. */
    GnSize real_size;    /* On the desktop. */
    GnSize ordered_size; /* The last that the user's resizing gave the machine. */
    bool changed, fit;   /* What the display has yet to be told. */
    GnError notice;
} Window;

typedef struct Play {
    const GnPlayOptions *options;
    const GnScenario *scenario;
    GnPacer pacer;
    Reloader reloader;
    GnRecording recording;
    GnKeeper keeper;
    Window window;
    GnInbox inbox;
    bool live;        /* The user steers, and not the scenario. */
    bool taking_over; /* The scenario's events have yet to be cancelled. */
    bool at_end;      /* Of the scenario, or of the program. */
    bool closing;
} Play;

static bool is_same_size(GnSize a, GnSize b)
{
    return a.width == b.width && a.height == b.height;
}

/* Says what has happened, and where. */
GN_PRINTF(2, 3) static void tell(Play *play, const char *format, ...)
{
    char text[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    GnMoment moment = play->recording.tape.moment;
    fprintf(stderr, "frame %" PRId64 ", tick %" PRId64 ": %s\n",
            moment.frames - (moment.frames > 0), moment.elapsed, text);
    play->window.changed = true;
}

static void show_error(Play *play, const GnError *err)
{
    gn_complain(err);
    play->window.notice = *err;
    play->window.changed = true;
}

static const char *state_name(const Play *play)
{
    if (play->at_end) return "ended";
    if (play->pacer.pace == GN_PACE_PAUSED) return "paused";
    if (play->pacer.pace == GN_PACE_FAST) return "fast";
    if (!play->live) return "replaying";
    return play->options->record ? "recording" : "playing";
}

static void show(Play *play)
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

static void mark(Play *play)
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

static void take_input(Play *play, GnAction action)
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

static void take_over(Play *play)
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

/* `running` is false once the program has ended, when there is nothing left to steer. */
static void hear(Play *play, const GnWindowNews *news, bool running)
{
    if (news->kind == GN_WINDOW_FAILED) fprintf(stderr, "%s\n", news->text);
    if (news->kind == GN_WINDOW_FAILED || news->kind == GN_WINDOW_CLOSE) play->closing = true;
    if (news->kind == GN_WINDOW_INPUT) take_input(play, news->action);
    if (news->kind == GN_WINDOW_MARK) mark(play);
    if (news->kind == GN_WINDOW_TAKE_OVER && !play->live && running) take_over(play);
    if (play->at_end || news->kind < GN_WINDOW_PAUSE || news->kind > GN_WINDOW_FAST) return;

    play->pacer.anchored = false;
    GnPace old = play->pacer.pace;
    if (news->kind == GN_WINDOW_PAUSE)
        play->pacer.pace = old > GN_PACE_FAST ? GN_PACE_NORMAL : GN_PACE_PAUSING;
    if (news->kind == GN_WINDOW_STEP) play->pacer.pace = GN_PACE_STEPPING;
    if (news->kind == GN_WINDOW_FAST)
        play->pacer.pace = old == GN_PACE_FAST ? GN_PACE_NORMAL : GN_PACE_FAST;
    if (play->pacer.pace <= GN_PACE_FAST) tell(play, "%s", state_name(play));
}

static void reload(Play *play)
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
    show_error(play, &err);
    tell(play, "not reloaded: the last good version stays");
}

/* Serves the window for at most that long. Returns whether it had something to say. */
static bool attend(Play *play, double seconds, bool running)
{
    GnWindowNews news;
    show(play);
    bool heard = gn_display_listen(&play->window.display, seconds, &news);
    if (heard) hear(play, &news, running);
    if (!play->closing && gn_watcher_poll(&play->reloader.watcher)) reload(play);
    gn_keeper_poll(&play->keeper);
    play->closing |= gn_interrupted();
    return heard;
}

static bool takes_input(const Play *play, const GnStep *step)
{
    return step->kind == GN_STEP_FRAME ||
           (step->kind == GN_STEP_ADVANCE && gn_tape_is_idle(&play->recording.tape));
}

static void pause_here(Play *play)
{
    play->pacer.pace = GN_PACE_PAUSED;
    tell(play, "paused");
}

/* Holds the run until the step is due. Returns by how many ticks it is then late. */
static int64_t hold(Play *play, const GnStep *step)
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
        heard = attend(play, left < NAP_SECONDS ? left : NAP_SECONDS, true);
    }
    return 0;
}

static void order(Play *play, const GnStep *step, GnAction action, GnStepOrders *orders)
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

static void give_orders(Play *play, const GnStep *step, int64_t late, GnStepOrders *orders)
{
    orders->stop = play->closing || play->reloader.restarting;
    orders->cancel = play->taking_over;
    play->taking_over = false;
    bool stalled = late >= STALL_TICKS, is_real = play->live && play->pacer.pace != GN_PACE_FAST;
    if (stalled && !is_real) play->pacer.anchored = false;
    if (orders->stop || !play->live || !takes_input(play, step)) return;

    if (stalled && is_real) order(play, step, (GnAction){GN_ACTION_GAP, .amount = late}, orders);
    GnAction actions[GN_STEP_EVENT_LIMIT - 1];
    size_t count = gn_inbox_take(&play->inbox, actions, GN_COUNT(actions));
    for (size_t i = 0; i < count; i++) order(play, step, actions[i], orders);
}

static bool has_passed(GnMoment moment, int64_t frames, int64_t elapsed)
{
    return (frames > 0 && moment.frames >= frames) || (elapsed > 0 && moment.elapsed >= elapsed);
}

static void see_frame(Play *play, const GnFrame *frame)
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
    Play *play = user;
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
    give_orders(play, step, hold(play, step), orders);
}

static void see_event(void *user, const GnEvent *event, GnMoment moment)
{
    Play *play = user;
    gn_tape_add(&play->recording.tape, event, moment);
    if (!play->live) gn_inbox_overhear(&play->inbox, &event->action);
}

static void see_sound(void *user, const GnCardBlock *block)
{
    const Play *play = user;
    if (play->pacer.pace == GN_PACE_NORMAL && !play->reloader.catching_up && !play->options->muted)
        gn_display_play(&play->window.display, block);
}

static void see_saved(void *user, const char *path, const GnBytes *contents)
{
    gn_keeper_hear(&((Play *)user)->keeper, path, contents);
}

/* Starts a new tape, and returns the plan to run with. */
static GnPlan rewind_tape(Play *play)
{
    /* The new version may draw less often, or never, so frames alone cannot be waited for. */
    GnMoment now = play->recording.tape.moment;
    bool by_ticks = gn_tape_is_idle(&play->recording.tape) || now.frames == 0;
    play->reloader.present = by_ticks ? (GnMoment){0, now.elapsed + (now.elapsed == 0)}
                                      : (GnMoment){now.frames, 2 * now.elapsed + GN_STALL_ADVANCES};
    play->reloader.catching_up = play->reloader.restarting;
    play->window.ordered_size = (GnSize){0, 0};
    play->reloader.restarting = play->at_end = play->pacer.anchored = false;
    return gn_recording_rewind(&play->recording, play->live);
}

/* Runs the present version until it is stopped or ends. `*ended_at` is -1 unless it ends. */
static GnStatus run_version(Play *play, int64_t *ended_at)
{
    GnPlan plan = rewind_tape(play);
    GnRunSpec spec = gn_run_replanned(&play->reloader.version.game.spec, &plan);
    if (play->options->manifest) fputs(GN_MANIFEST_HEADER, stdout);
    GnRunResult result =
        gn_stepper_run(&spec, &(GnStepper){play, see_step, see_event, see_sound,
                                           play->window.picture.pixels, see_saved});

    play->closing |= gn_interrupted();
    bool stopped = play->closing || play->reloader.restarting;
    bool failed =
        !stopped && (result.status == GN_STATUS_BAD_INPUT || gn_ending_is_fault(&result.ending));
    *ended_at = stopped ? -1 : result.tick - plan.settings.first_tick;
    if (failed) show_error(play, &result.why);
    GnStatus status = failed ? result.status : GN_STATUS_OK;
    gn_run_result_free(&result);
    gn_plan_free(&plan);
    return status;
}

static GnStatus run_versions(Play *play, int64_t *ended_at)
{
    for (;;) {
        GnStatus status = run_version(play, ended_at);
        /* The last picture stays up for whoever is watching a scenario, or mending the game. */
        bool lingers = play->options->watch ? !play->live || status != GN_STATUS_OK
                                            : !play->live && status != GN_STATUS_BAD_INPUT;
        if (*ended_at >= 0 && lingers) {
            play->at_end = true;
            tell(play, "the program has ended");
            while (!play->closing && !play->reloader.restarting) attend(play, NAP_SECONDS, false);
        }
        if (!play->reloader.restarting || play->closing) return status;
        gn_version_close(&play->reloader.version);
        play->reloader.version = play->reloader.next;
        play->reloader.next = (GnVersion){0};
        play->window.notice.message[0] = '\0';
    }
}

static GnStatus save(Play *play, int64_t ended_at)
{
    GnRecording *recording = &play->recording;
    const GnTape *tape = play->reloader.catching_up && ended_at < 0 ? &play->recording.old_tape
                                                                    : &play->recording.tape;
    if (play->live ? tape->moment.frames == 0 && ended_at < 0 : !play->recording.has_marked) {
        fprintf(stderr, "nothing was recorded, so %s is left as it was\n", recording->path);
        return GN_STATUS_OK;
    }
    if (!play->live)
        gn_plan_sort(&recording->plan);
    else if (ended_at >= 0)
        gn_tape_cut_after_end(tape, ended_at, &recording->plan);
    else
        gn_tape_cut(tape, &recording->plan);

    GnError err;
    if (!gn_recording_save(recording, &err)) return gn_complain(&err);
    fprintf(stderr, "recorded %s\n", recording->path);
    return GN_STATUS_OK;
}

static GnStatus play_in_window(Play *play)
{
    const GnSettings *settings = &play->scenario->plan.settings;
    GnError err;
    if (!gn_display_open(&play->window.display, settings, &err)) return gn_complain(&err);
    play->window.real_size = settings->window;
    play->window.picture = (GnImage){settings->window.width, settings->window.height,
                                     gn_memory_shared(play->window.display.bytes)};
    for (size_t i = 0; i < gn_image_area(play->window.picture); i++)
        play->window.picture.pixels[i] = GN_WINDOW_COLOR;
    play->window.changed = true;
    fprintf(stderr, "F5 pause, F6 step, F7 fast, %sF9 mark\n", play->live ? "" : "F8 take over, ");

    int64_t ended_at;
    GnStatus status = run_versions(play, &ended_at);
    bool started = status != GN_STATUS_BAD_INPUT || play->recording.tape.moment.frames > 0;
    if (play->recording.path && started) status = gn_status_worst(status, save(play, ended_at));
    munmap(play->window.picture.pixels, play->window.display.bytes);
    return status;
}

/* A scenario starts from its `files`, and leaves the user's saves alone. */
static bool open_saves(Play *play, GnError *err)
{
    GnGame *game = &play->reloader.version.game;
    const char *chosen = play->options->saves;
    if (!play->live || play->options->fresh) return true;
    char *folder = chosen ? gn_heap_format("%s", chosen) : gn_keeper_home(game->path);
    if (!folder) fprintf(stderr, "warning: $HOME is not set, so saves are not kept\n");
    bool ok = !folder || gn_keeper_open(&play->keeper, folder, err);
    game->spec.saves = play->keeper.start;
    free(folder);
    return ok;
}

GnStatus gn_play(const GnPlayOptions *options, const GnScenario *scenario)
{
    Play play = {options,
                 scenario,
                 .recording = gn_recording_make(scenario),
                 .live = options->live,
                 .pacer.pace = options->paused ? GN_PACE_STEPPING : GN_PACE_NORMAL,
                 .window.display.socket = -1};
    const GnGame *game = &play.reloader.version.game;
    GnError err;
    gn_interrupt_defer();
    bool ready =
        gn_version_open(&options->game, scenario, options->watch, &play.reloader.version, &err) &&
        open_saves(&play, &err) &&
        (!options->record ||
         gn_recording_set_file(&play.recording, options->record, &options->game, game, &err));
    if (ready && options->watch) play.reloader.watcher = gn_watcher_make(game);
    GnStatus status = ready ? play_in_window(&play) : gn_complain(&err);

    if (!gn_keeper_close(&play.keeper)) status = gn_status_worst(status, GN_STATUS_BAD_INPUT);
    gn_display_close(&play.window.display);
    gn_recording_free(&play.recording);
    gn_strings_free(&play.reloader.watcher.paths);
    free(play.inbox.actions.items);
    gn_version_close(&play.reloader.next);
    gn_version_close(&play.reloader.version);
    return status;
}
