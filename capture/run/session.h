/* One run, seen from inside its child process: what a host works with.
 *
 * Most hosts boot the session's machine and pass it the program's calls; frames, events and the end
 * then report themselves. One whose machine is elsewhere, or that has none, reports them itself.
 * The child's standard output and error are the run's log. */
#ifndef GN_CAPTURE_RUN_SESSION_H
#define GN_CAPTURE_RUN_SESSION_H

#include <setjmp.h>

#include "capture/run/channel.h"
#include "capture/run/run.h"

/* The largest file that a program can read from its `files` folder. */
#define GN_SERVED_FILE_LIMIT ((size_t)1 << 30)

typedef struct GnRules GnRules;

struct GnSession {
    const GnRunSpec *spec;
    const GnListener *listener;
    const char *scratch; /* See GnHost.needs_scratch. */
    GnChannel *channel;
    sigjmp_buf *way_out; /* Where a run with no child of its own ends. */
    size_t frames_sent;

    /* Set by gn_session_boot. */
    GnMachine machine;
    GnHarness harness; /* For gn_attach. */
    GnEvent *events;   /* The machine's copy of the scenario's. */
    GnObserver reporter;
    GnRules *rules;
    char served_path[GN_FILE_PATH_CAPACITY];
    GnBuffer served_file;

    /* Optional: the host's own observer, which gn_session_boot adds before any event fires. */
    GnObserver *host_observer;
    /* Set by a host whose program has asked for a window that its user cannot resize. */
    bool window_is_fixed;
    /* Optional: told first of a memory fault, in the signal handler. It may end the run.
     * `verb` is like "wrote to", and `place` like ", in game.so+0x1234" or empty. */
    void (*explain_fault)(GnSession *session, uint64_t address, const char *verb,
                          const char *place);
};

/* Starts the machine. The host gives `heap` and, if it likes, `map_heap` and `may_access`, whose
 * `user` is the session; all else is filled in. */
void gn_session_boot(GnSession *session, GnMachineHost host);

/* Answers one of the program's calls. It does not return once the run has ended. */
int64_t gn_session_call(GnSession *session, const GnCallArgs *call);

/* What the program has at a resolved path: a GnFileLookup whose `user` is the session. */
GnFileKind gn_session_find_file(void *user, const char *path, GnBytes *contents);

/* Says that the program is alive, and what the clock reads. */
void gn_session_beat(GnSession *session, int64_t tick);

/* Reports a frame, with its hash filled in. Its pixels are read only if the listener wants them. */
void gn_session_frame(GnSession *session, const GnFrame *frame, const uint32_t *pixels);

/* Reports that the scenario's event of that index has fired. */
void gn_session_fired(GnSession *session, size_t event, int64_t frame, int64_t tick);

/* Adds a line to the run's warnings and its log. */
void gn_session_warn(GnSession *session, const char *message);

/* Passes bytes to the listener's `note`. */
void gn_session_note(GnSession *session, const void *data, size_t size);

/* Ends the run as the program or the scenario meant it to. */
_Noreturn void gn_session_finish(GnSession *session);

/* Ends the run: BAD_INPUT if the program could not be started, CRASHED if it went wrong. */
_Noreturn void gn_session_fail(GnSession *session, GnStatus status, const char *format, ...)
    GN_PRINTF(3, 4);

/* Says where a rule is about to be broken, if that is not simply where the run stands. */
void gn_session_blame(GnSession *session, GnBlame blame);

/* Ends the run because the program broke a rule. */
_Noreturn void gn_session_break(GnSession *session, GnRule rule, const char *format, ...)
    GN_PRINTF(3, 4);

#endif
