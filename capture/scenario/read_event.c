/* Reads an event: its trigger, then its action. */
#include "capture/scenario/reader_internal.h"

#include <string.h>
#include <strings.h>

#include "gnista/keys.h"

#define WHEEL_LIMIT 1000000

static bool read_trigger(GnWords *words, GnEvent *event, GnPlace *number)
{
    /* `end` is read elsewhere. It is here so that a slip in it gets the right suggestion. */
    static const char *const triggers[] = {[GN_AT_FRAME] = "frame", [GN_AT_TICK] = "tick", "end"};
    size_t trigger, call;
    if (!gn_words_choose(words, "trigger", triggers, GN_COUNT(triggers), &trigger)) return false;
    event->trigger = (GnTrigger)trigger;
    *number = words->place;
    if (!gn_words_number(words, trigger == GN_AT_TICK ? "the tick" : "the frame", 0, GN_COUNT_LIMIT,
                         &event->at))
        return false;

    GnPlace before = words->place;
    if (!gn_words_accept(words, "before")) return true;
    if (trigger == GN_AT_TICK)
        return gn_words_fail(words, before, "'before' goes with 'at frame', not 'at tick'");
    const char *calls[GN_CALL_LIMIT];
    for (int32_t i = 0; i < GN_CALL_LIMIT; i++) calls[i] = gn_call_name(i);
    if (!gn_words_choose(words, "system call", calls, GN_CALL_LIMIT, &call)) return false;
    event->trigger = GN_BEFORE_CALL;
    event->call = (GnCall)call;
    event->nth = 1;
    return strspn(gn_words_peek(words), "+-0123456789") == 0 ||
           gn_words_number(words, "which call", 1, GN_COUNT_LIMIT, &event->nth);
}

static bool read_key_code(GnWords *words, int32_t *code)
{
    static const struct {
        const char *name;
        GnKey key;
    } aliases[] = {{"escape", GN_KEY_ESC},
                   {"return", GN_KEY_ENTER},
                   {"control", GN_KEY_CTRL},
                   {"lshift", GN_KEY_SHIFT}};

    if (strncasecmp(gn_words_peek(words), "code:", 5) == 0 && gn_words_split(words, ":")) {
        int64_t number;
        gn_words_skip(words);
        bool ok = gn_words_number(words, "a key's code", 0, GN_KEY_LIMIT - 1, &number);
        *code = (int32_t)number;
        return ok;
    }
    for (size_t i = 0; i < GN_COUNT(aliases); i++) {
        *code = (int32_t)aliases[i].key;
        if (gn_words_accept(words, aliases[i].name)) return true;
    }
    const char *names[GN_KEY_LIMIT];
    for (int32_t i = 0; i < GN_KEY_LIMIT; i++) names[i] = gn_key_name(i);
    size_t index;
    bool ok = gn_words_choose(words, "key", names, GN_KEY_LIMIT, &index);
    *code = (int32_t)index;
    return ok;
}

static bool read_key(GnWords *words, GnAction *action)
{
    static const char *const moves[] = {
        [GN_ACTION_KEY_DOWN] = "down", [GN_ACTION_KEY_UP] = "up", [GN_ACTION_KEY_TAP] = "tap"};
    size_t move;
    if (!read_key_code(words, &action->x) ||
        !gn_words_choose(words, "key movement", moves, GN_COUNT(moves), &move))
        return false;
    action->kind = (GnActionKind)move;
    return true;
}

static bool read_mouse(GnWords *words, GnAction *action)
{
    static const char *const buttons[] = {
        [GN_MOUSE_LEFT] = "left", [GN_MOUSE_RIGHT] = "right", [GN_MOUSE_MIDDLE] = "middle"};
    if (gn_words_accept(words, "out")) {
        action->kind = GN_ACTION_MOUSE_OUT;
        return true;
    }
    int64_t x, y;
    gn_words_split(words, "xX");
    if (!gn_words_number(words, "the pointer's x (or 'out')", INT16_MIN, INT16_MAX, &x) ||
        !gn_words_number(words, "the pointer's y", INT16_MIN, INT16_MAX, &y))
        return false;
    action->x = (int32_t)x;
    action->y = (int32_t)y;
    for (size_t button; words->has_word; action->amount |= (int64_t)button) {
        if (!gn_words_choose(words, "button", buttons, GN_COUNT(buttons), &button)) return false;
    }
    return true;
}

