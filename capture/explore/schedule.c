/* A schedule is a few moves. Each seed leaves some kinds of move out altogether, so that one kind
 * cannot always hide what another would show, and moves tend to gather, since many faults need two
 * things to happen close together. */
#include "capture/explore/schedule.h"

#include "capture/explore/trial.h"
#include "gnista/keys.h"
#include "gnista/random.h"

#define MOST_MOVES 8
#define STORM_FRAMES 24
#define STORM_GAPS_A_CALL 32
#define STORM_GAPS 192
#define MOST_HELD_KEYS 4
#define LONGEST_GAP_TICKS 6000
/* moonshot has eight task slots. */
#define MOST_LOAD 7
#define LAST_THREAD_ORDER 999999

typedef struct Planner {
    const GnPlan *base;
    const GnCallMap *calls;
    GnRandom random;
    GnPlan trial;
    int32_t line;
    size_t focus; /* The spot that moves gather around. */
} Planner;

static int32_t between(Planner *planner, int32_t low, int32_t high)
{
    return gn_random_range(&planner->random, low, high);
}

static bool one_in(Planner *planner, int32_t count)
{
    return between(planner, 1, count) == 1;
}

static int64_t below(Planner *planner, int64_t bound)
{
    return gn_random_below(&planner->random, (uint32_t)gn_clamp64(bound, 1, UINT32_MAX));
}

static size_t pick_spot(Planner *planner)
{
    int64_t count = (int64_t)planner->calls->spots.count;
    if (one_in(planner, 2)) return (size_t)below(planner, count);
    return (size_t)gn_clamp64((int64_t)planner->focus + between(planner, -8, 8), 0, count - 1);
}

static GnEvent before(const GnSpot *spot, int64_t nth)
{
    return (GnEvent){.trigger = GN_BEFORE_CALL, .at = spot->frame, .call = spot->call, .nth = nth};
}

/* An event with a trigger, and no action yet. */
static GnEvent pick_moment(Planner *planner)
{
    const GnCallMap *calls = planner->calls;
    /* A game that is idle makes no frames, and only ticks reach into that time. */
    if (one_in(planner, planner->base->settings.tick_limit > 0 ? 3 : 8))
        return (GnEvent){.trigger = GN_AT_TICK, .at = below(planner, calls->ticks)};
    if (calls->spots.count == 0 || one_in(planner, 6))
        return (GnEvent){.trigger = GN_AT_FRAME, .at = below(planner, calls->frames)};
    const GnSpot *spot = &calls->spots.items[pick_spot(planner)];
    return before(spot, 1 + below(planner, spot->count));
}

static GnEvent later(GnEvent moment, int64_t delay)
{
    moment.at += delay;
    return moment;
}

static void add(Planner *planner, GnEvent moment, GnAction action)
{
    moment.line = planner->line++;
    moment.action = action;
    gn_list_push(&planner->trial.events, moment);
}

static void add_gap_at(Planner *planner, GnEvent moment)
{
    int32_t longest = one_in(planner, 2) ? 4 : one_in(planner, 6) ? LONGEST_GAP_TICKS : 100;
    add(planner, moment, (GnAction){.kind = GN_ACTION_GAP, .amount = between(planner, 1, longest)});
}

static void add_gap(Planner *planner)
{
    add_gap_at(planner, pick_moment(planner));
}

/* A gap in front of every call of a few frames. */
static void add_storm(Planner *planner)
{
    const GnCallMap *calls = planner->calls;
    if (calls->spots.count == 0) return;
    size_t index = pick_spot(planner);
    int64_t end = calls->spots.items[index].frame + between(planner, 1, STORM_FRAMES);
    for (int32_t added = 0; index < calls->spots.count && added < STORM_GAPS; index++) {
        const GnSpot *spot = &calls->spots.items[index];
        if (spot->frame >= end) break;
        int32_t count = gn_min(spot->count, STORM_GAPS_A_CALL);
        int64_t skipped = below(planner, spot->count - count + 1);
        for (int32_t i = 1; i <= count; i++, added++)
            add(planner, before(spot, skipped + i), (GnAction){.kind = GN_ACTION_GAP, .amount = 1});
    }
}

static void add_load(Planner *planner)
{
    GnEvent start = pick_moment(planner);
    add(planner, start,
        (GnAction){.kind = GN_ACTION_LOAD, .amount = between(planner, 1, MOST_LOAD)});
    if (one_in(planner, 2))
        add(planner, later(start, between(planner, 1, 30)), (GnAction){.kind = GN_ACTION_LOAD});
}

static GnSize pick_size(Planner *planner)
{
    /* What moonshot's tiling gives, the whole screen included. */
    static const GnSize real[] = {{512, 752},
                                  {1024, 376},
                                  {512, 376},
                                  {512, 368},
                                  {1024, 368},
                                  {1024, 752},
                                  {GN_SCREEN_SIDE_LIMIT, GN_SCREEN_SIDE_LIMIT}};
    const GnSettings *settings = &planner->base->settings;
    GnSize size = planner->calls->window;
    switch (between(planner, 0, 7)) {
    case 0: break;
    case 1:
        size.width += between(planner, -3, 3);
        size.height += between(planner, -3, 3);
        break;
    case 2:
        if (!one_in(planner, 3)) size.width = between(planner, 1, 16);
        if (!one_in(planner, 3)) size.height = between(planner, 1, 16);
        break;
    case 3:
    case 4:
        size.width = between(planner, 1, settings->screen.width);
        size.height = between(planner, 1, settings->screen.height);
        break;
    default: size = real[below(planner, GN_COUNT(real))];
    }
    return size;
}

