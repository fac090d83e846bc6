/* A manifest lists a run's frames, one a line: frame, tick, size, hash, and a mark if it has one.
 */
#ifndef GN_CAPTURE_GOLDEN_MANIFEST_H
#define GN_CAPTURE_GOLDEN_MANIFEST_H

#include "capture/machine/machine.h"
#include "gnista/buffer.h"
#include "support/heap.h"

#define GN_MANIFEST_HEADER "gnista-frames 1\n"
#define GN_MANIFEST_FILE_LIMIT ((size_t)1 << 30)

/* Frames in the order of capture. */
typedef GN_LIST(GnFrame) GnManifest;

/* A short string, returned by value. */
typedef struct GnLabel {
    char text[160];
} GnLabel;

/* "12", or "12.1" for a partial frame. */
GnLabel gn_frame_name(const GnFrame *frame);

/* "000012", or "000012.1": the stem of its PNG. */
GnLabel gn_frame_stem(const GnFrame *frame);

/* Its line in a manifest, with the line end. */
GnLabel gn_frame_line(const GnFrame *frame);

/* Whether two frames show the same pixels, whenever they were captured. */
bool gn_frame_same_picture(const GnFrame *a, const GnFrame *b);

/* Whether two frames have the same line. */
bool gn_frame_equal(const GnFrame *a, const GnFrame *b);

/* Whether two manifests have the same lines. */
bool gn_manifest_equal(const GnManifest *a, const GnManifest *b);

/* Reads a manifest as leniently as a scenario. On failure `out` is empty, and the error has the
 * form `path:line:column: message`. */
bool gn_manifest_parse(const char *path, GnBytes file, GnManifest *out, GnError *err);

/* Reads a manifest from a file. */
bool gn_manifest_read(const char *path, GnManifest *out, GnError *err);

/* Adds the manifest's text. */
void gn_manifest_format(const GnManifest *manifest, GnBuffer *out);

/* Frees the frames, and leaves the manifest empty. */
void gn_manifest_free(GnManifest *manifest);

/* The frame of that index, or the last one if there are too few. The manifest is not empty. */
static inline const GnFrame *gn_manifest_at_or_last(const GnManifest *manifest, size_t index)
{
    return &manifest->items[index < manifest->count ? index : manifest->count - 1];
}

#endif
