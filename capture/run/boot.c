/* Wires a session's machine, and the engine's harness, to the session's reports. */
#include <string.h>

#include "capture/image/hash.h"
#include "capture/run/session.h"
#include "capture/run/watch.h"
#include "support/file.h"
#include "support/process.h"

/* From this many pixels on, a huge page is cheaper than faulting the window in page by page. */
#define DENSE_WINDOW_PIXELS 65536

static void report_fired(void *user, const GnEvent *event)
{
    GnSession *session = user;
    size_t index = ((uintptr_t)event - (uintptr_t)session->events) / sizeof *event;
    if (index < session->spec->plan->events.count)
        gn_session_fired(session, index, session->machine.frame_count, session->machine.now);
}

static void report_frame(void *user, const GnFrame *captured, bool hashed)
{
    GnSession *session = user;
    GnFrame frame = *captured;
    GnImage window = {frame.size.width, frame.size.height, session->machine.host.window};
    if (!hashed) frame.hash = gn_image_hash_cached(window, session->hash_cache);
    gn_session_frame(session, &frame, window.pixels);
}

static void report_played(void *user, const GnCardBlock *block)
{
    gn_session_played(user, block);
}

static void report_saved(void *user, const char *path, const GnBytes *contents)
{
    gn_session_saved(user, path, contents);
}

static void warn(void *user, const char *message)
{
    gn_session_warn(user, message);
}

static void report_declared(void *user, const char *name, int64_t value)
{
    const GnSession *session = user;
    gn_channel_send(session->channel, GN_MESSAGE_DECLARED,
                    (GnBytes){(const uint8_t *)&value, sizeof value},
                    (GnBytes){(const uint8_t *)name, strlen(name) + 1});
}

/* Tells the machine's failures apart: the kind is in the top byte, over the code or the call. */
static uint64_t failure_site(const GnMachine *machine)
{
    int64_t detail = machine->has_exited ? machine->exit_code : machine->bad_call;
    return (uint64_t)machine->end << 56 ^ (uint64_t)detail;
}

static void leave_if_ended(GnSession *session)
{
    const GnMachine *machine = &session->machine;
    gn_session_beat(session, machine->now);
    if (machine->end == GN_END_NONE) return;
    if (gn_machine_has_failed(machine))
        gn_session_end(session,
                       &(GnEnding){machine->end == GN_END_STALL ? GN_ENDING_STALL : GN_ENDING_CRASH,
                                   .blame = gn_session_here(session), .site = failure_site(machine),
                                   .what = machine->why});
    for (const GnProbe *probe = session->probe; probe; probe = probe->next) {
        if (probe->finish) probe->finish(probe->user, session);
    }
    if (machine->has_exited) gn_session_exit(session, machine->exit_code);
    gn_session_finish(session);
}

void gn_session_boot(GnSession *session, GnBacking host)
{
    const GnPlan *plan = session->spec->plan;
    const GnSettings *settings = &plan->settings;
    const GnListener *listener = session->listener;
    size_t screen_pixels = (size_t)settings->screen.width * (size_t)settings->screen.height;
    bool dense = settings->window.width * settings->window.height >= DENSE_WINDOW_PIXELS;
    host.user = session;
    host.window = gn_memory_reserve(screen_pixels * sizeof *host.window, dense);
    host.workspace = gn_memory_reserve(GN_MACHINE_WORKSPACE, false);
    host.find_file = gn_session_find_file;
    host.list_folder = gn_session_list_folder;
    host.font = gn_session_read_font(session);
    host.print = gn_log_to_stderr;
    host.warn = warn;
    host.copy_and_hash = gn_hash_copy_opaque;
    _Static_assert(GN_WINDOW_BLOCK_PIXELS == GN_HASH_BLOCK_PIXELS,
                   "the machine marks the hash's blocks");
    session->hash_cache = gn_hash_cache_over(
        gn_memory_reserve(gn_hash_cache_size(screen_pixels), false), screen_pixels);
    host.changed_blocks = session->hash_cache.changed;
    gn_machine_init(&session->machine, settings, &host);

    session->events = gn_heap_alloc(plan->events.count, sizeof(GnEvent));
    for (size_t i = 0; i < plan->events.count; i++) {
        session->events[i] = plan->events.items[i];
        gn_machine_schedule(&session->machine, &session->events[i]);
    }
    bool wants_declared = listener->declared || plan->demands.expectation_count > 0;
    session->harness = (GnHarness){.size = sizeof(GnHarness),
                                   .simd = gn_simd_allowed(),
                                   .user = session,
                                   .declare = wants_declared ? report_declared : NULL};
    if (session->host_observer) gn_machine_observe(&session->machine, session->host_observer);
    for (const GnProbe *probe = session->probe; probe; probe = probe->next) {
        if (probe->prepare) probe->prepare(probe->user, session);
    }

    /* Added last, so told first: a frame is reported before any probe ends the run over it. */
    session->reporter = (GnObserver){.user = session,
                                     .fired = report_fired,
                                     .captured = report_frame,
                                     .played = report_played,
                                     .saved = report_saved};
    gn_machine_observe(&session->machine, &session->reporter);
    if (listener->drew) gn_watch_pixel(session);
    gn_machine_start(&session->machine);
    leave_if_ended(session);
}

int64_t gn_session_call(GnSession *session, const GnCallArgs *call)
{
    int64_t result = gn_machine_call(&session->machine, call);
    if (call->number == GN_CALL_PRINT && call->args[2] == GN_PRINT_FAILURE_MARK && result > 0)
        gn_session_script_failed(
            session, (GnBytes){(const uint8_t *)(uintptr_t)call->args[0], (size_t)result});
    leave_if_ended(session);
    return result;
}
