/* The course that `check` and `accept` both take through a scenario's stills.
 *
 * The command runs once, and workers look at each picture. Most need nothing more. If any could
 * become a golden, the command runs a second time, since what does not repeat is never accepted,
 * and those stills are looked at again with both runs' pictures at hand. */
#ifndef GN_CAPTURE_SUITE_STILLS_RUN_H
#define GN_CAPTURE_SUITE_STILLS_RUN_H

#include "capture/check/still.h"
#include "capture/golden/stills.h"
#include "capture/suite/members.h"

/* One still, in a worker. All that it points to lasts for one call. */
typedef struct GnStillTask {
    const GnStills *stills;
    const GnStill *still;
    char *name;     /* "icons/text/bold" */
    char *file;     /* "text/bold.png" */
    char *evidence; /* Its folder. */
    GnTerms terms;
    bool is_crowded; /* Those before it have given more bytes than a report has room for. */

    const GnTranscript *second; /* The second run, or NULL before it. */
    char *second_path;          /* Its picture, or NULL if it wrote none. */
} GnStillTask;

typedef struct GnStillsRun {
    const GnSuiteOptions *options;
    const GnSuiteMember *member;
    const GnRunSpec *spec;
    void *user;
    /* In a worker: deals with one still, and adds what comes of it to `out`. Before the second run
     * it may instead add nothing and return false, to be called again after it. */
    bool (*look)(void *user, const GnStillTask *task, GnBuffer *out);
    /* Optional: called after a second run that ended well. */
    bool (*prepare)(void *user, const GnStills *stills, GnError *err);
    /* Optional: called at the end, if every still has been looked at. */
    void (*finish)(void *user, const GnStills *stills);
} GnStillsRun;

/* Adds what came of each still to `out`, in order. Whatever concerns the scenario as a whole goes
 * into `whole`: a run that failed, and warnings. */
void gn_stills_run(const GnStillsRun *run, GnVerdict *whole, GnBuffer *out);

/* Judges a task's still against its golden. The pair and the verdict both need freeing. */
void gn_still_task_judge(const GnStillTask *task, GnStillPair *pair, GnVerdict *verdict);

/* After the second run: whether it confirms the first. If not, the verdict says why. */
bool gn_still_task_confirm(const GnStillTask *task, const GnStillPair *pair, GnVerdict *verdict);

/* The stills of a member, with no list yet. `actual` is a folder, or NULL. */
GnStills gn_member_stills(const GnSuiteMember *member, const char *actual);

#endif
