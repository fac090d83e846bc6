/* One run of one scenario, seen from outside. The program runs in a child process, so a crash or a
 * hang is a result like any other, and nothing survives from one run to the next. */
#ifndef GN_CAPTURE_RUN_RUN_H
#define GN_CAPTURE_RUN_RUN_H

#include "capture/image/image.h"
#include "capture/machine/machine.h"
#include "capture/run/ending.h"
#include "capture/saves/saves.h"
#include "gnista/harness.h"
#include "support/path.h"

#define GN_DEFAULT_TIMEOUT_SECONDS 10

typedef struct GnSession GnSession;
typedef struct GnTap GnTap;

/* A way to run a program: see capture/host/. */
typedef struct GnHost {
    const char *name;
    const GnTraits *traits;
    /* Optional: the file that the scenario's program is, on the heap; or NULL and an error. */
    char *(*find_program)(const GnScenario *scenario, GnError *err);
    /* In the child: runs the program to its end, and leaves through one of session.h's exits. */
    void (*play)(GnSession *session);
    bool sees_declared;     /* It hears the values that a game declares. */
    bool can_share_process; /* It can run with no child: see GnRunSpec.in_process. */
    bool needs_scratch;     /* It wants an empty folder, which is removed after the run. */
    /* If not 0, a presented pixel of this value has not been drawn since the last resize. */
    uint32_t undrawn_color;
    const char *resize_advice; /* Optional: what such a program should do about a resize. */
} GnHost;

/* What to run. All that it points to must outlive the run. */
typedef struct GnRunSpec {
    const GnScenario *scenario;
    const GnPlan *plan; /* The scenario's own, or one made from it. */
    const GnHost *host;
    const char *program; /* The .so or the executable; NULL where the scenario names a command. */
    GnBytes pak;         /* If not empty, the program finds it as /game.pak. */
    const char *scripts; /* The folder that the pak was made from, if that is known. */
    GnSaves saves;       /* Borrowed. The program finds them in its root, in front of `files`. */
    const char *files;   /* The program's root folder, or NULL for an empty one. */
    /* Optional, for a command: an empty folder of the caller's, in which its pictures are left as
     * files. The run then has no frames. */
    const char *stills;
    double timeout_seconds; /* How long the program may go without a call; 0 for ever. */
    bool in_process;        /* No child, and so no protection: for a debugger. */
    const GnTap *tap;       /* Optional. */
} GnRunSpec;

/* The same run with another plan. */
static inline GnRunSpec gn_run_replanned(const GnRunSpec *spec, const GnPlan *plan)
{
    GnRunSpec other = *spec;
    other.plan = plan;
    return other;
}

/* A source file that the program has named, as seen from the working folder; for free(). */
static inline char *gn_run_source_path(const GnRunSpec *spec, const char *file)
{
    return gn_path_join(spec->scripts && gn_path_has_suffix(file, ".sun") ? spec->scripts : "",
                        file);
}

/* Whoever takes part in a run from inside its child process. Every callback may be NULL. It takes
 * the child's own copy of `user`, so what it changes there the parent never sees. */
typedef struct GnProbe GnProbe;
struct GnProbe {
    void *user;
    /* Before the machine starts: the place to add observers. */
    void (*prepare)(void *user, GnSession *session);
    /* Whether `frame` should bring its picture. `index` is its place in the manifest. */
    bool (*wants_picture)(void *user, const GnFrame *frame, size_t index);
    /* The machine has come to a good end. This may still end the run in another way. */
    void (*finish)(void *user, GnSession *session);
    const GnProbe *next; /* Another, which is called after this one. */
};

/* Whoever follows a run from the parent process. Every callback may be NULL, and takes `user`
 * first. What it is handed lasts only for the call. */
typedef struct GnListener GnListener;
struct GnListener {
    void *user;
    /* A frame; `picture` is NULL unless it was wanted. Returns whether the run should go on. */
    bool (*frame)(void *user, const GnFrame *frame, const GnImage *picture);
    /* The coming frame is read from a file of this name. */
    void (*source)(void *user, const char *name);
    /* One of the scenario's events has fired, on the way to that frame. */
    void (*fired)(void *user, const GnEvent *event, int64_t frame, int64_t tick);
    /* What the program printed, and the harness's warnings; in pieces of any size. */
    void (*log)(void *user, GnBytes text);
    /* A number that the game declared for the coming frame. */
    void (*declared)(void *user, const char *name, int64_t value);
    /* The program has written a file, or has removed it if `contents` is NULL. */
    void (*saved)(void *user, const char *path, const GnBytes *contents);
    /* A block that the sound card has played, unless it is silent. */
    void (*played)(void *user, const GnCardBlock *block);
    /* A draw, or a system call, has covered the window's pixel at watch_x, watch_y. */
    void (*drew)(void *user, const GnDrawNote *note);
    int32_t watch_x, watch_y;
    /* What the child sent to this `user` with gn_session_note. */
    void (*note)(void *user, GnBytes note);
    const GnListener *next; /* Another, which hears only the frames, the sound and its own notes. */
};

/* Takes part in every run of a spec, whoever starts it. */
struct GnTap {
    GnProbe probe;
    GnListener listener;
};

typedef struct GnRunResult {
    GnEnding ending;
    GnStatus status;        /* The ending's. */
    GnError why;            /* The ending's text, with the scenario's path. */
    bool was_stopped;       /* By a listener, or by an interrupt. */
    int64_t frame, tick;    /* Where the run ended: on the way to this frame, at this reading. */
    GnBuffer warnings;      /* The harness's, one a line. They are in the log as well. */
    GnBuffer versions;      /* Of the libraries that drew, one a line: "Mesa 22.3.6". */
    size_t unchecked_count; /* The expectations whose values the host could not see. */
} GnRunResult;

/* Runs the plan to its end, until the listener stops it, or until gn_interrupted(). The probe and
 * the listener may be NULL. It applies no rules: most callers want gn_run_with_rules. */
GnRunResult gn_run(const GnRunSpec *spec, const GnProbe *probe, const GnListener *listener);

/* Gives a result that ending, with its status and its text. */
void gn_run_result_end(GnRunResult *result, const GnRunSpec *spec, const GnEnding *ending);

/* Frees what a result holds. */
void gn_run_result_free(GnRunResult *result);

#endif
