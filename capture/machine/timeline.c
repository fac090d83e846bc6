/* The clock, frames and events. Each of the three can set off the others, so they share a file:
 * a capture or an advance makes events due, and fire_due works through them. */
#include "capture/machine/machine_internal.h"

#include "core/mem.h"

static void enqueue(GnEventQueue *queue, GnEvent *event,
                    bool (*precedes)(const GnEvent *, const GnEvent *))
{
    GnEvent **link = &queue->first;
    if (queue->first && !precedes(event, queue->last)) link = &queue->last->next;
    while (*link && !precedes(event, *link)) link = &(*link)->next;
    event->next = *link;
    *link = event;
    if (!event->next) queue->last = event;
}

static bool is_called_sooner(const GnEvent *a, const GnEvent *b)
{
    if (a->due_call_count != b->due_call_count) return a->due_call_count < b->due_call_count;
    return gn_event_precedes(a, b);
}

void gn_machine_schedule(GnMachine *machine, GnEvent *event)
{
    event->due_call_count = 0;
    enqueue(event->trigger == GN_AT_TICK ? &machine->by_tick : &machine->by_frame, event,
            gn_event_precedes);
}

void gn_machine_cancel_events(GnMachine *machine)
{
    machine->by_frame = machine->by_tick = (GnEventQueue){0};
    memset(machine->by_call, 0, sizeof machine->by_call);
    machine->mark = NULL;
}

static void announce(GnMachine *machine, int32_t part, const GnEvent *mark, const uint64_t *hash)
{
    GnFrame frame = {machine->frame_count, part, machine->now, machine->size, hash ? *hash : 0, ""};
    if (mark) {
        memcpy(frame.mark, mark->action.text, sizeof frame.mark);
        GN_NOTIFY(machine, fired, mark);
    }
    if (part == 0) machine->frame_count++;
    GN_NOTIFY(machine, captured, &frame, hash != NULL);
}

static void interrupt(GnMachine *machine)
{
    if (machine->pending) announce(machine, ++machine->part_count, NULL, NULL);
}

static void advance(GnMachine *machine, int64_t ticks, bool is_gap)
{
    machine->now = gn_clamp64(machine->now + ticks, 0, 64 * GN_COUNT_LIMIT);
    machine->polls = machine->calls = 0;
    machine->idle_advances += machine->idle_advances < GN_STALL_ADVANCES;
    GN_NOTIFY(machine, advanced, ticks, is_gap);
    gn_machine_run_card(machine);
}

static void fire(GnMachine *machine, const GnEvent *event)
{
    const GnAction *action = &event->action;
    GnMachineInput *input = &machine->input;
    switch (action->kind) {
    case GN_ACTION_KEY_DOWN:
    case GN_ACTION_KEY_UP:
    case GN_ACTION_KEY_TAP:
        if (action->kind != GN_ACTION_KEY_UP) gn_machine_key(machine, action->x, false);
        if (action->kind != GN_ACTION_KEY_DOWN) gn_machine_key(machine, action->x, true);
        break;
    case GN_ACTION_MOUSE:
    case GN_ACTION_MOUSE_OUT:
        input->mouse_inside = action->kind == GN_ACTION_MOUSE;
        machine->counts.mouse_packets++;
        input->mouse_x = action->x;
        input->mouse_y = action->y;
        input->mouse_buttons = (int32_t)action->amount;
        break;
    case GN_ACTION_WHEEL:
        machine->counts.mouse_packets++;
        input->wheel_steps += action->amount;
        break;
    case GN_ACTION_LOAD: machine->load = action->amount; break;
    case GN_ACTION_TEXT: break;
    case GN_ACTION_RESIZE:
        interrupt(machine);
        gn_machine_resize(machine, (GnSize){action->x, action->y});
        break;
    case GN_ACTION_HIDE:
        interrupt(machine);
        machine->pending = false;
        machine->is_hidden = true;
        break;
    case GN_ACTION_SHOW:
        interrupt(machine);
        gn_machine_resize(machine, machine->size);
        machine->is_hidden = false;
        machine->owes_nudge = true;
        machine->idle_advances = 0;
        break;
    case GN_ACTION_GAP:
        interrupt(machine);
        advance(machine, action->amount, true);
        break;
    case GN_ACTION_MARK:
        /* A frame has one name. A second mark for it never fires, and so fails the run. */
        if (!machine->mark) machine->mark = event;
        return;
    }
    GN_NOTIFY(machine, fired, event);
}

