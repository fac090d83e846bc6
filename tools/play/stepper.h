/* A run that goes step by step. It stops at each frame and each advance of the clock, and goes on
 * when it is told to. Those are the two places where a scenario's events fire, so events that are
 * added there replay exactly. */
#ifndef GN_TOOLS_PLAY_STEPPER_H
#define GN_TOOLS_PLAY_STEPPER_H

#include "capture/run/run.h"

/* The events that one step can add. */
#define GN_STEP_EVENT_LIMIT 32

typedef enum GnStepKind { GN_STEP_FRAME, GN_STEP_PARTIAL_FRAME, GN_STEP_ADVANCE } GnStepKind;

/* How far a run has come. */
typedef struct GnMoment {
    int64_t frames;  /* Whole ones, captured so far. */
    int64_t elapsed; /* Ticks since the start. */
} GnMoment;

typedef struct GnStep {
    GnStepKind kind;
    GnMoment moment;
    int64_t ticks; /* Of an advance. A gap is no step. */
    GnSize size;   /* The window's. */
} GnStep;

/* What the run does next. */
typedef struct GnStepOrders {
    bool stop;
    bool cancel; /* Drop the events that have not fired, before these are added. */
    size_t count;
    GnEvent events[GN_STEP_EVENT_LIMIT];
} GnStepOrders;

/* Callbacks take `user` first. */
typedef struct GnStepper {
    void *user;
    /* The run waits until this returns. `frame` is the latest; `orders` starts as all zeros. */
    void (*step)(void *user, const GnStep *step, const GnFrame *frame, GnStepOrders *orders);
    void (*fired)(void *user, const GnEvent *event, GnMoment moment);
    /* The sound card has taken a block. */
    void (*sound)(void *user, const GnCardBlock *block);
    /* Shared memory for a whole screen, which gets each frame's pixels. */
    uint32_t *pixels;
    /* Optional: as GnListener has it. */
    void (*saved)(void *user, const char *path, const GnBytes *contents);
} GnStepper;

/* gn_run, for a host whose machine is the session's. The log goes to standard error. */
GnRunResult gn_stepper_run(const GnRunSpec *spec, const GnStepper *stepper);

#endif
