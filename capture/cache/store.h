/* The cache's folder: flat files that are named by a hash, and that go when it grows too large.
 *
 * Every file is written whole and ends in a checksum, so commands can share the folder with no
 * lock, and damage is noticed. Nothing here reports an error: a file that cannot be had is simply
 * absent. */
#ifndef GN_CAPTURE_CACHE_STORE_H
#define GN_CAPTURE_CACHE_STORE_H

#include "gnista/buffer.h"

/* Past this, the files that were used longest ago are removed. $GNISTA_CACHE_MB overrides it. */
#define GN_CACHE_DEFAULT_MB 512
#define GN_CACHE_FILE_LIMIT ((size_t)64 << 20)

typedef enum GnCacheKind { GN_CACHE_BLOB, GN_CACHE_BUILD, GN_CACHE_FRAMES } GnCacheKind;

/* The folder, for free(), which is made if need be. NULL if there is none that only this user can
 * write to: the cache holds programs, which get run. */
char *gn_store_open(void);

/* Whether there is such a file. It counts as just used. */
bool gn_store_touch(const char *store, GnCacheKind kind, uint64_t key);

/* Reads a file into `out`, which starts empty. A damaged one is removed. */
bool gn_store_read(const char *store, GnCacheKind kind, uint64_t key, GnBuffer *out);

/* Writes a file, and keeps the folder within its size. It adds the checksum to `contents`. */
bool gn_store_write(const char *store, GnCacheKind kind, uint64_t key, GnBuffer *contents);

#endif
