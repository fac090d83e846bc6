/* The cache keeps, outside git, whatever can give a golden's pictures later: a game's build, or any
 * other program's frames. `accept` and a passing `check` fill it, and a failing check draws on it.
 *
 * It explains, and never judges. It is asked only once a verdict has failed, and a picture from it
 * is used only if it has the golden's hash, so a verdict is the same with the cache deleted. */
#ifndef GN_CAPTURE_CACHE_CACHE_H
#define GN_CAPTURE_CACHE_CACHE_H

#include "capture/cache/build.h"
#include "capture/check/past.h"

/* Of a longer run, only the first so many distinct pictures are kept. */
#define GN_CACHED_FRAME_LIMIT 20000

/* One scenario's dealings with the cache. It must not be moved. */
typedef struct GnCache {
    char *store; /* NULL if there is no cache. */
    const GnRunSpec *spec;
    uint64_t stamp;        /* Of a build that can be kept; otherwise 0, and its frames are. */
    GnPictureSet pictures; /* What the runs have shown. */
    GnTap tap;
    uint64_t last_hash; /* In a run's child: what it has sent. */
    size_t sent_count;
    GnCachedBuild build;
    GnBuffer frames;
} GnCache;

/* Call this before `spec` runs. Where its frames are what must be kept, it has the run bring them,
 * unless the cache has those of `golden`, which may be NULL. */
void gn_cache_begin(GnCache *cache, GnRunSpec *spec, const char *golden);

/* Keeps what the run was made from, or what it showed. It has given that golden exactly. */
void gn_cache_keep(GnCache *cache, const char *golden);

/* What the cache has for that golden, valid until gn_cache_end. All zeros if it has nothing. */
GnPast gn_cache_recall(GnCache *cache, const char *golden);

/* Frees what it holds. */
void gn_cache_end(GnCache *cache);

#endif
