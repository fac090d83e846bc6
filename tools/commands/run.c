/* gnista run: replays one scenario, and prints its manifest as it goes. */
#include <inttypes.h>
#include <string.h>

#include "capture/golden/manifest.h"
#include "capture/golden/ownership.h"
#include "capture/image/png_queue.h"
#include "capture/rules/rules.h"
#include "capture/run/declared.h"
#include "capture/sound/wav.h"
#include "support/file.h"
#include "support/inputs.h"
#include "support/interrupt.h"
#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/clip/clip.h"

/* A `command` scenario has no clock, so its clip shows 25 frames a second. */
#define UNTIMED_FRAME_TICKS 4

static const struct {
    const char *option;
    const GnClipFormat *format;
} clip_kinds[] = {{"--gif", &gn_clip_gif}, {"--apng", &gn_clip_apng}};

typedef struct Output {
    const char *folder;
    bool marks;
    int64_t first, last; /* The frames to write as PNG; none if last < first. */
    GnPngQueue *pngs;
    GnClip *clips[GN_COUNT(clip_kinds)]; /* NULL where none is wanted. */
    GnWav *wav;                          /* NULL if none is wanted. */
    GnDeclaredValues declared;           /* Since the last line. */
    bool filming, untimed;
    bool started, wrote;
    GnStatus status;
} Output;

static void choose_pictures(const GnArgs *args, Output *output)
{
    const char *choice = gn_args_text(args, "--png", NULL);
    output->last = -1;
    if (!choice) return;
    output->marks = strcmp(choice, "marks") == 0;
    if (strcmp(choice, "all") == 0) output->last = INT64_MAX;
    if (output->marks || output->last >= 0) return;

    char *end;
    output->first = output->last = strtoll(choice, &end, 10);
    if (end[0] == '-' && end[1] != '\0') output->last = strtoll(end + 1, &end, 10);
    if (choice[0] < '0' || choice[0] > '9' || *end || output->last < output->first)
        gn_args_refuse(args, "--png takes all, marks, a frame N or a range N-M, not '%s'", choice);
}

/* The program may read any file in its root folder. */
static bool may_write(const GnGame *game, const char *path, GnError *err)
{
    if (game->files && gn_path_is_inside(game->files, path)) gn_input_note(path);
    return gn_output_allowed(path, err);
}

static void refuse_shared_output(const GnArgs *args)
{
    static const char *const options[] = {"--gif", "--apng", "--wav"};
    for (size_t i = 0; i < GN_COUNT(options); i++) {
        const char *path = gn_args_text(args, options[i], NULL);
        for (size_t j = 0; path && j < i; j++) {
            const char *other = gn_args_text(args, options[j], NULL);
            if (other && gn_path_same_place(path, other))
                gn_args_refuse(args, "%s and %s cannot both write %s", options[j], options[i],
                               path);
        }
    }
}

static bool open_clips(const GnArgs *args, const GnGame *game, Output *output, GnError *err)
{
    for (size_t i = 0; i < GN_COUNT(clip_kinds); i++) {
        const char *path = gn_args_text(args, clip_kinds[i].option, NULL);
        if (!path) continue;
        if (!may_write(game, path, err)) return false;
        output->clips[i] = gn_clip_open(path, clip_kinds[i].format, err);
        if (!output->clips[i]) return false;
        output->filming = true;
    }
    return true;
}

static bool open_wav(const GnArgs *args, const GnGame *game, Output *output, GnError *err)
{
    const char *path = gn_args_text(args, "--wav", NULL);
    if (!path) return true;
    if (!game->spec.host->traits->has_clock)
        return gn_fail(err, "%s: a command has no sound card, so there is nothing for --wav",
                       game->spec.scenario->path);
    output->wav = may_write(game, path, err) ? gn_wav_open(path, err) : NULL;
    return output->wav != NULL;
}

static int64_t clip_tick(const Output *output, int64_t frame, int64_t tick)
{
    return output->untimed ? frame * UNTIMED_FRAME_TICKS : tick;
}

/* A run that failed still gets its clips, which show the way there. One that was cut short does
 * not. */
static void finish_files(Output *output, const GnRunResult *result, int64_t first_tick)
{
    GnError err;
    if (!gn_png_queue_finish(output->pngs, &err)) output->status = gn_complain(&err);
    if (output->status != GN_STATUS_OK || result->status == GN_STATUS_BAD_INPUT) return;
    if (gn_interrupted() || ferror(stdout)) return;
    if (output->wav && !gn_wav_finish(output->wav, result->tick - first_tick, &err))
        output->status = gn_complain(&err);
    int64_t end = clip_tick(output, result->frame, result->tick);
    for (size_t i = 0; i < GN_COUNT(clip_kinds); i++) {
        if (output->clips[i] && !gn_clip_finish(output->clips[i], end, &err))
            output->status = gn_complain(&err);
    }
}

static bool wants_png(const Output *output, const GnFrame *frame)
{
    return output->marks ? frame->mark[0] != '\0'
                         : frame->number >= output->first && frame->number <= output->last;
}

static bool wants_picture(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    const Output *output = user;
    return output->filming || wants_png(output, frame);
}

static void start_manifest(Output *output)
{
    if (!output->started) fputs(GN_MANIFEST_HEADER, stdout);
    output->started = true;
}

static void take_declared(void *user, const char *name, int64_t value)
{
    gn_declared_set(&((Output *)user)->declared, name, value);
}

/* The values stand in a comment, so the output is still a manifest. */
static void print_declared(Output *output, const char *start)
{
    GnBuffer text = {0};
    gn_declared_format(&output->declared, &text);
    printf("%s%s\n", start, gn_buffer_text(&text));
    gn_buffer_free(&text);
    gn_declared_free(&output->declared);
}

