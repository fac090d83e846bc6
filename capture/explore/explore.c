/* Workers only judge seeds. Endings come back in the seeds' order, and merging and shrinking
 * happen here, so the counterexamples are the same however the work was shared. */
#include "capture/explore/explore.h"

#include <math.h>
#include <string.h>

#include "capture/explore/schedule.h"
#include "capture/explore/shrink.h"
#include "capture/rules/rules.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"

/* A second run doubles a seed's cost, and few programs need a schedule to show chance. */
#define SEEDS_A_SECOND_RUN 16
/* Shrinking can stick. While a counterexample needs several events, this many seeds get a try. */
#define SHRINK_ATTEMPTS 4
/* How far a scenario is run on when it is too short to show a leak. */
#define LONGER_RUN_FRAMES 256

typedef struct Explorer {
    const GnExploreSpec *spec;
    GnPlan judged; /* The scenario's plan, with the rules on that each seed is judged by. */
    GnCallMap calls;
    double deadline;
    GnExploration out;
} Explorer;

static GnPlan make_trial(const Explorer *explorer, int64_t seed)
{
    GnPlan trial = gn_schedule_make(&explorer->judged, &explorer->calls, (uint64_t)seed);
    if (explorer->spec->run->plan->rules[GN_RULE_NON_DETERMINISM] == GN_RULE_DEFAULT &&
        seed % SEEDS_A_SECOND_RUN != 0)
        trial.rules[GN_RULE_NON_DETERMINISM] = GN_RULE_DEFAULT;
    return trial;
}

static void tell(const Explorer *explorer, const GnCounterexample *shrinking)
{
    const GnExploreSpec *spec = explorer->spec;
    if (spec->progress) spec->progress(spec->user, &explorer->out, shrinking);
}

static void give_up(Explorer *explorer, GnStatus status, const GnError *why)
{
    explorer->out.status = gn_status_worst(explorer->out.status, status);
    explorer->out.why = *why;
}

static bool may_go_on(const Explorer *explorer)
{
    return explorer->out.why.message[0] == '\0' && !gn_interrupted() &&
           explorer->out.examples.count < GN_COUNTEREXAMPLE_LIMIT &&
           gn_seconds_now() < explorer->deadline;
}

static void save(Explorer *explorer, GnCounterexample *example)
{
    GnError err;
    if (!gn_counterexample_save(example, explorer->spec->run, explorer->spec->game, &err))
        give_up(explorer, GN_STATUS_BAD_INPUT, &err);
}

static bool is_in_use(const Explorer *explorer, const char *stem)
{
    for (size_t i = 0; i < explorer->out.examples.count; i++) {
        if (strcmp(explorer->out.examples.items[i].stem, stem) == 0) return true;
    }
    return !gn_counterexample_may_save(stem);
}

/* "DIR/start-tear", then "DIR/start-tear-2". A name that someone else's file has is passed over. */
static char *name_example(const Explorer *explorer, GnRule rule)
{
    const char *name = gn_path_name(explorer->spec->run->scenario->path);
    size_t length = strlen(name) - (gn_path_has_suffix(name, ".scn") ? strlen(".scn") : 0);
    for (size_t number = 1;; number++) {
        GnBuffer file = {0};
        gn_buffer_format(&file, "%.*s-%s", (int)length, name, gn_rule_name(rule));
        if (number > 1) gn_buffer_format(&file, "-%zu", number);
        char *stem = gn_path_join(explorer->spec->folder, file.data);
        gn_buffer_free(&file);
        if (!is_in_use(explorer, stem)) return stem;
        free(stem);
    }
}