static void add_size(Planner *planner, GnEvent moment, GnSize size)
{
    GnSize screen = planner->base->settings.screen;
    add(planner, moment,
        (GnAction){.kind = GN_ACTION_RESIZE,
                   .x = gn_clamp(size.width, 1, screen.width),
                   .y = gn_clamp(size.height, 1, screen.height)});
}

static void add_resize(Planner *planner)
{
    if (planner->calls->window_is_fixed) return;
    GnEvent moment = pick_moment(planner);
    GnSize size = pick_size(planner);
    /* moonshot's nudge: one pixel short, for one look. */
    if (one_in(planner, 8)) {
        add_size(planner, moment, (GnSize){size.width, size.height - 1});
        moment = later(moment, 1);
    }
    add_size(planner, moment, size);
    if (!one_in(planner, 4))
        add_size(planner, later(moment, between(planner, 0, 16)), planner->calls->window);
}

/* Mostly a key that the game is likely to use. */
static int32_t pick_key(Planner *planner)
{
    static const GnKey usual[] = {GN_KEY_LEFT,  GN_KEY_RIGHT, GN_KEY_UP, GN_KEY_DOWN, GN_KEY_SPACE,
                                  GN_KEY_ENTER, GN_KEY_W,     GN_KEY_A,  GN_KEY_S,    GN_KEY_D};
    const GnPlan *base = planner->base;
    if (base->events.count > 0 && one_in(planner, 2)) {
        const GnEvent *own = &base->events.items[below(planner, (int64_t)base->events.count)];
        if (own->action.kind <= GN_ACTION_KEY_TAP) return own->action.x;
    }
    /* Esc is left out, since it ends most runs. */
    if (one_in(planner, 4)) return between(planner, GN_KEY_1, GN_KEY_DELETE);
    return usual[below(planner, GN_COUNT(usual))];
}

static void add_key(Planner *planner, GnEvent moment, GnActionKind kind, int32_t key)
{
    add(planner, moment, (GnAction){.kind = kind, .x = key});
}

/* Taps at one moment: now and then enough to fill the queue, so that a release is lost. */
static void add_burst(Planner *planner)
{
    GnEvent moment = pick_moment(planner);
    int32_t count = one_in(planner, 8) ? GN_KEY_QUEUE_CAPACITY / 2 + 2 : between(planner, 1, 16);
    if (one_in(planner, 2)) add_key(planner, moment, GN_ACTION_KEY_DOWN, pick_key(planner));
    for (int32_t i = 0; i < count; i++)
        add_key(planner, moment, GN_ACTION_KEY_TAP, pick_key(planner));
}

/* Held keys, of which the last repeats. A change of focus loses their release, or their press. The
 * release often comes during a gap, where a game is likely to take its other branch. */
static void add_hold(Planner *planner)
{
    GnEvent moment = pick_moment(planner);
    int32_t keys[MOST_HELD_KEYS], count = between(planner, 1, MOST_HELD_KEYS);
    for (int32_t i = 0; i < count; i++) keys[i] = pick_key(planner);
    for (int32_t first = 0, presses = between(planner, 0, 3); presses > 0; presses--) {
        for (int32_t i = first; i < count; i++)
            add_key(planner, moment, GN_ACTION_KEY_DOWN, keys[i]);
        first = count - 1;
        moment = later(moment, between(planner, 1, 3));
    }
    if (one_in(planner, 4)) return;
    if (!one_in(planner, 3)) add_gap_at(planner, moment);
    for (int32_t i = 0; i < count; i++) add_key(planner, moment, GN_ACTION_KEY_UP, keys[i]);
}

void gn_schedule_trim(GnPlan *trial)
{
    const GnSettings *settings = &trial->settings;
    size_t kept = 0;
    for (size_t i = 0; i < trial->events.count; i++) {
        const GnEvent *event = &trial->events.items[i];
        int64_t limit = event->trigger == GN_AT_TICK ? settings->tick_limit : settings->frame_limit;
        if (limit == 0 || event->at < limit) trial->events.items[kept++] = *event;
    }
    trial->events.count = kept;
}

GnPlan gn_schedule_make(const GnPlan *base, const GnCallMap *calls, uint64_t seed)
{
    static void (*const moves[])(Planner *) = {add_gap,    add_storm, add_load,
                                               add_resize, add_burst, add_hold};
    Planner planner = {
        base, calls, gn_random_seed(seed, 0), gn_plan_copy(base), GN_FIRST_ADDED_LINE, 0};
    planner.focus = (size_t)below(&planner, (int64_t)calls->spots.count);
    int32_t allowed = between(&planner, 1, (1 << GN_COUNT(moves)) - 1);
    for (int32_t left = between(&planner, 2, MOST_MOVES); left > 0;) {
        int64_t move = below(&planner, GN_COUNT(moves));
        if ((allowed >> move & 1) == 0) continue;
        moves[move](&planner);
        left--;
    }
    if (calls->has_threads && !one_in(&planner, 4))
        planner.trial.thread_order = between(&planner, 1, LAST_THREAD_ORDER);
    gn_schedule_trim(&planner.trial);
    gn_plan_sort(&planner.trial);
    return planner.trial;
}