static void print_frame(Output *output, const GnFrame *frame)
{
    GnLabel line = gn_frame_line(frame);
    if (output->declared.count == 0) {
        fputs(line.text, stdout);
        return;
    }
    printf("%.*s", (int)strcspn(line.text, "\n"), line.text);
    print_declared(output, "  #");
}

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    Output *output = user;
    start_manifest(output);
    print_frame(output, frame);
    for (size_t i = 0; picture && i < GN_COUNT(clip_kinds); i++) {
        GnError err;
        int64_t tick = clip_tick(output, frame->number, frame->tick);
        if (output->clips[i] && !gn_clip_add(output->clips[i], *picture, tick, &err))
            output->status = gn_complain(&err);
    }
    if (picture && wants_png(output, frame)) {
        char *path = gn_heap_format("%s/%s.png", output->folder, gn_frame_stem(frame).text);
        output->wrote = true;
        GnError err;
        if (!gn_output_allowed(path, &err))
            output->status = gn_complain(&err);
        else if (!gn_png_queue_add(output->pngs, path, *picture))
            output->status = GN_STATUS_BAD_INPUT;
        free(path);
    }
    return output->status == GN_STATUS_OK && !ferror(stdout);
}

static void take_sound(void *user, const GnCardBlock *block)
{
    Output *output = user;
    GnError err;
    if (output->wav && output->status == GN_STATUS_OK && !gn_wav_add(output->wav, block, &err))
        output->status = gn_complain(&err);
}

static GnStatus replay(const GnArgs *args, GnGame *game, Output *output)
{
    for (size_t i = 0; i < game->warnings.count; i++)
        fprintf(stderr, "warning: %s\n", game->warnings.items[i]);
    game->spec.in_process = gn_args_has(args, "--no-fork");
    if (game->spec.in_process && !game->spec.host->can_share_process)
        gn_args_refuse(args, "--no-fork works only on the native host");
    bool prints_declared = gn_args_has(args, "--declared");
    if (prints_declared && !game->spec.host->sees_declared)
        gn_args_refuse(args, "--declared works only on the native host");
    if (!game->spec.in_process) gn_interrupt_defer();

    output->pngs = gn_png_queue_make();
    output->untimed = !game->spec.host->traits->has_clock;
    GnPlan plan = *game->spec.plan;
    plan.settings.sound |= output->wav != NULL;
    GnRunSpec spec = gn_run_replanned(&game->spec, &plan);
    GnRunResult result =
        gn_run_with_rules(&spec, &(GnProbe){output, .wants_picture = wants_picture},
                          &(GnListener){output, .frame = take_frame,
                                        .declared = prints_declared ? take_declared : NULL,
                                        .played = take_sound, .log = gn_log_to_stderr});
    if (result.status != GN_STATUS_BAD_INPUT) start_manifest(output);
    if (output->declared.count > 0) print_declared(output, "# at the end:");
    fflush(stdout);
    finish_files(output, &result, plan.settings.first_tick);
    gn_interrupt_resume();
    if (result.status != GN_STATUS_OK)
        gn_complain(&result.why);
    else if (gn_args_has(args, "--png") && !output->wrote)
        fprintf(stderr, "warning: --png %s chose none of the %" PRId64 " frames\n",
                gn_args_text(args, "--png", ""), result.frame);
    gn_run_result_free(&result);
    return gn_status_worst(result.status, output->status);
}

static GnStatus run(const GnArgs *args)
{
    refuse_shared_output(args);
    GnGameOptions options = gn_game_options(args);
    Output output = {.folder = gn_args_text(args, "--out", GN_DEFAULT_OUT)};
    choose_pictures(args, &output);

    GnScenario scenario;
    GnGame game = {0};
    GnError err;
    bool ready = gn_scenario_read(args->operands.items[0], &scenario, &err) &&
                 gn_game_open(&options, &scenario, &game, &err);
    if (ready) gn_game_note_inputs(&game);
    ready = ready && open_clips(args, &game, &output, &err) && open_wav(args, &game, &output, &err);
    GnStatus status = ready ? replay(args, &game, &output) : gn_complain(&err);
    for (size_t i = 0; i < GN_COUNT(clip_kinds); i++) gn_clip_close(output.clips[i]);
    gn_wav_close(output.wav);
    gn_game_close(&game);
    gn_scenario_free(&scenario);
    return status;
}

const GnCommand gn_command_run = {
    .name = "run",
    .operands = "SCENARIO",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "replay a scenario and print its manifest",
    .details = "The manifest goes to standard output, and the program's log to standard error.",
    .options =
        (const GnOption[]){
            {"--png", "WHICH", "write frames as PNG: all, marks, N or N-M"},
            GN_OPTION_OUT("where the PNGs go"),
            {"--gif", "FILE", "write the run as a GIF, in real time"},
            {"--apng", "FILE", "write it as an animated PNG, whose colours are exact"},
            {"--wav", "FILE", "give the machine a sound card, and write what it played"},
            {"--declared", NULL, "print the values that the game declares, after each frame"},
            GN_OPTIONS_REPLAY,
            {"--no-fork", NULL, "run the game in this process, for gdb or valgrind"},
            {0},
        },
    .example = "gnista run scenarios/swarm/start.scn --png 10-12\n"
               "gnista run scenarios/swarm/start.scn --gif swarm.gif\n"
               "gdb --args gnista run --no-fork scenarios/swarm/start.scn",
    .run = run,
};
