/* Each pass proposes smaller trials, and one is kept if it fails for the same cause. The passes go
 * round until none of them gains anything. */
#include "capture/explore/shrink.h"

#include <string.h>

#include "capture/explore/schedule.h"
#include "support/interrupt.h"

/* Every candidate that still hangs costs a whole timeout. */
#define HANG_SECONDS 0.5
/* A fault that comes by chance must not be shrunk until it seldom does. */
#define CHANCE_CONFIRMATIONS 4

typedef struct Shrinker {
    GnRunSpec spec;
    double deadline;
    GnPlan best;
    GnEnding ending;
    size_t run_count, gain_count;
    int64_t forecast; /* If not 0, the heap must still run out at about this frame. */
} Shrinker;

static bool is_spent(const Shrinker *shrinker)
{
    return shrinker->run_count >= GN_SHRINK_RUN_LIMIT || gn_interrupted() ||
           gn_seconds_now() > shrinker->deadline;
}

/* Takes the candidate over, and returns whether it is now the best. */
static bool offer(Shrinker *shrinker, GnPlan candidate)
{
    gn_schedule_trim(&candidate);
    gn_plan_sort(&candidate);
    GnEnding ending = shrinker->ending;
    bool fails = !is_spent(shrinker);
    int32_t runs = ending.rule == GN_RULE_NON_DETERMINISM ? CHANCE_CONFIRMATIONS : 1;
    for (; fails && runs > 0; runs--) {
        ending = gn_trial_run(&shrinker->spec, &candidate, NULL, NULL);
        fails = gn_is_same_fault(&ending, &shrinker->ending) &&
                (shrinker->forecast == 0 ||
                 llabs(ending.heap_runs_out_at - shrinker->forecast) <= shrinker->forecast / 100);
    }
    shrinker->run_count++;
    gn_plan_free(fails ? &shrinker->best : &candidate);
    if (!fails) return false;
    shrinker->best = candidate;
    shrinker->ending = ending;
    shrinker->gain_count++;
    return true;
}

static void drop_other_rules(Shrinker *shrinker)
{
    GnPlan candidate = gn_plan_copy(&shrinker->best);
    memcpy(candidate.rules, shrinker->spec.plan->rules, sizeof candidate.rules);
    candidate.rules[gn_ending_rule(&shrinker->ending)] = GN_RULE_ON;
    offer(shrinker, candidate);
}

static void restore_thread_order(Shrinker *shrinker)
{
    if (shrinker->best.thread_order == shrinker->spec.plan->thread_order) return;
    GnPlan candidate = gn_plan_copy(&shrinker->best);
    candidate.thread_order = shrinker->spec.plan->thread_order;
    offer(shrinker, candidate);
}

/* A way to make one number of a trial smaller. `index` picks the event, where there is one. */
typedef void Setter(GnPlan *trial, size_t index, int64_t value);

/* Where the event on that line now stands, or the count if it is gone. */
static size_t index_of(const GnPlan *trial, int32_t line)
{
    size_t index = 0;
    while (index < trial->events.count && trial->events.items[index].line != line) index++;
    return index;
}

static bool offer_value(Shrinker *shrinker, Setter *set, int32_t line, int64_t value)
{
    size_t index = index_of(&shrinker->best, line);
    if (line != 0 && index == shrinker->best.events.count) return false;
    GnPlan candidate = gn_plan_copy(&shrinker->best);
    set(&candidate, index, value);
    return offer(shrinker, candidate);
}

/* Looks for the least value from `low` on that still fails, given that `value` does. `line` names
 * the event, or is 0. */
static void lower(Shrinker *shrinker, Setter *set, int32_t line, int64_t low, int64_t value)
{
    if (value <= low || offer_value(shrinker, set, line, low)) return;
    while (value - low > 1 && !is_spent(shrinker)) {
        int64_t middle = low + (value - low) / 2;
        *(offer_value(shrinker, set, line, middle) ? &value : &low) = middle;
    }
}

static void set_frames(GnPlan *trial, size_t index, int64_t value)
{
    (void)index;
    trial->settings.frame_limit = value;
}