static GnCounterexample *find_or_add(Explorer *explorer, const GnPlan *trial,
                                     const GnEnding *ending, int64_t seed)
{
    GnExploration *out = &explorer->out;
    for (size_t i = 0; i < out->examples.count; i++) {
        GnCounterexample *example = &out->examples.items[i];
        if (gn_is_same_fault(&example->ending, ending)) return example;
    }
    GnCounterexample example = {gn_plan_copy(trial), *ending, seed,
                                .stem = name_example(explorer, gn_ending_rule(ending))};
    gn_list_push(&out->examples, example);
    out->status = gn_status_worst(out->status, gn_ending_status(ending));
    return &out->examples.items[out->examples.count - 1];
}

/* Takes over a trial that failed. A new fault is saved at once, so that Ctrl-C cannot lose it. */
static void record(Explorer *explorer, GnPlan trial, GnEnding ending, int64_t seed)
{
    GnCounterexample *example = find_or_add(explorer, &trial, &ending, seed);
    bool is_new = example->seed_count++ == 0;
    size_t added = gn_trial_added_count(&example->trial);
    if (is_new) save(explorer, example);
    if (example->is_saved && (is_new || (added > 1 && example->seed_count <= SHRINK_ATTEMPTS))) {
        tell(explorer, example);
        if (!gn_shrink(explorer->spec->run, explorer->deadline, &trial, &ending))
            gn_error_set(&ending.what,
                         "%s\nThis did not happen again under the same schedule: the program "
                         "depends on chance%s.",
                         ending.what.message,
                         ending.kind == GN_ENDING_HANG ? ", or was only slow" : "");
        if (!gn_interrupted() && (is_new || gn_trial_added_count(&trial) < added)) {
            gn_plan_free(&example->trial);
            example->trial = gn_plan_copy(&trial);
            example->ending = ending;
            example->seed = seed;
            save(explorer, example);
        }
    }
    gn_plan_free(&trial);
}

static void take_warnings(Explorer *explorer, GnRunResult *result)
{
    gn_buffer_free(&explorer->out.warnings);
    explorer->out.warnings = result->warnings;
    result->warnings = (GnBuffer){0};
}

/* A scenario too short for the heap-growth rule gets one longer run, of which only that counts. */
static void watch_heap_for_longer(Explorer *explorer)
{
    int64_t frames = explorer->calls.frames;
    if (frames == 0 || frames >= GN_GROWTH_FEWEST_FRAMES ||
        !explorer->spec->run->host->traits->has_heap ||
        explorer->judged.rules[GN_RULE_HEAP_GROWTH] != GN_RULE_ON)
        return;
    GnPlan trial = gn_plan_copy(&explorer->judged);
    int64_t *ticks = &trial.settings.tick_limit;
    *ticks = gn_clamp64(*ticks * LONGER_RUN_FRAMES / frames, 0, GN_COUNT_LIMIT);
    trial.settings.frame_limit = LONGER_RUN_FRAMES;
    GnRunSpec run = gn_run_replanned(explorer->spec->run, &trial);
    GnRunResult result = gn_run_with_rules(&run, NULL, NULL);
    bool leaks = result.ending.rule == GN_RULE_HEAP_GROWTH;
    if (leaks || result.status == GN_STATUS_OK) take_warnings(explorer, &result);
    if (leaks) record(explorer, gn_plan_copy(&trial), result.ending, GN_NO_SEED);
    gn_run_result_free(&result);
    gn_plan_free(&trial);
}

/* Maps the calls of the scenario as it stands. A rule that it breaks already is recorded and then
 * left out, or it would hide the others in every seed. Returns whether there is anything to search.
 */
static bool map_calls(Explorer *explorer)
{
    GnRunSpec run = gn_run_replanned(explorer->spec->run, &explorer->judged);
    for (;;) {
        free(explorer->calls.spots.items);
        GnRunResult result = gn_call_map_make(&run, &explorer->calls);
        take_warnings(explorer, &result);
        GnRule rule = gn_ending_rule(&result.ending);
        if (rule == GN_RULE_NONE ||
            (rule == GN_RULE_CRASH && run.plan->rules[rule] == GN_RULE_OFF)) {
            if (result.status != GN_STATUS_OK) give_up(explorer, result.status, &result.why);
            if (may_go_on(explorer)) watch_heap_for_longer(explorer);
            return may_go_on(explorer);
        }
        record(explorer, gn_plan_copy(run.plan), result.ending, GN_NO_SEED);
        if (rule == GN_RULE_CRASH || !may_go_on(explorer)) return false;
        explorer->judged.rules[rule] = GN_RULE_OFF;
        /* State that changes by chance would seem to change with the gaps. */
        if (rule == GN_RULE_NON_DETERMINISM) explorer->judged.rules[GN_RULE_LURCH] = GN_RULE_OFF;
    }
}

