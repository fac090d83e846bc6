/* The lurch rule: the scenario runs again with no gaps and no load, and the game must declare the
 * same state.
 *
 * Neither ticks nor frames line the two runs up: a gap changes when animation draws, and so which
 * steps give a frame. The declarations themselves do. The first run notes between which of them
 * each input was there to be read, and the calm run hands it over at that same place. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "support/process.h"

typedef struct Lurch {
    const GnRuleLog *log; /* The parent's, which notes are sent to. */
    GnSession *session;
    GnObserver observer;
    void (*listener_declare)(void *user, const char *name, int64_t value);
    int64_t state_count;
    int64_t call_counts[GN_CALL_LIMIT]; /* Since the last declaration. */
    GN_LIST(GnAction) unread;
} Lurch;

static Lurch *attached; /* For the callbacks that are handed only the session. */

typedef struct Calm {
    const GnRuleLog *log;
    GnSession *session;
    GnObserver observer;
    GnEvent event;
    size_t next; /* The first delivery that has not been made. */
} Calm;

static bool can_read(int64_t call, GnActionKind kind)
{
    switch (kind) {
    case GN_ACTION_KEY_DOWN:
    case GN_ACTION_KEY_UP:
    case GN_ACTION_KEY_TAP: return call == GN_CALL_KEY_POLL;
    case GN_ACTION_MOUSE:
    case GN_ACTION_MOUSE_OUT: return call == GN_CALL_MOUSE_POLL;
    case GN_ACTION_WHEEL: return call == GN_CALL_WHEEL;
    case GN_ACTION_HIDE:
    case GN_ACTION_SHOW: return call == GN_CALL_WIN_INFO;
    case GN_ACTION_RESIZE: return call == GN_CALL_WIN_INFO || call == GN_CALL_MOUSE_POLL;
    default: return false;
    }
}

static void send(const Lurch *rule, GnRuleNote note)
{
    gn_session_note(rule->session, rule->log, &note, sizeof note);
}

static void declare(void *user, const char *name, int64_t value)
{
    const GnSession *session = user;
    Lurch *rule = attached;
    const int64_t *calls = rule->call_counts;
    GnState state = {.value = value,
                     .frame = session->machine.frame_count,
                     .tick = session->machine.now,
                     .starts_step = calls[GN_CALL_TICKS] + calls[GN_CALL_KEY_POLL] > 0};
    snprintf(state.name, sizeof state.name, "%s", name);
    send(rule, (GnRuleNote){GN_NOTE_STATE, .state = state});
    rule->state_count++;
    memset(rule->call_counts, 0, sizeof rule->call_counts);
    if (rule->listener_declare) rule->listener_declare(user, name, value);
}

static void see_event(void *user, const GnEvent *event)
{
    Lurch *rule = user;
    GnActionKind kind = event->action.kind;
    if (kind != GN_ACTION_GAP && kind != GN_ACTION_LOAD && kind != GN_ACTION_MARK)
        gn_list_push(&rule->unread, event->action);
}

static void see_answer(void *user, const GnCallArgs *call, int64_t result)
{
    (void)result;
    Lurch *rule = user;
    if (!gn_call_name(call->number)) return;
    int64_t nth = ++rule->call_counts[call->number];
    size_t kept = 0;
    for (size_t i = 0; i < rule->unread.count; i++) {
        GnDelivery delivery = {rule->unread.items[i], (GnCall)call->number, rule->state_count, nth};
        if (can_read(call->number, delivery.action.kind))
            send(rule, (GnRuleNote){GN_NOTE_DELIVERY, .delivery = delivery});
        else
            rule->unread.items[kept++] = delivery.action;
    }
    rule->unread.count = kept;
}

void gn_lurch_attach(GnSession *session, const GnRuleLog *log)
{
    Lurch *rule = attached = gn_memory_reserve(sizeof *rule, false);
    *rule = (Lurch){.log = log,
                    .session = session,
                    .observer = {.user = rule, .answered = see_answer, .fired = see_event},
                    .listener_declare = session->harness.declare};
    session->harness.declare = declare;
    gn_machine_observe(&session->machine, &rule->observer);
}