/* Takes the first of the events that are due, or returns NULL. `call` is the one about to be
 * answered, or GN_CALL_LIMIT. */
static GnEvent *take_due(GnMachine *machine, GnCall call)
{
    GnEventQueue *due = NULL, *queue = &machine->by_frame;
    if (queue->first && queue->first->at <= machine->frame_count) due = queue;

    queue = &machine->by_tick;
    if (queue->first && queue->first->at <= machine->now - machine->settings.first_tick &&
        (!due || gn_event_precedes(queue->first, due->first)))
        due = queue;

    queue = call < GN_CALL_LIMIT ? &machine->by_call[call] : NULL;
    if (queue && queue->first && queue->first->due_call_count <= machine->call_counts[call] &&
        (!due || gn_event_precedes(queue->first, due->first)))
        due = queue;

    if (!due) return NULL;
    GnEvent *event = due->first;
    due->first = event->next;
    return event;
}

static void check_limits(GnMachine *machine)
{
    int64_t limit = machine->settings.tick_limit;
    if (limit > 0 && machine->now - machine->settings.first_tick >= limit)
        gn_machine_end(machine, GN_END_LIMIT);
    if (limit > 0 || machine->idle_advances < GN_STALL_ADVANCES || machine->end) return;
    if (machine->is_hidden && machine->by_tick.first) return; /* It may yet be shown. */
    gn_error_set(
        &machine->why,
        "the program stalled: it drew nothing while the clock advanced %d times. A game that "
        "%s needs `ticks` and `at tick` in place of `frames` and `at frame`",
        GN_STALL_ADVANCES, machine->is_hidden ? "stays hidden" : "draws nothing while idle");
    gn_machine_end(machine, GN_END_STALL);
}

static void fire_due(GnMachine *machine, GnCall call)
{
    for (GnEvent *event; !machine->end && (event = take_due(machine, call));) {
        if (event->trigger == GN_BEFORE_CALL && event->due_call_count == 0) {
            event->due_call_count = machine->call_counts[event->call] + event->nth;
            enqueue(&machine->by_call[event->call], event, is_called_sooner);
        } else {
            fire(machine, event);
        }
    }
    check_limits(machine);
}

void gn_machine_start(GnMachine *machine)
{
    fire_due(machine, GN_CALL_LIMIT);
}

void gn_machine_count_call(GnMachine *machine, GnCall call)
{
    machine->call_counts[call]++;
    if (machine->by_call[call].first) fire_due(machine, call);
}

void gn_machine_capture(GnMachine *machine, const uint64_t *hash)
{
    const GnEvent *mark = machine->mark;
    machine->mark = NULL;
    machine->pending = false;
    machine->part_count = machine->idle_advances = 0;
    announce(machine, 0, mark, hash);
    if (machine->frame_count == machine->settings.frame_limit)
        gn_machine_end(machine, GN_END_LIMIT);
    fire_due(machine, GN_CALL_LIMIT);
}

void gn_machine_settle(GnMachine *machine)
{
    if (machine->pending) gn_machine_capture(machine, NULL);
}

void gn_machine_wait(GnMachine *machine, int64_t ticks)
{
    gn_machine_settle(machine);
    if (machine->end) return;
    advance(machine, gn_clamp64(ticks, 1, GN_COUNT_LIMIT) + machine->load, false);
    fire_due(machine, GN_CALL_LIMIT);
}