static void set_ticks(GnPlan *trial, size_t index, int64_t value)
{
    (void)index;
    trial->settings.tick_limit = value;
}

/* Moves all events earlier together, so that the first is at `value`. */
static void set_start(GnPlan *trial, size_t index, int64_t value)
{
    (void)index;
    int64_t shift = trial->events.count > 0 ? trial->events.items[0].at - value : 0;
    for (size_t i = 0; i < trial->events.count; i++) trial->events.items[i].at -= shift;
}

static void set_at(GnPlan *trial, size_t index, int64_t value)
{
    trial->events.items[index].at = value;
}

/* 0 stands for no call at all: the start of the frame. */
static void set_nth(GnPlan *trial, size_t index, int64_t value)
{
    GnEvent *event = &trial->events.items[index];
    event->nth = value;
    if (value == 0) event->trigger = GN_AT_FRAME;
}

static void set_amount(GnPlan *trial, size_t index, int64_t value)
{
    trial->events.items[index].action.amount = value;
}

/* The run's own end is nearly always the answer, so that is tried before any search. */
static void lower_limit(Shrinker *shrinker, Setter *set, int64_t limit, int64_t end)
{
    if (end + 1 < limit && offer_value(shrinker, set, 0, end + 1)) limit = end + 1;
    for (int32_t i = 0; i < 2; i++) {
        if (limit <= 1 || !offer_value(shrinker, set, 0, --limit)) return;
    }
    lower(shrinker, set, 0, 1, limit);
}

static void shorten(Shrinker *shrinker)
{
    const GnSettings *settings = &shrinker->best.settings;
    const GnEnding *ending = &shrinker->ending;
    lower_limit(shrinker, set_frames, settings->frame_limit, ending->blame.frame);
    lower_limit(shrinker, set_ticks, settings->tick_limit,
                ending->blame.tick - settings->first_tick);
}

/* Without the scenario's own keys, a correct game might stay paused, and that looks like a stall.
 */
static bool may_change(const Shrinker *shrinker, const GnEvent *event)
{
    return gn_event_is_added(event) || shrinker->ending.kind != GN_ENDING_STALL;
}

/* Offers the best without its events from `start` to `end`, or without the added ones of those. */
static bool offer_without(Shrinker *shrinker, size_t start, size_t end, bool added_only)
{
    GnPlan candidate = gn_plan_copy(&shrinker->best);
    size_t kept = 0, count = candidate.events.count;
    for (size_t i = 0; i < count; i++) {
        const GnEvent *event = &candidate.events.items[i];
        bool goes = added_only ? gn_event_is_added(event) : may_change(shrinker, event);
        if (i < start || i >= end || !goes) candidate.events.items[kept++] = *event;
    }
    candidate.events.count = kept;
    if (kept < count) return offer(shrinker, candidate);
    gn_plan_free(&candidate);
    return false;
}

/* All of them, then each half, each quarter... Going backward keeps the indices that are to come.
 */
static void remove_events(Shrinker *shrinker, bool added_only)
{
    for (size_t size = shrinker->best.events.count; size > 0; size /= 2) {
        for (size_t end = shrinker->best.events.count; end > 0 && !is_spent(shrinker);) {
            size_t start = end > size ? end - size : 0;
            offer_without(shrinker, start, end, added_only);
            end = start;
        }
    }
}

/* Offers one gap in place of them all: as long as they are together, and at the `kept` one. */
static bool offer_one_gap(Shrinker *shrinker, size_t kept)
{
    GnPlan candidate = gn_plan_copy(&shrinker->best);
    GnEvent *events = candidate.events.items, *gap = NULL;
    int64_t ticks = 0;
    candidate.events.count = 0;
    for (size_t i = 0; i < shrinker->best.events.count; i++) {
        bool is_gap = events[i].action.kind == GN_ACTION_GAP;
        if (is_gap) ticks += events[i].action.amount;
        if (i == kept) gap = &events[candidate.events.count];
        if (i == kept || !is_gap) events[candidate.events.count++] = events[i];
    }
    if (gap && candidate.events.count < shrinker->best.events.count) {
        gap->action.amount = gn_clamp64(ticks, 1, GN_COUNT_LIMIT);
        return offer(shrinker, candidate);
    }
    gn_plan_free(&candidate);
    return false;
}