static void deliver(void *user, const GnCallArgs *call)
{
    Calm *calm = user;
    const Lurch *rule = attached;
    if (rule->state_count >= (int64_t)calm->log->states.count) gn_session_finish(calm->session);
    for (; calm->next < calm->log->deliveries.count; calm->next++) {
        const GnDelivery *due = &calm->log->deliveries.items[calm->next];
        if (due->state_count != rule->state_count || due->call != call->number ||
            due->nth > rule->call_counts[due->call] + 1)
            return;
        calm->event = (GnEvent){.trigger = GN_AT_FRAME, .action = due->action};
        gn_machine_schedule(&calm->session->machine, &calm->event);
        gn_machine_start(&calm->session->machine);
    }
}

static void prepare_calm(void *user, GnSession *session)
{
    Calm *calm = user;
    calm->session = session;
    calm->observer = (GnObserver){.user = calm, .calling = deliver};
    gn_machine_observe(&session->machine, &calm->observer);
}

static bool has_rough_timing(const GnPlan *plan)
{
    bool rough = plan->settings.load > 0;
    for (size_t i = 0; i < plan->events.count; i++) {
        GnActionKind kind = plan->events.items[i].action.kind;
        rough |= kind == GN_ACTION_GAP || kind == GN_ACTION_LOAD;
    }
    return rough;
}

static void run_calmly(const GnRunSpec *spec, const GnRuleLog *rough, GnRuleLog *out)
{
    GnPlan plan = {spec->plan->settings, .rules[GN_RULE_LURCH] = GN_RULE_ON};
    plan.settings.load = 0;
    GnRunSpec calm_spec = gn_run_replanned(spec, &plan);
    Calm calm = {.log = rough};
    GnRunResult result =
        gn_rules_run_once(&calm_spec, &(GnProbe){&calm, .prepare = prepare_calm}, NULL, out);
    gn_run_result_free(&result);
}

/* The calm run may never make the call that an input belongs in. From there on the two runs have
 * had different input, and say nothing about each other. */
static size_t comparable_count(const GnRuleLog *rough, const GnRuleLog *calm)
{
    size_t count =
        rough->states.count < calm->states.count ? rough->states.count : calm->states.count;
    if (calm->deliveries.count >= rough->deliveries.count) return count;
    size_t missed = (size_t)rough->deliveries.items[calm->deliveries.count].state_count;
    return missed < count ? missed : count;
}

static bool agree(const GnState *rough, const GnState *calm, GnError *why)
{
    const char *advice = "Move by a fixed step a frame, however many ticks have passed, and treat "
                         "input alike wherever it is read.";
    if (strcmp(rough->name, calm->name) != 0)
        return gn_fail(why, "the game declares '%s', but '%s' with the same input and no gaps\n%s",
                       rough->name, calm->name, advice);
    if (rough->value != calm->value)
        return gn_fail(why,
                       "'%s' is %" PRId64 ", but %" PRId64 " with the same input and no gaps\n%s",
                       rough->name, rough->value, calm->value, advice);
    if (calm->starts_step && !rough->starts_step)
        return gn_fail(why, "'%s' takes an extra step to catch up, but not without gaps\n%s",
                       rough->name, advice);
    return true;
}

bool gn_lurch_holds(const GnRunSpec *spec, const GnRuleLog *log, GnEnding *out)
{
    if (!has_rough_timing(spec->plan)) return true;
    GnRuleLog calm = {0};
    run_calmly(spec, log, &calm);
    bool holds = true;
    for (size_t i = 0, count = comparable_count(log, &calm); holds && i < count; i++) {
        const GnState *state = &log->states.items[i];
        holds = agree(state, &calm.states.items[i], &out->what);
        if (!holds) out->blame = (GnBlame){state->frame, 0, state->tick, {0}};
    }
    gn_rule_log_free(&calm);
    return holds;
}
