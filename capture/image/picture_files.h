/* Which of a folder's files are pictures, going by their names, in any letter case. */
#ifndef GN_CAPTURE_IMAGE_PICTURE_FILES_H
#define GN_CAPTURE_IMAGE_PICTURE_FILES_H

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

#define GN_PNG_SUFFIX ".png"

/* Whether a file is named as a picture, of any common format. */
bool gn_path_is_picture(const char *path);

/* Whether a path within a folder is one that we compare: a PNG, with no hidden part. */
bool gn_path_is_compared(const char *path);

/* Adds a warning, as a line, for each of a folder's first few `files` that is a picture and is not
 * compared, and one line for the rest. */
void gn_warn_of_other_pictures(const char *folder, const GnStrings *files, GnBuffer *out);

#endif
