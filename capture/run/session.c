/* What a child tells its parent, and its ways out. */
#include "capture/run/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/crc32.h"

static const GnBytes nothing = {NULL, 0};

static GnBytes bytes_of(const void *data, size_t size)
{
    return (GnBytes){data, size};
}

void gn_session_beat(GnSession *session, int64_t tick)
{
    session->channel->shared->heartbeat++;
    session->channel->shared->tick = tick;
}

void gn_session_frame(GnSession *session, const GnFrame *frame, const uint32_t *pixels)
{
    size_t index = session->frames_sent++;
    session->coming_frame = frame->number + (frame->part == 0);
    bool wanted = false;
    for (const GnProbe *probe = session->probe; probe; probe = probe->next)
        wanted |= probe->wants_picture && probe->wants_picture(probe->user, frame, index);
    size_t size = (size_t)frame->size.width * (size_t)frame->size.height * sizeof *pixels;
    gn_session_beat(session, frame->tick);
    gn_channel_send(session->channel, GN_MESSAGE_FRAME, bytes_of(frame, sizeof *frame),
                    wanted ? bytes_of(pixels, size) : nothing);
}

void gn_session_fired(GnSession *session, size_t event, int64_t frame, int64_t tick)
{
    GnFiredMessage fired = {event, frame, tick};
    gn_channel_send(session->channel, GN_MESSAGE_FIRED, bytes_of(&fired, sizeof fired), nothing);
}

void gn_session_played(GnSession *session, const GnCardBlock *block)
{
    const GnListener *listener = session->listener;
    while (listener && !listener->played) listener = listener->next;
    if (listener)
        gn_channel_send(session->channel, GN_MESSAGE_PLAYED, bytes_of(block, sizeof *block),
                        nothing);
}

void gn_session_saved(GnSession *session, const char *path, const GnBytes *contents)
{
    if (!session->listener->saved) return;
    GnSavedMessage saved = {.is_removed = !contents};
    snprintf(saved.path, sizeof saved.path, "%s", path);
    gn_channel_send(session->channel, GN_MESSAGE_SAVED, bytes_of(&saved, sizeof saved),
                    contents ? *contents : nothing);
}

void gn_session_source(GnSession *session, const char *name)
{
    gn_channel_send(session->channel, GN_MESSAGE_SOURCE, nothing, bytes_of(name, strlen(name) + 1));
}

void gn_session_version(GnSession *session, const char *library)
{
    gn_channel_send(session->channel, GN_MESSAGE_VERSION, nothing,
                    bytes_of(library, strlen(library)));
}

void gn_session_warn(GnSession *session, const char *message)
{
    dprintf(STDERR_FILENO, "warning: %s\n", message);
    gn_channel_send(session->channel, GN_MESSAGE_WARNING, nothing,
                    bytes_of(message, strlen(message)));
}

void gn_session_note(GnSession *session, const void *user, const void *data, size_t size)
{
    uint64_t address = (uintptr_t)user; /* It is the same in the parent. */
    gn_channel_send(session->channel, GN_MESSAGE_NOTE, bytes_of(&address, sizeof address),
                    bytes_of(data, size));
}

GnBlame gn_session_here(const GnSession *session)
{
    return (GnBlame){session->coming_frame, .tick = session->channel->shared->tick};
}

void gn_session_end(GnSession *session, const GnEnding *ending)
{
    gn_channel_send(session->channel, GN_MESSAGE_END, bytes_of(ending, sizeof *ending), nothing);
    if (session->way_out) siglongjmp(*session->way_out, 1);
    _exit(0);
}

void gn_session_finish(GnSession *session)
{
    gn_session_end(session, &(GnEnding){.kind = GN_ENDING_WELL});
}

void gn_session_exit(GnSession *session, int64_t code)
{
    gn_session_end(session, &(GnEnding){GN_ENDING_WELL, .has_exited = true, .exit_code = code});
}

void gn_session_refuse(GnSession *session, const char *format, ...)
{
    GnEnding ending = {.kind = GN_ENDING_REFUSED};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ending.what.message, sizeof ending.what.message, format, arguments);
    va_end(arguments);
    gn_session_end(session, &ending);
}

void gn_session_crash(GnSession *session, uint64_t site, const char *format, ...)
{
    GnEnding ending = {GN_ENDING_CRASH, .blame = gn_session_here(session), .site = site};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ending.what.message, sizeof ending.what.message, format, arguments);
    va_end(arguments);
    gn_session_end(session, &ending);
}

void gn_session_script_failed(GnSession *session, GnBytes text)
{
    if (session->spec->plan->rules[GN_RULE_ASSERTION] == GN_RULE_OFF) return;
    if (text.size > 0 && text.data[text.size - 1] == '\n') text.size--;
    GnEnding ending = {GN_ENDING_BROKEN_RULE, GN_RULE_ASSERTION, .blame = gn_session_here(session)};
    snprintf(ending.what.message, sizeof ending.what.message,
             "expected no run-time error, but got: %.*s",
             (int)(text.size < GN_ERROR_CAPACITY ? text.size : GN_ERROR_CAPACITY), text.data);
    ending.site = gn_name_key(ending.what.message);
    gn_session_end(session, &ending);
}
