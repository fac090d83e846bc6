/* A golden is a folder: frames.txt, and PNGs of the first, the last and each marked frame. With
 * `keep all` it also has frame.000012.png for every other distinct picture. */
#ifndef GN_CAPTURE_GOLDEN_GOLDEN_H
#define GN_CAPTURE_GOLDEN_GOLDEN_H

#include "capture/golden/picture_set.h"
#include "support/status.h"

#define GN_GOLDEN_MANIFEST "frames.txt"
/* This file says that a golden comes from the capture library, and so has no scenario. */
#define GN_GOLDEN_CAPTURED "captured.txt"

typedef struct GnGoldenFile {
    GnLabel name; /* "first.png" */
    const GnFrame *frame;
} GnGoldenFile;

typedef GN_LIST(GnGoldenFile) GnGoldenFiles;

/* The PNGs that the golden of these frames has. The list points into the manifest. */
GnGoldenFiles gn_golden_files(const GnManifest *frames, bool keep_all);

/* Reads a golden's manifest, and its PNGs into the picture set. DIFFERENT if a file is missing, or
 * a PNG is not the frame that it stands for; BAD_INPUT if one cannot be read. Whatever could be
 * read is kept, and `frames` needs freeing either way. */
GnStatus gn_golden_read(const char *folder, bool keep_all, GnManifest *frames,
                        GnPictureSet *pictures, GnError *err);

/* Makes the folder the golden of these frames, as one batch, from a picture set that has the
 * pictures. A file that already says the same is left as it is, and PNGs that the old golden had
 * and the new one lacks are removed. Adds the name of each file that changed to `changed`. */
bool gn_golden_save(const char *folder, bool keep_all, const GnManifest *frames,
                    const GnPictureSet *pictures, GnStrings *changed, GnError *err);

/* Writes GN_GOLDEN_CAPTURED into a folder, unless it is there. */
bool gn_golden_mark_captured(const char *folder, GnError *err);

/* Removes the manifest of that name with its PNGs, and the folder if that leaves it empty. */
bool gn_golden_remove(const char *folder, const char *manifest, GnError *err);

/* Adds the name of each folder below `root` that holds `file`, in natural order. A `root` that is
 * no folder has none. */
bool gn_golden_find_all(const char *root, const char *file, GnStrings *names, GnError *err);

#endif
