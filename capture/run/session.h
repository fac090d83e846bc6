/* One run, seen from inside its child process: what a host works with.
 *
 * Most hosts boot the session's machine and pass it the program's calls; frames, events and the end
 * then report themselves. One whose machine is elsewhere, or that has none, reports them itself.
 * The child's standard output and error are the run's log. */
#ifndef GN_CAPTURE_RUN_SESSION_H
#define GN_CAPTURE_RUN_SESSION_H

#include <setjmp.h>

#include "capture/image/hash.h"
#include "capture/run/channel.h"
#include "capture/run/served.h"

struct GnSession {
    const GnRunSpec *spec;
    const GnProbe *probe;
    const GnListener *listener; /* Only to see what it wants to hear: it is in the parent. */
    const char *scratch;        /* See GnHost.needs_scratch. */
    GnChannel *channel;
    sigjmp_buf *way_out; /* Where a run with no child of its own ends. */
    size_t frames_sent;
    int64_t coming_frame; /* The number of the next whole frame. */

    /* Set by gn_session_boot. */
    GnMachine machine;
    GnHarness harness; /* For gn_attach. */
    GnEvent *events;   /* The machine's copy of the scenario's. */
    GnObserver reporter;
    GnHashCache hash_cache; /* Of the window. */
    GnServed served;

    /* Optional: the host's own observer, which gn_session_boot adds before any event fires. */
    GnObserver *host_observer;
    /* Set by a host whose program has asked for a window that its user cannot resize. */
    bool window_is_fixed;
    /* Optional: told first of a memory fault, in the signal handler. It may end the run.
     * `verb` is like "wrote to", and `place` like ", in game.so+0x1234" or empty. */
    void (*explain_fault)(GnSession *session, uint64_t address, const char *verb,
                          const char *place);
};

/* Starts the machine. The host gives `heap` and, if it likes, `map_heap`, `protect` and
 * `may_access`, whose `user` is the session; all else is filled in. */
void gn_session_boot(GnSession *session, GnBacking host);

/* Answers one of the program's calls. It does not return once the run has ended. */
int64_t gn_session_call(GnSession *session, const GnCallArgs *call);

/* Says that the program is alive, and what the clock reads. */
void gn_session_beat(GnSession *session, int64_t tick);

/* Reports a frame, with its hash filled in. Its pixels are read only if the listener wants them. */
void gn_session_frame(GnSession *session, const GnFrame *frame, const uint32_t *pixels);

/* Says that the coming frame is read from a file of this name. */
void gn_session_source(GnSession *session, const char *name);

/* Reports that the scenario's event of that index has fired. */
void gn_session_fired(GnSession *session, size_t event, int64_t frame, int64_t tick);

/* The program has printed a run-time error with GN_PRINT_FAILURE_MARK. That ends the run as a false
 * assertion does, unless the plan overlooks those. */
void gn_session_script_failed(GnSession *session, GnBytes text);

/* Reports a block that the sound card has played. */
void gn_session_played(GnSession *session, const GnCardBlock *block);

/* Reports a file that the program has written or removed, as GnObserver's `saved` does. */
void gn_session_saved(GnSession *session, const char *path, const GnBytes *contents);

/* Reports a library that draws for the program, as its name, a space and its version. */
void gn_session_version(GnSession *session, const char *library);

/* Adds a line to the run's warnings and its log. */
void gn_session_warn(GnSession *session, const char *message);

/* Passes bytes to the `note` of the listener that has this `user`. */
void gn_session_note(GnSession *session, const void *user, const void *data, size_t size);

/* Where the run stands. */
GnBlame gn_session_here(const GnSession *session);

/* Ends the run in that way. The four below are short for the usual ways. */
_Noreturn void gn_session_end(GnSession *session, const GnEnding *ending);

/* Ends the run as the program or the plan meant it to. */
_Noreturn void gn_session_finish(GnSession *session);

/* The same, where the program has exited with a code that the plan allows. */
_Noreturn void gn_session_exit(GnSession *session, int64_t code);

/* Ends the run because the program cannot be started or replayed. */
_Noreturn void gn_session_refuse(GnSession *session, const char *format, ...) GN_PRINTF(2, 3);

/* Ends the run because the program went wrong here. See GnEnding for `site`. */
_Noreturn void gn_session_crash(GnSession *session, uint64_t site, const char *format, ...)
    GN_PRINTF(3, 4);

#endif
