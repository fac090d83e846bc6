/* Keeps the last whole frame and the partial ones since, and judges those at the next whole one. */
#include "tests/games/play.h"

#include "capture/image/hash.h"
#include "core/format.h"
#include "core/harness.h"
#include "tests/support/test.h"

static Play current;
static GnBuffer whole, partials;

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

static void captured(void *user, const GnFrame *frame, bool hashed)
{
    (void)user, (void)hashed;
    GnImage window = rig_window(current.rig);
    size_t size = gn_image_area(window) * 4;
    if (frame->part > 0) {
        current.partial_frames++;
        if (whole.size == size) gn_buffer_add(&partials, window.pixels, size);
        return;
    }
    for (size_t at = 0; whole.size == size && at < partials.size; at += 4) {
        uint32_t pixel = gn_load32(partials.data + at);
        current.torn_pixels +=
            pixel != gn_load32(whole.data + at % size) && pixel != window.pixels[at % size / 4];
    }
    gn_buffer_truncate(&partials, 0);
    gn_buffer_truncate(&whole, 0);
    gn_buffer_add(&whole, window.pixels, size);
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
    gn_buffer_free(&whole);
    current = (Play){.rig = rig_start(text)};
    static GnObserver observer;
    observer = (GnObserver){.captured = captured};
    gn_machine_observe(&current.rig->machine, &observer);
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
    for (size_t i = 0; i < scenario.events.count; i++) {
        const GnEvent *event = &scenario.events.items[i];
        if (event->action.kind == GN_ACTION_MARK) continue;
        gn_event_format(event, &text);
        gn_buffer_format(&text, "\n");
    }
    gn_scenario_free(&scenario);
    return gn_buffer_text(&text);
}
