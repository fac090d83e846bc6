/* A manifest that is held against a run line by line, so that neither is ever whole in memory. It
 * knows only the spelling that gnista writes, with or without CR: any other is a mismatch, which
 * sends the caller to gn_manifest_read. */
#ifndef GN_CAPTURE_GOLDEN_MANIFEST_STREAM_H
#define GN_CAPTURE_GOLDEN_MANIFEST_STREAM_H

#include "capture/golden/manifest.h"

typedef struct GnManifestStream {
    int descriptor;
    size_t offset;     /* In the file, of the next block. */
    size_t used, size; /* Of this block. */
    char block[16384];
} GnManifestStream;

/* Opens a manifest of at least `least_size` bytes, and takes its first line. If this fails there is
 * nothing to close. */
bool gn_manifest_stream_open(GnManifestStream *stream, const char *path, size_t least_size);

/* Takes the next line, and returns whether it is this frame's. */
bool gn_manifest_stream_match(GnManifestStream *stream, const GnFrame *frame);

/* Closes the stream, and returns whether all of it had been taken. */
bool gn_manifest_stream_close(GnManifestStream *stream);

#endif