static void judge_seed(void *user, size_t task, GnBuffer *result)
{
    const Explorer *explorer = user;
    GnPlan trial = make_trial(explorer, explorer->spec->first_seed + (int64_t)task);
    GnEnding ending = gn_trial_run(explorer->spec->run, &trial, NULL, NULL);
    /* A run that the schedule cut short may have seen nothing but the game warming up. */
    GnRule rule = gn_ending_rule(&ending);
    bool too_short = rule == GN_RULE_HEAP_GROWTH &&
                     ending.blame.frame + 1 < explorer->calls.frames &&
                     ending.blame.frame + 1 < ending.heap_runs_out_at;
    bool counts = rule != GN_RULE_NONE && trial.rules[rule] != GN_RULE_OFF && !too_short;
    if (counts || ending.kind == GN_ENDING_REFUSED) gn_buffer_add(result, &ending, sizeof ending);
    gn_plan_free(&trial);
}

static bool take_ending(void *user, size_t task, GnBytes result)
{
    Explorer *explorer = user;
    int64_t seed = explorer->spec->first_seed + (int64_t)task;
    explorer->out.seed_count++;
    if (result.size == sizeof(GnEnding)) {
        GnEnding ending;
        memcpy(&ending, result.data, sizeof ending);
        if (ending.kind == GN_ENDING_REFUSED)
            give_up(explorer, GN_STATUS_BAD_INPUT, &ending.what);
        else
            record(explorer, make_trial(explorer, seed), ending, seed);
    }
    tell(explorer, NULL);
    return may_go_on(explorer);
}

GnExploration gn_explore(const GnExploreSpec *spec)
{
    static const GnRule usual[] = {GN_RULE_OVERRUN, GN_RULE_TEAR, GN_RULE_STALE_WINDOW,
                                   GN_RULE_HEAP_GROWTH, GN_RULE_NON_DETERMINISM};
    Explorer explorer = {.spec = spec,
                         .judged = gn_plan_copy(spec->run->plan),
                         .deadline =
                             spec->seconds > 0 ? gn_seconds_now() + spec->seconds : INFINITY};
    for (size_t i = 0; i < GN_COUNT(usual); i++) {
        GnRuleChoice *choice = &explorer.judged.rules[usual[i]];
        if (*choice == GN_RULE_DEFAULT) *choice = GN_RULE_ON;
    }
    GnRuleChoice *dry_queue = &explorer.judged.rules[GN_RULE_DRY_QUEUE];
    if (*dry_queue == GN_RULE_DEFAULT && explorer.judged.settings.sound) *dry_queue = GN_RULE_ON;
    GnJobs jobs = {spec->seed_count, spec->job_count, &explorer, judge_seed, take_ending};
    GnError err;
    if (map_calls(&explorer) && !gn_jobs_run(&jobs, &err))
        give_up(&explorer, GN_STATUS_BAD_INPUT, &err);
    free(explorer.calls.spots.items);
    gn_plan_free(&explorer.judged);
    return explorer.out;
}

void gn_exploration_free(GnExploration *exploration)
{
    for (size_t i = 0; i < exploration->examples.count; i++) {
        gn_plan_free(&exploration->examples.items[i].trial);
        free(exploration->examples.items[i].stem);
    }
    free(exploration->examples.items);
    gn_buffer_free(&exploration->warnings);
    *exploration = (GnExploration){0};
}
