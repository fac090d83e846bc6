/* Runs gn_main on a rig, and writes down what it declares. */
#include "tests/games/play.h"

#include "capture/image/hash.h"
#include "gnista/format.h"
#include "gnista/harness.h"
#include "tests/support/test.h"

static Play current;

static void declare(void *user, const char *name, int64_t value)
{
    (void)user;
    gn_buffer_format(&current.declared, " %s=%lld", name, (long long)value);
}

static void assertion_failed(void *user, const char *file, int32_t line, const char *condition)
{
    (void)user;
    fail_msg("%s:%d: expected %s", file, line, condition);
}

const Play *play(int64_t frames, const char *format, ...)
{
    static char text[1 << 14];
    size_t length = gn_format(text, sizeof text, "frames %lld\nat frame %lld key esc tap\n",
                              (long long)frames + 9, (long long)frames);
    va_list arguments;
    va_start(arguments, format);
    gn_format_list(text + length, sizeof text - length, format, arguments);
    va_end(arguments);

    gn_buffer_free(&current.declared);
    current = (Play){.rig = rig_start(text)};
    gn_attach(&(GnHarness){sizeof(GnHarness), gn_simd_allowed(), .declare = declare,
                           .assertion_failed = assertion_failed});
    assert_int_equal(gn_main(), 0);
    assert_int_equal(current.rig->machine.frame_count, frames);
    return &current;
}

int64_t play_value(const Play *played, const char *name)
{
    char key[64];
    size_t length = gn_format(key, sizeof key, " %s=", name);
    const char *last = NULL;
    for (const char *at = gn_buffer_text(&played->declared); (at = strstr(at, key)); at++)
        last = at;
    require(last);
    return strtoll(last + length, NULL, 10);
}

const char *play_events_of(const char *path)
{
    static GnBuffer text;
    GnScenario scenario;
    GnError err;
    assert_true(gn_scenario_read(path, &scenario, &err));
    gn_buffer_free(&text);
    for (size_t i = 0; i < scenario.plan.events.count; i++) {
        const GnEvent *event = &scenario.plan.events.items[i];
        if (event->action.kind == GN_ACTION_MARK) continue;
        gn_event_format(event, &text);
        gn_buffer_format(&text, "\n");
    }
    gn_scenario_free(&scenario);
    return gn_buffer_text(&text);
}
