/* `gnista play`, from start to end: it opens the game, its saves and the window, runs one version
 * of the game after another, and writes the recording. steer.c has what happens during a run. */
#include "tools/play/play.h"

#include <sys/mman.h>

#include "capture/golden/manifest.h"
#include "support/interrupt.h"
#include "support/process.h"
#include "tools/play/steer.h"

/* Starts a new tape, and returns the plan to run with. */
static GnPlan rewind_tape(GnPlay *play)
{
    /* The new version may draw less often, or never, so frames alone cannot be waited for. */
    GnMoment now = play->recording.tape.moment;
    bool by_ticks = gn_tape_is_idle(&play->recording.tape) || now.frames == 0;
    play->reloader.present = by_ticks ? (GnMoment){0, now.elapsed > 0 ? now.elapsed : 1}
                                      : (GnMoment){now.frames, 2 * now.elapsed + GN_STALL_ADVANCES};
    play->reloader.catching_up = play->reloader.restarting;
    play->window.ordered_size = (GnSize){0, 0};
    play->reloader.restarting = play->at_end = play->pacer.anchored = false;
    return gn_recording_rewind(&play->recording, play->live);
}

/* Runs the present version until it is stopped or ends. `*ended_at` is -1 unless it ends. */
static GnStatus run_version(GnPlay *play, int64_t *ended_at)
{
    GnPlan plan = rewind_tape(play);
    GnRunSpec spec = gn_run_replanned(&play->reloader.version.game.spec, &plan);
    if (play->options->manifest) fputs(GN_MANIFEST_HEADER, stdout);
    GnRunResult result = gn_steer_run(play, &spec);

    play->closing |= gn_interrupted();
    bool stopped = play->closing || play->reloader.restarting;
    bool failed =
        !stopped && (result.status == GN_STATUS_BAD_INPUT || gn_ending_is_fault(&result.ending));
    *ended_at = stopped ? -1 : result.tick - plan.settings.first_tick;
    if (failed) gn_steer_show_error(play, &result.why);
    GnStatus status = failed ? result.status : GN_STATUS_OK;
    gn_run_result_free(&result);
    gn_plan_free(&plan);
    return status;
}

static GnStatus run_versions(GnPlay *play, int64_t *ended_at)
{
    for (;;) {
        GnStatus status = run_version(play, ended_at);
        /* The last picture stays up for whoever is watching a scenario, or mending the game. */
        bool lingers = play->options->watch ? !play->live || status != GN_STATUS_OK
                                            : !play->live && status != GN_STATUS_BAD_INPUT;
        if (*ended_at >= 0 && lingers) gn_steer_linger(play);
        if (!play->reloader.restarting || play->closing) return status;
        gn_version_close(&play->reloader.version);
        play->reloader.version = play->reloader.next;
        play->reloader.next = (GnVersion){0};
        play->window.notice.message[0] = '\0';
    }
}

static GnStatus save(GnPlay *play, int64_t ended_at)
{
    GnRecording *recording = &play->recording;
    /* A reload that has not caught up has replayed only part of what was played. */
    const GnTape *tape = play->reloader.catching_up && ended_at < 0 ? &play->recording.old_tape
                                                                    : &play->recording.tape;
    bool has_played = tape->moment.frames > 0 || ended_at >= 0;
    if (play->live ? !has_played : !recording->has_marked) {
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

static GnStatus play_in_window(GnPlay *play)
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
static bool open_saves(GnPlay *play, GnError *err)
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
    GnPlay play = {options,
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
    gn_version_close(&play.reloader.next);
    gn_version_close(&play.reloader.version);
    return status;
}
