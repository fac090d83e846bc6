/* The machine runs as in any replay, on a tether. At each step the player holds it until real time
 * has caught up, then turns the window's input into events. What fires goes on a tape, which is
 * both the recording and the way back to the present frame after a reload. */
#include "tools/play/player.h"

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
#include "tools/play/recording.h"
#include "tools/play/version.h"

/* A game that is late by less than this catches up. More is a stall, and becomes a gap. */
#define STALL_TICKS 10
#define FAST_SPEED 8
#define NAP_SECONDS 0.05

typedef enum Pace {
    PACE_NORMAL,
    PACE_FAST,
    PACE_PAUSING,  /* Until the next step that takes input, so that input in a pause is not late. */
    PACE_STEPPING, /* Until the next frame. */
    PACE_PAUSED
} Pace;

typedef struct Player {
    const GnPlayOptions *options;
    GnScenario *scenario;
    GnVersion version, next; /* `next` is open from a good reload until the restart. */
    GnWatcher watcher;
    GnTape tape;
    GnTape old_tape; /* From before a restart, until the new one has caught up. */
    GnInbox inbox;
    int32_t next_line;

    Pace pace;
    bool live;
    bool at_end; /* Of the scenario, or of the program. */
    bool taking_over, has_marked;
    bool closing, restarting;

    /* Real time runs from the anchor, at which that many ticks had elapsed. */
    bool anchored;
    double anchor_seconds;
    int64_t anchor_elapsed;

    /* After a restart, the run is unseen until it passes either of these. */
    bool catching_up;
    GnMoment present;

    GnDisplay display;
    GnImage picture;     /* The latest frame. */
    GnSize real_size;    /* The real window's. */
    GnSize ordered_size; /* The last that the user's resizing gave the machine. */
    bool changed, fit;   /* What the window has yet to be told. */
    GnError notice;
} Player;

static bool is_same_size(GnSize a, GnSize b)
{
    return a.width == b.width && a.height == b.height;
}

