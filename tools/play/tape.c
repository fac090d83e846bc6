/* Events that are due together fire in file order, so the order in which they fired is a file
 * order that replays. */
#include "tools/play/tape.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

void gn_tape_add(GnTape *tape, const GnEvent *event, GnMoment fired)
{
    gn_list_push(&tape->events, (GnTaped){*event, fired});
}

void gn_tape_step(GnTape *tape, const GnStep *step)
{
    if (step->kind == GN_STEP_PARTIAL_FRAME) return;
    tape->moment = step->moment;
    tape->waited = step->kind == GN_STEP_FRAME ? 0 : tape->waited + step->ticks;
    tape->has_idled |= gn_tape_is_idle(tape);
}

bool gn_tape_is_idle(const GnTape *tape)
{
    return tape->waited >= GN_IDLE_TICKS;
}

/* The index of the first event that fired after the latest frame. */
static size_t after_latest_frame(const GnTape *tape)
{
    size_t index = tape->events.count;
    while (index > 0 && tape->events.items[index - 1].fired.frames >= tape->moment.frames) index--;
    return index;
}

const char *gn_tape_latest_mark(const GnTape *tape)
{
    size_t index = after_latest_frame(tape);
    const GnTaped *last = index > 0 ? &tape->events.items[index - 1] : NULL;
    bool marks = last && last->event.action.kind == GN_ACTION_MARK &&
                 last->fired.frames == tape->moment.frames - 1;
    return marks ? last->event.action.text : NULL;
}

static bool is_mark_named(const GnEvent *event, const char *name)
{
    return event->action.kind == GN_ACTION_MARK && strcasecmp(event->action.text, name) == 0;
}

static bool is_taken(const GnTape *tape, const GnPlan *source, const char *name)
{
    bool taken = false;
    for (size_t i = 0; i < tape->events.count; i++)
        taken |= is_mark_named(&tape->events.items[i].event, name);
    for (size_t i = 0; i < source->events.count; i++)
        taken |= is_mark_named(&source->events.items[i], name);
    return taken;
}

GnEvent gn_tape_mark(GnTape *tape, const GnPlan *source)
{
    GnTaped mark = {{GN_AT_FRAME, tape->moment.frames - 1, .action.kind = GN_ACTION_MARK},
                    {tape->moment.frames - 1, tape->moment.elapsed - tape->waited}};
    char *name = mark.event.action.text;
    int32_t number = 0;
    do snprintf(name, GN_NAME_CAPACITY, "mark-%d", ++number);
    while (is_taken(tape, source, name));

    size_t index = after_latest_frame(tape), later = tape->events.count - index;
    gn_list_push(&tape->events, mark);
    memmove(&tape->events.items[index + 1], &tape->events.items[index], later * sizeof mark);
    tape->events.items[index] = mark;
    return mark.event;
}

/* Keeps the events that fired within the limits, of which 0 is none. */
static void cut(const GnTape *tape, GnMoment limits, GnPlan *out)
{
    out->settings.frame_limit = limits.frames;
    out->settings.tick_limit = limits.elapsed;
    out->events.count = 0;
    for (size_t i = 0; i < tape->events.count; i++) {
        GnTaped taped = tape->events.items[i];
        taped.event.line = (int32_t)out->events.count + 1;
        if ((limits.frames == 0 || taped.fired.frames < limits.frames) &&
            (limits.elapsed == 0 || taped.fired.elapsed < limits.elapsed))
            gn_list_push(&out->events, taped.event);
    }
}

/* A game that has idled needs a limit in ticks, or its replay could count as stalled. */
void gn_tape_cut(const GnTape *tape, GnPlan *out)
{
    GnMoment end = tape->moment;
    if (gn_tape_is_idle(tape) || end.frames == 0)
        cut(tape, (GnMoment){0, end.elapsed > 0 ? end.elapsed : 1}, out);
    else
        cut(tape, (GnMoment){end.frames, tape->has_idled ? end.elapsed + 1 : 0}, out);
}

void gn_tape_cut_after_end(const GnTape *tape, int64_t elapsed, GnPlan *out)
{
    cut(tape, (GnMoment){tape->moment.frames + 1, tape->has_idled ? elapsed + 1 : 0}, out);
}

void gn_tape_free(GnTape *tape)
{
    free(tape->events.items);
    *tape = (GnTape){0};
}
