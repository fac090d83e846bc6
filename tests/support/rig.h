/* A simulated machine inside the test's own process. While one is started it answers gn_syscall,
 * so a test can call the engine, or make calls itself, and then look at the window and the frames.
 * Once its run has ended, every call returns -1. */
#ifndef GN_TESTS_SUPPORT_RIG_H
#define GN_TESTS_SUPPORT_RIG_H

#include "capture/golden/manifest.h"
#include "capture/image/image.h"
#include "capture/scenario/scenario.h"

typedef struct RigFile {
    const char *path;
    GnBytes contents;
} RigFile;

typedef struct Rig {
    GnMachine machine;
    GnManifest frames; /* All that were captured, with their hashes. */
    GnBuffer log;      /* What was printed, and each warning on a line. */
    GnScenario scenario;
    GnObserver observer;
    GN_LIST(RigFile) files;
} Rig;

/* Starts a machine from a scenario's text, less its `game` line: "window 8 8\nframes 100". The rig
 * lasts until the next one starts. */
Rig *rig_start(const char *scenario);

/* Gives the program a file, at a path with no leading slash. Both must outlive the rig. */
void rig_add_file(Rig *rig, const char *path, const void *data, size_t size);

/* The window as it stands; its pixels are the machine's own. */
GnImage rig_window(const Rig *rig);

/* Makes a call with one to five arguments: CALL(FILL, 0, 0, 8, 8, color). */
#define CALL(name, ...) rig_call(GN_CALL_##name, (const int64_t[5]){__VA_ARGS__})
int64_t rig_call(GnCall number, const int64_t *args);

#endif
