/* A golden is a folder: frames.txt, and PNGs of the first, the last and each marked frame. With
 * `keep all` it also has frame.000012.png for every other distinct picture, and it may have
 * attachments. */
#ifndef GN_CAPTURE_GOLDEN_GOLDEN_H
#define GN_CAPTURE_GOLDEN_GOLDEN_H

#include "capture/golden/attachment.h"
#include "capture/golden/ownership.h"
#include "capture/golden/picture_set.h"
#include "support/status.h"

#define GN_GOLDEN_MANIFEST "frames.txt"
/* This file says that a golden comes from the capture library, and so has no scenario. */
#define GN_GOLDEN_CAPTURED "captured.txt"
#define GN_GOLDEN_CAPTURED_TEXT \
    "These frames come from the capture library; they have no scenario.\n"
/* This file says that each PNG below its folder is a golden of its own. */
#define GN_GOLDEN_STILLS "stills.txt"

typedef struct GnGoldenFile {
    GnLabel name; /* "first.png" */
    const GnFrame *frame;
} GnGoldenFile;

typedef GN_LIST(GnGoldenFile) GnGoldenFiles;

/* The PNGs that the golden of these frames has. The list points into the manifest. */
GnGoldenFiles gn_golden_files(const GnManifest *frames, bool keep_all);

/* Reads the PNGs of these frames from a golden into the picture set. DIFFERENT if one is missing,
 * or is not the frame that it stands for; BAD_INPUT if one cannot be read. */
GnStatus gn_golden_read_pictures(const char *folder, bool keep_all, const GnManifest *frames,
                                 GnPictureSet *pictures, GnError *err);

/* Reads a whole golden. DIFFERENT if it is missing, and otherwise as gn_golden_read_pictures.
 * Whatever could be read is kept, and needs freeing either way. */
GnStatus gn_golden_read(const char *folder, bool keep_all, GnManifest *frames,
                        GnAttachments *attachments, GnPictureSet *pictures, GnError *err);

/* A hash of what a golden says, however its files are spelled. */
uint64_t gn_golden_fingerprint(const GnManifest *frames, const GnAttachments *attachments);

/* Whether a folder's file of that name is meant as a manifest, sound or not. */
bool gn_golden_has_manifest(const char *folder, const char *manifest);

/* Whether a folder is a golden of frames. A failure's evidence has the same form, and is not. */
bool gn_golden_exists(const char *folder);

/* Whether a folder is a golden, of frames or of stills, and the file `name` below it is its own. */
bool gn_golden_owns(const char *folder, const char *name);

/* All that a golden is made from. */
typedef struct GnGoldenContents {
    const GnManifest *frames;
    const GnAttachments *attachments;
    const GnPictureSet *pictures; /* It has those that gn_golden_files names. */
    bool keep_all;
    bool is_captured; /* It gets GN_GOLDEN_CAPTURED. */
} GnGoldenContents;

/* Makes the folder that golden, as one batch. A file that already says the same is left as it is,
 * and those that the old golden had and the new one lacks are removed. Notes are written only along
 * with something else. If a file that is not the golden's is in the way, nothing changes. Adds the
 * name of each file that changed to `changed`. */
bool gn_golden_save(const char *folder, const GnGoldenContents *contents, GnStrings *changed,
                    GnError *err);

/* Removes the manifest of that name with all that it owns, and the folder if that leaves it empty.
 */
bool gn_golden_remove(const char *folder, const char *manifest, GnError *err);

/* Adds the name of each folder below `root` that holds `file`, in natural order. A `root` that is
 * no folder has none. */
bool gn_golden_find_all(const char *root, const char *file, GnStrings *names, GnError *err);

#endif
