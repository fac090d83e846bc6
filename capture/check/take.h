/* A take is one run, written down. Hashing is cheap and pictures are not, so a take brings only
 * those pictures that it can see will be needed; any others come from running again. */
#ifndef GN_CAPTURE_CHECK_TAKE_H
#define GN_CAPTURE_CHECK_TAKE_H

#include "capture/golden/album.h"
#include "capture/run/run.h"

/* Of a longer log, a take keeps the end. */
#define GN_TAKE_LOG_LIMIT ((size_t)1 << 20)

typedef struct GnFired {
    const GnEvent *event; /* The scenario's own. */
    int64_t frame, tick;  /* It fired on the way to this frame, at this reading of the clock. */
} GnFired;

typedef struct GnTake {
    GnRunResult result;
    GnManifest frames;
    GN_LIST(GnFired) events;
    GnBuffer log;
} GnTake;

/* The hashes of the pictures that a second run should bring. */
typedef GN_LIST(uint64_t) GnWishes;

/* Runs a scenario. Once its frames leave the `expected` ones, the album gains the first few that
 * differ, and those that a golden is likely to keep. */
GnTake gn_take(const GnRunSpec *spec, const GnManifest *expected, GnAlbum *album);

/* Runs it again, and adds each wished-for picture that turns up to the album. Unless the run gave
 * `frames` once more, it returns false, and *departure is the first index at which it did not. */
bool gn_take_again(const GnRunSpec *spec, const GnManifest *frames, GnWishes *wishes,
                   GnAlbum *album, size_t *departure);

/* Adds a frame to the wishes, unless the album has its picture. */
void gn_wish_for(GnWishes *wishes, const GnFrame *frame, const GnAlbum *album);

/* Wishes for every picture that the golden of these frames has. */
void gn_wish_for_golden(GnWishes *wishes, const GnManifest *frames, bool keep_all,
                        const GnAlbum *album);

/* Adds the harness's warnings, one a line. */
void gn_take_format_warnings(const GnTake *take, GnBuffer *text);

/* Frees what a take holds. */
void gn_take_free(GnTake *take);

#endif