/* Where short gaps add up to a fault, none of them can be removed by itself. */
static void merge_gaps(Shrinker *shrinker)
{
    for (size_t i = 0; i < shrinker->best.events.count && !is_spent(shrinker); i++) {
        bool is_gap = shrinker->best.events.items[i].action.kind == GN_ACTION_GAP;
        if (is_gap && offer_one_gap(shrinker, i)) return;
    }
}

/* A fault that waits for the clock needs fewer frames if a gap brings that time on. */
static void lengthen_gap(Shrinker *shrinker)
{
    GnPlan candidate = gn_plan_copy(&shrinker->best);
    GnEvent *event = candidate.events.items, *end = event + candidate.events.count;
    while (event < end && event->action.kind != GN_ACTION_GAP) event++;
    if (event == end || candidate.settings.frame_limit <= 1) {
        gn_plan_free(&candidate);
        return;
    }
    int64_t elapsed = shrinker->ending.blame.tick - candidate.settings.first_tick;
    event->action.amount = gn_clamp64(elapsed, event->action.amount, GN_COUNT_LIMIT);
    candidate.settings.frame_limit--;
    if (offer(shrinker, candidate)) shorten(shrinker);
}

static void simplify_events(Shrinker *shrinker)
{
    if (shrinker->best.events.count > 1 && shrinker->ending.kind != GN_ENDING_STALL)
        lower(shrinker, set_start, 0, 0, shrinker->best.events.items[0].at);
    GnPlan old = gn_plan_copy(&shrinker->best);
    for (size_t i = 0; i < old.events.count && !is_spent(shrinker); i++) {
        const GnEvent *event = &old.events.items[i];
        GnActionKind kind = event->action.kind;
        if (!may_change(shrinker, event)) continue;
        if (event->trigger == GN_BEFORE_CALL) lower(shrinker, set_nth, event->line, 0, event->nth);
        if (kind == GN_ACTION_GAP || kind == GN_ACTION_LOAD)
            lower(shrinker, set_amount, event->line, 1, event->action.amount);
        lower(shrinker, set_at, event->line, 0, event->at);
    }
    gn_plan_free(&old);
}

bool gn_shrink(const GnRunSpec *spec, double deadline, GnPlan *trial, GnEnding *ending)
{
    Shrinker shrinker = {*spec, deadline, gn_plan_copy(trial), *ending, 0, 0, 0};
    bool hurried = ending->kind == GN_ENDING_HANG && spec->timeout_seconds > HANG_SECONDS;
    if (hurried) shrinker.spec.timeout_seconds = HANG_SECONDS;
    drop_other_rules(&shrinker);
    /* Cut short enough, a game that warms up looks like one that leaks, even after its fix. So the
     * events go first, and from then on the rate of growth must stay what it is. */
    if (ending->rule == GN_RULE_HEAP_GROWTH) {
        remove_events(&shrinker, false);
        shrinker.forecast = shrinker.ending.heap_runs_out_at;
    }
    for (size_t gains = SIZE_MAX; gains != shrinker.gain_count;) {
        gains = shrinker.gain_count;
        restore_thread_order(&shrinker);
        shorten(&shrinker);
        remove_events(&shrinker, true);
        remove_events(&shrinker, false);
        merge_gaps(&shrinker);
        lengthen_gap(&shrinker);
        simplify_events(&shrinker);
    }
    /* What is only slow can outlast the short timeout. */
    if (hurried || shrinker.gain_count == 0)
        shrinker.ending = gn_trial_run(spec, &shrinker.best, NULL, NULL);
    bool holds = gn_is_same_fault(&shrinker.ending, ending);
    gn_plan_free(holds ? trial : &shrinker.best);
    if (!holds) return false;
    *trial = shrinker.best;
    *ending = shrinker.ending;
    return true;
}
