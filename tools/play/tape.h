/* All that has happened to a run, whoever caused it, and the scenario that would do it again. */
#ifndef GN_TOOLS_PLAY_TAPE_H
#define GN_TOOLS_PLAY_TAPE_H

#include "tools/play/stepper.h"

/* A game is idle once it has waited this long with no frame. Its input is then timed in ticks. */
#define GN_IDLE_TICKS 5

typedef struct GnTaped {
    GnEvent event;
    GnMoment fired;
} GnTaped;

/* All zeros is empty. */
typedef struct GnTape {
    GN_LIST(GnTaped) events; /* In the order in which they fired. */
    GnMoment moment;         /* Of the last step. */
    int64_t waited;          /* Since the last frame. */
    bool has_idled;
} GnTape;

/* Adds an event that has fired. */
void gn_tape_add(GnTape *tape, const GnEvent *event, GnMoment fired);

/* Follows a step. */
void gn_tape_step(GnTape *tape, const GnStep *step);

/* Whether the game is idle at the last step. */
bool gn_tape_is_idle(const GnTape *tape);

/* The mark of the latest frame, or NULL. */
const char *gn_tape_latest_mark(const GnTape *tape);

/* Marks the latest frame, which must exist and have no mark, with a name that neither the tape nor
 * `source` has. Returns the event. */
GnEvent gn_tape_mark(GnTape *tape, const GnPlan *source);

/* Gives `out` the events and limits that replay the run to its last step, and no further. */
void gn_tape_cut(const GnTape *tape, GnPlan *out);

/* The same for a run that the program itself ended, after `elapsed` ticks: it ends so again. */
void gn_tape_cut_after_end(const GnTape *tape, int64_t elapsed, GnPlan *out);

/* Frees the events, and leaves the tape empty. */
void gn_tape_free(GnTape *tape);

#endif