/* Says what has happened, and where. */
GN_PRINTF(2, 3) static void tell(Player *player, const char *format, ...)
{
    char text[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    GnMoment moment = player->tape.moment;
    fprintf(stderr, "frame %" PRId64 ", tick %" PRId64 ": %s\n",
            moment.frames - (moment.frames > 0), moment.elapsed, text);
    player->changed = true;
}

static void show_error(Player *player, const GnError *err)
{
    gn_complain(err);
    player->notice = *err;
    player->changed = true;
}

static const char *state_name(const Player *player)
{
    if (player->at_end) return "ended";
    if (player->pace == PACE_PAUSED) return "paused";
    if (player->pace == PACE_FAST) return "fast";
    if (!player->live) return "replaying";
    return player->options->record ? "recording" : "playing";
}

static void show(Player *player)
{
    if (!player->changed || !player->display.ready) return;
    char frame[48] = "", title[GN_WINDOW_TEXT_CAPACITY];
    if ((player->pace == PACE_PAUSED || player->at_end) && player->tape.moment.frames > 0)
        snprintf(frame, sizeof frame, " at frame %" PRId64, player->tape.moment.frames - 1);
    snprintf(title, sizeof title, "%s%s - %.150s - gnista", state_name(player), frame,
             player->scenario->path);

    if (player->fit) player->real_size = (GnSize){player->picture.width, player->picture.height};
    gn_display_show(&player->display, player->picture, player->fit, title, player->notice.message);
    player->changed = player->fit = false;
}

static void mark(Player *player)
{
    GnTape *tape = &player->tape;
    if (!player->options->record) {
        tell(player, "a mark needs --record FILE.scn");
    } else if (tape->moment.frames > 0 && gn_tape_latest_mark(tape)) {
        tell(player, "already marked as %s", gn_tape_latest_mark(tape));
    } else if (tape->moment.frames > 0) {
        GnEvent event = gn_tape_mark(tape, player->scenario);
        event.line = player->next_line++;
        if (!player->live) gn_list_push(&player->scenario->events, event);
        player->has_marked = true;
        tell(player, "marked as %s", event.action.text);
    }
}

static void take_input(Player *player, GnAction action)
{
    if (action.kind == GN_ACTION_RESIZE) {
        GnSize screen = player->scenario->settings.screen;
        action.x = gn_clamp(action.x, 1, screen.width);
        action.y = gn_clamp(action.y, 1, screen.height);
        player->real_size = (GnSize){action.x, action.y};
    }
    if (player->live && (action.kind != GN_ACTION_TEXT || player->scenario->sdl.count > 0))
        gn_inbox_add(&player->inbox, action);
}

static void take_over(Player *player)
{
    player->live = player->taking_over = true;
    player->at_end = player->anchored = false;
    player->pace = PACE_NORMAL;
    gn_inbox_release_all(&player->inbox);
    GnSize size = player->real_size;
    if (!player->fit &&
        !is_same_size(size, (GnSize){player->picture.width, player->picture.height}))
        gn_inbox_add(&player->inbox,
                     (GnAction){GN_ACTION_RESIZE, .x = size.width, .y = size.height});
    tell(player, "taken over");
}

/* `running` is false once the program has ended, when there is nothing left to steer. */
static void hear(Player *player, const GnWindowNews *news, bool running)
{
    if (news->kind == GN_WINDOW_FAILED) fprintf(stderr, "%s\n", news->text);
    if (news->kind == GN_WINDOW_FAILED || news->kind == GN_WINDOW_CLOSE) player->closing = true;
    if (news->kind == GN_WINDOW_INPUT) take_input(player, news->action);
    if (news->kind == GN_WINDOW_MARK) mark(player);
    if (news->kind == GN_WINDOW_TAKE_OVER && !player->live && running) take_over(player);
    if (player->at_end || news->kind < GN_WINDOW_PAUSE || news->kind > GN_WINDOW_FAST) return;

    player->anchored = false;
    Pace old = player->pace;
    if (news->kind == GN_WINDOW_PAUSE) player->pace = old > PACE_FAST ? PACE_NORMAL : PACE_PAUSING;
    if (news->kind == GN_WINDOW_STEP) player->pace = PACE_STEPPING;
    if (news->kind == GN_WINDOW_FAST) player->pace = old == PACE_FAST ? PACE_NORMAL : PACE_FAST;
    if (player->pace <= PACE_FAST) tell(player, "%s", state_name(player));
}

static void reload(Player *player)
{
    GnError err;
    player->restarting =
        gn_version_open(&player->options->game, player->scenario, true, &player->next, &err) &&
        gn_version_try(&player->next, &player->tape, &err);
    player->anchored = false;
    if (player->restarting) return;
    gn_version_close(&player->next);
    if (gn_interrupted()) return;
    show_error(player, &err);
    tell(player, "not reloaded: the last good version stays");
}

/* Serves the window for at most that long. Returns whether it had something to say. */
static bool attend(Player *player, double seconds, bool running)
{
    GnWindowNews news;
    show(player);
    bool heard = gn_display_listen(&player->display, seconds, &news);
    if (heard) hear(player, &news, running);
    if (!player->closing && gn_watcher_poll(&player->watcher)) reload(player);
    player->closing |= gn_interrupted();
    return heard;
}

/* How many seconds remain until the machine's `elapsed` is due. */
static double seconds_until(Player *player, int64_t elapsed)
{
    double now = gn_seconds_now(),
           rate = GN_TICKS_PER_SECOND * (player->pace == PACE_FAST ? FAST_SPEED : 1);
    if (!player->anchored) {
        player->anchor_seconds = now;
        player->anchor_elapsed = elapsed;
    }
    player->anchored = true;
    return player->anchor_seconds + (double)(elapsed - player->anchor_elapsed) / rate - now;
}

static bool takes_input(const Player *player, const GnStep *step)
{
    return step->kind == GN_STEP_FRAME ||
           (step->kind == GN_STEP_ADVANCE && gn_tape_is_idle(&player->tape));
}

static void pause_here(Player *player)
{
    player->pace = PACE_PAUSED;
    tell(player, "paused");
}

/* Holds the run until the step is due. Returns by how many ticks it is then late. */
static int64_t hold(Player *player, const GnStep *step)
{
    /* A frame stays for a tick at least, and input that comes meanwhile is in time for the next. */
    int64_t elapsed = step->moment.elapsed + (step->kind == GN_STEP_FRAME);
    if (player->pace == PACE_STEPPING && step->kind != GN_STEP_ADVANCE) pause_here(player);
    for (bool heard = true; !player->closing && !player->restarting;) {
        if (player->pace == PACE_PAUSING && takes_input(player, step)) pause_here(player);
        bool held = player->pace == PACE_PAUSED || player->at_end;
        if (held) player->anchored = false;
        double left = held ? NAP_SECONDS : seconds_until(player, elapsed);
        if (left <= 0 && !heard) return (int64_t)(-left * GN_TICKS_PER_SECOND);
        heard = attend(player, left < NAP_SECONDS ? left : NAP_SECONDS, true);
    }
    return 0;
}

static void order(Player *player, const GnStep *step, GnAction action, GnStepOrders *orders)
{
    if (action.kind == GN_ACTION_RESIZE) {
        /* The window also reports the sizes that it was told to take. */
        GnSize size = {action.x, action.y};
        if (orders->count == 0 && is_same_size(size, step->size)) return;
        player->ordered_size = size;
    }
    bool by_frame = step->kind == GN_STEP_FRAME;
    orders->events[orders->count++] = (GnEvent){
        by_frame ? GN_AT_FRAME : GN_AT_TICK, by_frame ? step->moment.frames : step->moment.elapsed,
        .line = player->next_line++, .action = action};
}

static void give_orders(Player *player, const GnStep *step, int64_t late, GnStepOrders *orders)
{
    orders->stop = player->closing || player->restarting;
    orders->cancel = player->taking_over;
    player->taking_over = false;
    bool stalled = late >= STALL_TICKS, is_real = player->live && player->pace != PACE_FAST;
    if (stalled && !is_real) player->anchored = false;
    if (orders->stop || !player->live || !takes_input(player, step)) return;

    if (stalled && is_real) order(player, step, (GnAction){GN_ACTION_GAP, .amount = late}, orders);
    GnAction actions[GN_STEP_EVENT_LIMIT - 1];
    size_t count = gn_inbox_take(&player->inbox, actions, GN_COUNT(actions));
    for (size_t i = 0; i < count; i++) order(player, step, actions[i], orders);
}

static bool has_passed(GnMoment moment, int64_t frames, int64_t elapsed)
{
    return (frames > 0 && moment.frames >= frames) || (elapsed > 0 && moment.elapsed >= elapsed);
}

static void see_frame(Player *player, const GnFrame *frame)
{
    GnSize size = {player->picture.width, player->picture.height};
    /* A size that the user did not choose is the scenario's or the program's. */
    player->fit |=
        !is_same_size(frame->size, size) && !is_same_size(frame->size, player->ordered_size);
    player->picture.width = frame->size.width;
    player->picture.height = frame->size.height;
    player->changed = true;
    if (player->options->manifest) fputs(gn_frame_line(frame).text, stdout);
}

static void see_step(void *user, const GnStep *step, const GnFrame *frame, GnStepOrders *orders)
{
    Player *player = user;
    const GnSettings *limits = &player->scenario->settings;
    gn_tape_step(&player->tape, step);
    if (step->kind != GN_STEP_ADVANCE) see_frame(player, frame);
    if (player->catching_up) {
        if (!has_passed(step->moment, player->present.frames, player->present.elapsed)) return;
        player->catching_up = false;
        tell(player, "reloaded");
    }
    if (!player->live && has_passed(step->moment, limits->frame_limit, limits->tick_limit)) {
        player->at_end = true;
        tell(player, "the scenario ends here; F8 takes over");
    }
    give_orders(player, step, hold(player, step), orders);
}

static void see_event(void *user, const GnEvent *event, GnMoment moment)
{
    Player *player = user;
    gn_tape_add(&player->tape, event, moment);
    if (!player->live) gn_inbox_overhear(&player->inbox, &event->action);
}

/* Starts a new tape, and gives `script` the events to run with, and no end. */
static void rewind_tape(Player *player, GnScenario *script)
{
    const GnTape *tape = &player->tape;
    const GnScenario *scenario = player->scenario;
    *script = *scenario;
    memset(&script->events, 0, sizeof script->events);
    if (player->live) gn_tape_cut_after_end(tape, GN_COUNT_LIMIT, script);
    for (size_t i = 0; !player->live && i < scenario->events.count; i++)
        gn_list_push(&script->events, scenario->events.items[i]);
    for (size_t i = 0; i < script->events.count; i++)
        player->next_line = gn_max(player->next_line, script->events.items[i].line + 1);
    script->settings.frame_limit = 0;
    script->settings.tick_limit = GN_COUNT_LIMIT;

    /* The new version may draw less often, or never, so frames alone cannot be waited for. */
    GnMoment now = tape->moment;
    bool by_ticks = gn_tape_is_idle(tape) || now.frames == 0;
    player->present = by_ticks ? (GnMoment){0, now.elapsed + (now.elapsed == 0)}
                               : (GnMoment){now.frames, 2 * now.elapsed + GN_STALL_ADVANCES};
    player->catching_up = player->restarting;
    player->ordered_size = (GnSize){0, 0};
    player->restarting = player->at_end = player->anchored = false;
    gn_tape_free(&player->old_tape);
    player->old_tape = player->tape;
    player->tape = (GnTape){0};
}

/* Runs the present version until it is stopped or ends. `*ended_at` is -1 unless it ends. */
static GnStatus run_version(Player *player, int64_t *ended_at)
{
    GnScenario script;
    rewind_tape(player, &script);
    GnRunSpec spec = player->version.game.spec;
    spec.scenario = &script;
    if (player->options->manifest) fputs(GN_MANIFEST_HEADER, stdout);
    GnRunResult result =
        gn_stepper_run(&spec, &(GnStepper){player, see_step, see_event, player->picture.pixels});

    player->closing |= gn_interrupted();
    bool stopped = player->closing || player->restarting;
    bool failed =
        !stopped && (result.status == GN_STATUS_BAD_INPUT || result.rule != GN_RULE_COUNT);
    *ended_at = stopped ? -1 : result.tick - script.settings.first_tick;
    if (failed) show_error(player, &result.why);
    GnStatus status = failed ? result.status : GN_STATUS_OK;
    gn_run_result_free(&result);
    free(script.events.items);
    return status;
}

static GnStatus run_versions(Player *player, int64_t *ended_at)
{
    for (;;) {
        GnStatus status = run_version(player, ended_at);
        /* The last picture stays up for whoever is watching a scenario, or mending the game. */
        bool lingers = player->options->watch ? !player->live || status != GN_STATUS_OK
                                              : !player->live && status != GN_STATUS_BAD_INPUT;
        if (*ended_at >= 0 && lingers) {
            player->at_end = true;
            tell(player, "the program has ended");
            while (!player->closing && !player->restarting) attend(player, NAP_SECONDS, false);
        }
        if (!player->restarting || player->closing) return status;
        gn_version_close(&player->version);
        player->version = player->next;
        player->next = (GnVersion){0};
        player->notice.message[0] = '\0';
    }
}

static GnStatus save(const Player *player, int64_t ended_at, GnScenario *recording)
{
    const GnScenario *scenario = player->scenario;
    const GnTape *tape = player->catching_up && ended_at < 0 ? &player->old_tape : &player->tape;
    if (player->live ? tape->moment.frames == 0 && ended_at < 0 : !player->has_marked) {
        fprintf(stderr, "nothing was recorded, so %s is left as it was\n", recording->path);
        return GN_STATUS_OK;
    }
    if (player->live && ended_at >= 0) gn_tape_cut_after_end(tape, ended_at, recording);
    if (player->live && ended_at < 0) gn_tape_cut(tape, recording);
    for (size_t i = 0; !player->live && i < scenario->events.count; i++)
        gn_list_push(&recording->events, scenario->events.items[i]);
    if (!player->live) gn_scenario_sort(recording);

    GnError err;
    if (!gn_recording_save(recording, &err)) return gn_complain(&err);
    fprintf(stderr, "recorded %s\n", recording->path);
    return GN_STATUS_OK;
}

static GnStatus play_in_window(Player *player, GnScenario *recording)
{
    const GnSettings *settings = &player->scenario->settings;
    GnError err;
    if (!gn_display_open(&player->display, settings, &err)) return gn_complain(&err);
    player->real_size = settings->window;
    player->picture = (GnImage){settings->window.width, settings->window.height,
                                gn_memory_shared(player->display.bytes)};
    for (size_t i = 0; i < gn_image_area(player->picture); i++)
        player->picture.pixels[i] = GN_WINDOW_COLOR;
    player->changed = true;
    fprintf(stderr, "F5 pause, F6 step, F7 fast, %sF9 mark\n",
            player->live ? "" : "F8 take over, ");

    int64_t ended_at;
    GnStatus status = run_versions(player, &ended_at);
    bool started = status != GN_STATUS_BAD_INPUT || player->tape.moment.frames > 0;
    if (recording->path && started)
        status = gn_status_worst(status, save(player, ended_at, recording));
    munmap(player->picture.pixels, player->display.bytes);
    return status;
}

GnStatus gn_play(const GnPlayOptions *options, GnScenario *scenario)
{
    Player player = {options,
                     scenario,
                     .next_line = 1,
                     .live = options->live,
                     .pace = options->paused ? PACE_STEPPING : PACE_NORMAL,
                     .display.socket = -1};
    const GnGame *game = &player.version.game;
    GnScenario recording = {0};
    GnError err;
    gn_interrupt_defer();
    bool ready = gn_version_open(&options->game, scenario, options->watch, &player.version, &err) &&
                 (!options->record ||
                  gn_recording_prepare(options->record, &options->game, game, &recording, &err));
    if (ready && options->watch) player.watcher = gn_watcher_make(game);
    GnStatus status = ready ? play_in_window(&player, &recording) : gn_complain(&err);

    gn_display_close(&player.display);
    gn_scenario_free(&recording);
    gn_strings_free(&player.watcher.paths);
    gn_tape_free(&player.tape);
    gn_tape_free(&player.old_tape);
    free(player.inbox.actions.items);
    gn_version_close(&player.next);
    gn_version_close(&player.version);
    return status;
}
