/* No file is opened: the decoder says soon enough if a name has lied. */
#include "capture/image/picture_files.h"

#include <string.h>

#include "support/path.h"

#define OTHERS_NAMED 5

bool gn_path_is_picture(const char *path)
{
    static const char *const suffixes[] = {".png",  ".apng", ".jpg", ".jpeg", ".gif", ".bmp",
                                           ".webp", ".avif", ".tif", ".tiff", ".qoi", ".tga",
                                           ".exr",  ".pbm",  ".pgm", ".ppm",  ".pam", ".svg"};
    for (size_t i = 0; i < GN_COUNT(suffixes); i++) {
        if (gn_path_has_suffix(path, suffixes[i])) return true;
    }
    return false;
}

bool gn_path_is_compared(const char *path)
{
    return gn_path_has_suffix(path, GN_PNG_SUFFIX) && path[0] != '.' && !strstr(path, "/.");
}

void gn_warn_of_other_pictures(const char *folder, const GnStrings *files, GnBuffer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        if (gn_path_is_compared(file) || !gn_path_is_picture(file) || ++count > OTHERS_NAMED)
            continue;
        char *path = gn_path_join(folder, file);
        gn_buffer_format(
            out, "warning: %s is not compared: only .png files that are not hidden are\n", path);
        free(path);
    }
    if (count > OTHERS_NAMED)
        gn_buffer_format(out, "warning: nor are %zu more pictures in %s\n", count - OTHERS_NAMED,
                         folder);
}
