/* One run of one scenario, seen from outside. The program runs in a child process, so a crash or a
 * hang is a result like any other, and nothing survives from one run to the next. */
#ifndef GN_CAPTURE_RUN_RUN_H
#define GN_CAPTURE_RUN_RUN_H

#include "capture/image/image.h"
#include "capture/machine/machine.h"
#include "capture/scenario/scenario.h"
#include "gnista/harness.h"
#include "support/status.h"

#define GN_DEFAULT_TIMEOUT_SECONDS 10

typedef struct GnSession GnSession;
typedef struct GnRuleLog GnRuleLog;

/* A way to run a program: see capture/host/. */
typedef struct GnHost {
    const char *name;
    /* In the child: runs the program to its end, and leaves through one of session.h's exits. */
    void (*play)(GnSession *session);
    bool needs_scratch; /* It wants an empty folder, which is removed after the run. */
} GnHost;

/* What to run. All that it points to must outlive the run. */
typedef struct GnRunSpec {
    const GnScenario *scenario;
    const GnHost *host;
    const char *program; /* The .so or the executable; NULL where the scenario names a command. */
    GnBytes pak;         /* If not empty, the program finds it as /game.pak. */
    const char *files;   /* The program's root folder, or NULL for an empty one. */
    double timeout_seconds; /* How long the program may go without a call; 0 for ever. */
    bool in_process;        /* No child, and so no protection: for a debugger. Native only. */
} GnRunSpec;

/* Whoever wants to follow a run. Every callback may be NULL, and takes `user` first. What it is
 * handed lasts only for the call. */
typedef struct GnListener {
    void *user;

    /* These two are called in the child, on its own copy of `user`. */
    /* Before the machine starts: the place to add observers. */
    void (*prepare)(void *user, GnSession *session);
    /* Whether `frame` should bring its picture. `index` is its place in the manifest. */
    bool (*wants_picture)(void *user, const GnFrame *frame, size_t index);

    /* A frame; `picture` is NULL unless it was wanted. Returns whether the run should go on. */
    bool (*frame)(void *user, const GnFrame *frame, const GnImage *picture);
    /* One of the scenario's events has fired, on the way to that frame. */
    void (*fired)(void *user, const GnEvent *event, int64_t frame, int64_t tick);
    /* What the program printed, and the harness's warnings; in pieces of any size. */
    void (*log)(void *user, GnBytes text);
    /* A number that the game declared for the coming frame. */
    void (*declared)(void *user, const char *name, int64_t value);
    /* A draw, or a system call, has covered the window's pixel at watch_x, watch_y. */
    void (*drew)(void *user, const GnDrawNote *note);
    int32_t watch_x, watch_y;
    /* What an observer passed to gn_session_note. */
    void (*note)(void *user, GnBytes note);
} GnListener;

/* Where a run went wrong. */
typedef struct GnBlame {
    int64_t frame;
    int32_t part;
    int64_t tick;
    GnRect area; /* Around the pixels at fault, if a rule knows them. */
} GnBlame;

typedef struct GnRunResult {
    GnStatus status;
    GnError why;         /* Unless the status is OK; one line for each cause. */
    GnRule rule;         /* The rule that was broken, or GN_RULE_COUNT. A hang counts as a crash. */
    int64_t frame, tick; /* Where the run ended: on the way to this frame, at this reading. */
    GnBlame blame;       /* If a rule was broken. */
    GnBuffer warnings;   /* The harness's, one a line. They are in the log as well. */
} GnRunResult;

/* Runs the scenario to its end, until the listener stops it, or until gn_interrupted(). A run that
 * was stopped has the status OK. It applies the scenario's rules; the listener hears nothing of the
 * second runs that some of them make. */
GnRunResult gn_run(const GnRunSpec *spec, const GnListener *listener);

/* For the rules: gn_run with no second run. It fills `rule_log`, which starts empty. */
GnRunResult gn_run_once(const GnRunSpec *spec, const GnListener *listener, GnRuleLog *rule_log);

/* Frees what a result holds. */
void gn_run_result_free(GnRunResult *result);

#endif
