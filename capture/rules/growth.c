/* The heap-growth rule. A run is cut into eighths, and the least that the heap held in each is its
 * floor there. The rule is broken if the floor rises in each of the last four. Warming up, loading
 * a level and memory that is freed again all leave some step flat.
 *
 * The floors are kept in a fixed number of stretches, which double in length as the run goes on. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>

#include "support/process.h"

#define STRETCH_LIMIT 256
#define PARTS 8
#define RISES 4

typedef struct Floor {
    int64_t bytes, blocks;
} Floor;

struct GnGrowthRule {
    GnSession *session;
    GnObserver observer;
    Floor floors[STRETCH_LIMIT];
    int64_t stretch_frames;
};

static Floor lower(Floor a, Floor b)
{
    return b.bytes < a.bytes ? b : a;
}

static Floor held_now(const GnGuestHeap *heap)
{
    return (Floor){(int64_t)heap->live_bytes, (int64_t)(heap->block_count - heap->free_count)};
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    GnGrowthRule *rule = user;
    if (frame->part > 0) return;
    if (frame->number == STRETCH_LIMIT * rule->stretch_frames) {
        for (size_t i = 0; i < STRETCH_LIMIT / 2; i++)
            rule->floors[i] = lower(rule->floors[2 * i], rule->floors[2 * i + 1]);
        rule->stretch_frames *= 2;
    }
    Floor now = held_now(&rule->session->machine.heap);
    Floor *floor = &rule->floors[frame->number / rule->stretch_frames];
    *floor = frame->number % rule->stretch_frames == 0 ? now : lower(*floor, now);
}

static Floor lowest(const Floor *floors, int64_t count)
{
    Floor floor = floors[0];
    for (int64_t i = 1; i < count; i++) floor = lower(floor, floors[i]);
    return floor;
}

/* How many more frames the heap lasts, if it goes on gaining that much in that many frames. */
static int64_t frames_left(const GnGuestHeap *heap, Floor gain, int64_t frames)
{
    Floor now = held_now(heap);
    int64_t left = ((int64_t)heap->capacity - now.bytes) * frames / gain.bytes;
    if (!heap->can_free || gain.blocks <= 0) return left;
    return gn_clamp64((GN_GUEST_BLOCK_LIMIT - now.blocks) * frames / gain.blocks, 0, left);
}

void gn_growth_judge(const GnGrowthRule *rule)
{
    const GnMachine *machine = &rule->session->machine;
    if (machine->frame_count < GN_GROWTH_FEWEST_FRAMES) return;
    int64_t count = machine->frame_count / rule->stretch_frames, part = count / PARTS;
    const Floor *start = rule->floors + count - (RISES + 1) * part;
    Floor first = lowest(start, part), last = first;
    for (int64_t i = 1; i <= RISES; i++) {
        Floor next = lowest(start + i * part, part);
        if (next.bytes <= last.bytes) return;
        last = next;
    }
    Floor gain = {last.bytes - first.bytes, last.blocks - first.blocks};
    int64_t frames = RISES * part * rule->stretch_frames;
    GnEnding facts = {.rule = GN_RULE_HEAP_GROWTH,
                      .blame = {machine->frame_count - 1, .tick = machine->now},
                      .heap_runs_out_at =
                          machine->frame_count + frames_left(&machine->heap, gain, frames)};
    gn_rule_break(rule->session, facts,
                  "the heap keeps growing, by %" PRId64 " bytes over the last %" PRId64
                  " frames; it holds %zu of %zu bytes, and runs out at frame %" PRId64 "\n"
                  "Something calls alloc during play and does not give it back. Take memory at "
                  "start-up and reuse it: moonshot 0.2 cannot free.",
                  gain.bytes, frames, machine->heap.live_bytes, machine->heap.capacity,
                  facts.heap_runs_out_at);
}

/* A leak that uses the heap up would otherwise show only as the crash that follows. */
static void see_answer(void *user, const GnCallArgs *call, int64_t result)
{
    if (call->number == GN_CALL_ALLOC && call->args[0] > 0 && result == 0) gn_growth_judge(user);
}

GnGrowthRule *gn_growth_attach(GnSession *session)
{
    GnGrowthRule *rule = gn_memory_reserve(sizeof *rule, false);
    rule->session = session;
    rule->observer = (GnObserver){.user = rule, .answered = see_answer, .captured = see_frame};
    rule->stretch_frames = 1;
    gn_machine_observe(&session->machine, &rule->observer);
    return rule;
}
