/* What has been played, and the file that --record makes of it. */
#ifndef GN_TOOLS_PLAY_RECORDING_H
#define GN_TOOLS_PLAY_RECORDING_H

#include "capture/suite/game.h"
#include "tools/play/tape.h"

typedef struct GnRecording {
    const GnScenario *scenario; /* What play began from. */
    GnPlan plan;                /* The scenario's, with the marks that were set while watching. */
    GnTape tape;
    GnTape old_tape;   /* From before a restart, until the new one has caught up. */
    int32_t next_line; /* For the next event that play adds. */
    bool has_marked;

    const char *path;      /* The file, or NULL if none is wanted. */
    GnSaves carried;       /* The root that play began with, if saves were part of it. */
    GnScenarioPaths paths; /* They lead from its folder, as any scenario's do. */
} GnRecording;

/* A recording with an empty tape and no file. */
GnRecording gn_recording_make(const GnScenario *scenario);

/* Gives it a file. It fails if that could not be written, so that nobody plays for nothing. */
bool gn_recording_set_file(GnRecording *recording, const char *path, const GnGameOptions *options,
                           const GnGame *game, GnError *err);

/* Starts a new tape. Returns a plan with no end, and with the old tape's events if play is `live`,
 * or else the scenario's. */
GnPlan gn_recording_rewind(GnRecording *recording, bool live);

/* Drops what the scenario expects from this frame on, where play no longer follows it. */
void gn_recording_depart(GnRecording *recording, int64_t frame);

/* Writes its `plan`, and beside it a folder NAME.files of what it carries. If that fails, the text
 * goes to standard output so that it is not lost. */
bool gn_recording_save(GnRecording *recording, GnError *err);

/* Frees what a recording holds. */
void gn_recording_free(GnRecording *recording);

#endif
