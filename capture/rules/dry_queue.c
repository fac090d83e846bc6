/* The dry-queue rule: a program that streams sound must not let the card run out of it.
 *
 * The queue also empties at the end of every single effect, which is no fault. So a hole counts
 * only in a stream: writes at several ticks, with no long silence between them, that are not
 * answers to keys. There must be sound on both sides of the hole, too. A gap or a change of load
 * starts a new stream, since no program can foresee those. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>

#include "support/process.h"

#define STREAM_WRITES 4
#define LONG_SILENCE_FRAMES (GN_CARD_RATE / 4)
#define TAIL_FRAMES 16 /* Sound that is cut off is not silent for this long before the cut. */
#define NONE (-1)

typedef struct DryQueueRule {
    GnSession *session;
    GnObserver observer;
    int64_t write_count, write_tick; /* Of the stream so far. */
    bool has_read_key;               /* Since the last write. */
    bool ends_loud;                  /* What the card last had from the queue. */
    int64_t dry_frame;               /* Where the card first ran short since the last write. */
    int64_t hole_frame;              /* A `dry_frame` after which a stream went on. */
} DryQueueRule;

static _Noreturn void report(const DryQueueRule *rule, const GnCardBlock *next)
{
    gn_rule_break(
        rule->session, gn_rule_here(rule->session, GN_RULE_DRY_QUEUE),
        "the sound queue ran dry with no gap to excuse it: at %.3f s the card plays "
        "%" PRId64 " frames of silence in the middle of a sound\n"
        "The card takes %d frames at a time. Ask sound(0, 0) what is queued, and keep that "
        "many and your longest frame in the queue, as gn_mixer_update does.",
        (double)rule->hole_frame / GN_CARD_RATE,
        next->number * GN_CARD_BLOCK_FRAMES - rule->hole_frame, GN_CARD_BLOCK_FRAMES);
}

static bool is_loud(const GnCardBlock *block, int32_t from, int32_t to)
{
    for (int32_t i = gn_max(from, 0); i < to; i++) {
        if (block->samples[i][0] != 0 || block->samples[i][1] != 0) return true;
    }
    return false;
}

static void see_block(void *user, const GnCardBlock *block, int32_t frames)
{
    DryQueueRule *rule = user;
    if (rule->hole_frame != NONE && is_loud(block, 0, TAIL_FRAMES)) report(rule, block);
    rule->hole_frame = NONE;
    if (frames > 0) rule->ends_loud = is_loud(block, frames - TAIL_FRAMES, frames);
    if (frames == GN_CARD_BLOCK_FRAMES || rule->dry_frame != NONE) return;
    rule->dry_frame = block->number * GN_CARD_BLOCK_FRAMES + frames;
}

static void see_write(DryQueueRule *rule)
{
    const GnMachine *machine = &rule->session->machine;
    bool was_dry = rule->dry_frame != NONE;
    int64_t silent_frames = (machine->card.playing + 2) * GN_CARD_BLOCK_FRAMES - rule->dry_frame;
    if (was_dry && silent_frames > LONG_SILENCE_FRAMES) rule->write_count = 0;
    rule->write_count += machine->now != rule->write_tick && !rule->has_read_key;
    if (was_dry && rule->ends_loud && rule->write_count >= STREAM_WRITES && !rule->has_read_key)
        rule->hole_frame = rule->dry_frame;
    rule->write_tick = machine->now;
    rule->dry_frame = NONE;
    rule->has_read_key = false;
}

static void see_answer(void *user, const GnCallArgs *call, int64_t result)
{
    DryQueueRule *rule = user;
    bool is_sound = call->number == GN_CALL_SOUND;
    if (call->number == GN_CALL_KEY_POLL && result >= 0) rule->has_read_key = true;
    if (is_sound && call->args[0] != 0 && result > 0) see_write(rule);
    /* The program has thrown its sound away on purpose. */
    if (call->number == GN_CALL_SOUND_FORMAT ||
        (is_sound && call->args[0] == 0 && call->args[1] < 0)) {
        rule->write_count = 0;
        rule->hole_frame = NONE;
    }
}

static void see_event(void *user, const GnEvent *event)
{
    DryQueueRule *rule = user;
    if (event->action.kind == GN_ACTION_GAP || event->action.kind == GN_ACTION_LOAD)
        rule->write_count = 0;
}

void gn_dry_queue_attach(GnSession *session)
{
    DryQueueRule *rule = gn_memory_reserve(sizeof *rule, false);
    *rule =
        (DryQueueRule){session,
                       {rule, .answered = see_answer, .fired = see_event, .took_sound = see_block},
                       .write_tick = NONE,
                       .dry_frame = NONE,
                       .hole_frame = NONE};
    gn_machine_observe(&session->machine, &rule->observer);
}
