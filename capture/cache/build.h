/* A game's build in the cache: its program, its pak, its files and its scenario. Those few bytes
 * give every frame of the golden, and the state that the game declared. */
#ifndef GN_CAPTURE_CACHE_BUILD_H
#define GN_CAPTURE_CACHE_BUILD_H

#include "capture/run/run.h"

/* Of a game with more in its `files`, the frames are kept instead. */
#define GN_CACHED_FILES_LIMIT ((size_t)16 << 20)

/* A build that is ready to run. It must not be moved. */
typedef struct GnCachedBuild {
    GnRunSpec spec;
    GnScenario scenario;
    GnBuffer pak;
    char *folder, *program, *files; /* Temporary. */
} GnCachedBuild;

/* A hash that changes with the run's program, pak, files or scenario; 0 if they cannot be kept. */
uint64_t gn_build_stamp(const GnRunSpec *spec);

/* Keeps the build, whose stamp that is, unless it is there. */
void gn_build_keep(const char *store, uint64_t key, const GnRunSpec *spec, uint64_t stamp);

/* Makes a kept build ready, to stand in for `present`. It needs closing either way. */
bool gn_build_open(const char *store, uint64_t key, const GnRunSpec *present, GnCachedBuild *out);

/* Removes its temporary files, and frees what it holds. */
void gn_build_close(GnCachedBuild *build);

#endif