static bool read_words(GnWords *words, GnAction *action)
{
    const char *text = gn_words_peek(words);
    const char *fault = action->kind == GN_ACTION_MARK ? gn_mark_fault(text) : NULL;
    if (fault)
        return gn_words_fail(words, words->place, "'%.80s' cannot be a mark: %s", text, fault);
    if (*text == '\0' || strlen(text) >= sizeof action->text)
        return gn_words_fail(words, words->place, "the text must have 1 to %zu bytes",
                             sizeof action->text - 1);
    memcpy(action->text, text, strlen(text));
    gn_words_skip(words);
    return true;
}

static bool read_action(GnWords *words, GnAction *action, GnPlace *argument)
{
    static const char *const kinds[] = {
        [GN_ACTION_KEY_DOWN] = "key",    [GN_ACTION_MOUSE] = "mouse",
        [GN_ACTION_WHEEL] = "wheel",     [GN_ACTION_RESIZE] = "resize",
        [GN_ACTION_GAP] = "gap",         [GN_ACTION_LOAD] = "load",
        [GN_ACTION_MARK] = "mark",       [GN_ACTION_TEXT] = "text",
        [GN_ACTION_HIDE] = "hide",       [GN_ACTION_SHOW] = "show",
        [GN_ACTION_TEXT + 1] = "before", [GN_ACTION_TEXT + 2] = "expect"};
    GnPlace place = words->place;
    size_t kind;
    if (!gn_words_choose(words, "action", kinds, GN_COUNT(kinds), &kind)) return false;
    action->kind = (GnActionKind)kind;
    *argument = words->place;
    switch (kind) {
    case GN_ACTION_KEY_DOWN: return read_key(words, action);
    case GN_ACTION_MOUSE: return read_mouse(words, action);
    case GN_ACTION_WHEEL:
        return gn_words_number(words, "the number of steps", -WHEEL_LIMIT, WHEEL_LIMIT,
                               &action->amount);
    case GN_ACTION_RESIZE:
        return gn_words_size(words, GN_SCREEN_SIDE_LIMIT, &action->x, &action->y);
    case GN_ACTION_HIDE:
    case GN_ACTION_SHOW: return true;
    case GN_ACTION_GAP:
        return gn_words_number(words, "the gap in ticks", 1, GN_COUNT_LIMIT, &action->amount);
    case GN_ACTION_LOAD:
        return gn_words_number(words, "the load", 0, GN_LOAD_LIMIT, &action->amount);
    case GN_ACTION_MARK:
    case GN_ACTION_TEXT: return read_words(words, action);
    /* These two are among the choices so that a slip in one gets the right suggestion. */
    case GN_ACTION_TEXT + 1: return gn_words_fail(words, place, "an event has only one 'before'");
    default: return gn_words_fail(words, place, "'expect' follows `at frame N` or `at end`");
    }
}

static bool read_expectation(GnScenarioReader *reader, int64_t frame, GnPlace place)
{
    GnExpectation expectation = {.frame = frame, .place = place};
    if (!gn_expectation_read(&reader->words, &expectation)) return false;
    gn_list_push(&reader->scenario->expectations, expectation);
    return true;
}

bool gn_scenario_read_event(GnScenarioReader *reader)
{
    GnWords *words = &reader->words;
    if (gn_words_accept(words, "end"))
        return gn_words_accept(words, "expect")
                   ? read_expectation(reader, GN_AT_END, reader->line_start)
                   : gn_words_fail(words, words->place, "only 'expect' can follow `at end`");

    /* Lines put events in order and tell them apart, so included ones are numbered below 0. */
    GnEvent event = {.line = reader->depth == 0 ? reader->words.place.line
                                                : INT32_MIN + (int32_t)reader->places.count};
    GnEventPlaces places;
    if (!read_trigger(words, &event, &places.trigger)) return false;
    if (event.trigger == GN_AT_FRAME && gn_words_accept(words, "expect"))
        return read_expectation(reader, event.at, places.trigger);
    if (!read_action(words, &event.action, &places.action)) return false;
    gn_list_push(&reader->scenario->plan.events, event);
    gn_list_push(&reader->places, places);
    return true;
}
