/* What `gnista export` puts beside a game's code: its name, its window and its files. A bundle is a
 * GnBundleHead, and then for each file a GnBundleEntry and its contents. It is only ever read by
 * the port that it was exported with. */
#ifndef GN_PORTS_BUNDLE_H
#define GN_PORTS_BUNDLE_H

#include "capture/machine/files.h"
#include "capture/machine/plan.h"

#define GN_BUNDLE_TITLE_CAPACITY 256
/* Of a game's own files, other than its pak. A bug report carries them, and must stay readable. */
#define GN_BUNDLE_FILE_LIMIT 1024
#define GN_BUNDLE_BYTE_LIMIT ((size_t)12 << 20)

/* It changes with the layout, so that code which was built with another release is noticed. */
#define GN_PORT_EDITION (1000 + sizeof(GnBundleHead) + sizeof(GnSettings) + sizeof(GnEvent))

typedef struct GnBundleHead {
    uint32_t edition;
    char name[GN_NAME_CAPACITY]; /* Of its saves, and in a bug report's `game` line. */
    char title[GN_BUNDLE_TITLE_CAPACITY];
    GnSize window;
} GnBundleHead;

typedef struct GnBundleEntry {
    char path[GN_FILE_PATH_CAPACITY];
    uint32_t size;
} GnBundleEntry;

/* An exported executable is the desktop port, the game's shared object, the bundle, and this. */
#define GN_TRAILER_MAGIC UINT64_C(0x0A617473696E670A)
typedef struct GnBundleTrailer {
    uint64_t code_size, bundle_size, magic;
} GnBundleTrailer;

#endif
