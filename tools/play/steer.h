/* Steering a run from a window. The machine runs as in any replay, but step by step (stepper.h). At
 * each step it is held until real time has caught up, and the window's input then becomes events.
 * What fires goes on a tape, which is both the recording and the way back to the present frame
 * after a reload. */
#ifndef GN_TOOLS_PLAY_STEER_H
#define GN_TOOLS_PLAY_STEER_H

#include "ports/desktop/keeper.h"
#include "ports/inbox.h"
#include "tools/play/display.h"
#include "tools/play/pacer.h"
#include "tools/play/play.h"
#include "tools/play/recording.h"
#include "tools/play/version.h"

/* With --watch, a changed game is restarted and replayed, unseen, up to the present. */
typedef struct GnReloader {
    GnVersion version, next; /* `next` is open from a good reload until the restart. */
    GnWatcher watcher;
    bool restarting, catching_up;
    GnMoment present; /* It has caught up once it passes these frames or these ticks. */
} GnReloader;

typedef struct GnPlayWindow {
    GnDisplay display;
    GnImage picture;     /* The latest frame. */
    GnSize real_size;    /* On the desktop. */
    GnSize ordered_size; /* The last that the user's resizing gave the machine. */
    bool changed, fit;   /* What the display has yet to be told. */
    GnError notice;      /* Written over the picture, unless it is empty. */
} GnPlayWindow;

typedef struct GnPlay {
    const GnPlayOptions *options;
    const GnScenario *scenario;
    GnPacer pacer;
    GnReloader reloader;
    GnRecording recording;
    GnKeeper keeper;
    GnPlayWindow window;
    GnInbox inbox;
    bool live;        /* The user steers, and not the scenario. */
    bool taking_over; /* The scenario's events have yet to be cancelled. */
    bool at_end;      /* Of the scenario, or of the program. */
    bool closing;
} GnPlay;

/* Runs a spec until it ends, the window is closed, or a reload asks for a restart. */
GnRunResult gn_steer_run(GnPlay *play, const GnRunSpec *spec);

/* After the program has ended: keeps its last picture up, until a close or a reload. */
void gn_steer_linger(GnPlay *play);

/* Prints an error, and writes it over the picture. */
void gn_steer_show_error(GnPlay *play, const GnError *err);

#endif
