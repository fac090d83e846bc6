/* Tells the three kinds of sheet apart, and owns what they become. */
#include "tools/import/sheet.h"

#include <string.h>

#include "capture/image/png.h"
#include "support/decode.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/import/aseprite.h"
#include "tools/import/spr.h"

static bool decode_png(const char *path, GnBytes file, GnSheet *sheet, GnError *err)
{
    GnImage image;
    if (!gn_png_decode(path, file, &image, err)) return false;
    sheet->width = image.width;
    sheet->height = image.height;
    gn_list_push(&sheet->frames, (GnSheetFrame){image, GN_SHEET_DEFAULT_DURATION_MS});
    return true;
}

static bool decode(const char *path, GnBytes file, GnSheet *sheet, GnError *err)
{
    if (!gn_refuse_lfs_pointer(path, file, err)) return false;
    if (gn_aseprite_recognise(file)) return gn_aseprite_decode(path, file, sheet, err);
    bool is_png = file.size >= 4 && memcmp(file.data, "\x89PNG", 4) == 0;
    if (is_png || gn_path_has_suffix(path, ".png")) return decode_png(path, file, sheet, err);
    if (gn_path_has_suffix(path, ".spr")) return gn_spr_decode(path, file, sheet, err);
    return gn_fail(err, "%s: not an Aseprite, PNG or .spr file", path);
}

bool gn_sheet_decode(const char *path, GnBytes file, GnSheet *out, GnError *err)
{
    *out = (GnSheet){0};
    if (decode(path, file, out, err)) return true;
    gn_sheet_free(out);
    return false;
}

bool gn_sheet_read(const char *path, GnSheet *out, GnError *err)
{
    *out = (GnSheet){0};
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_SHEET_FILE_LIMIT, &file, err) &&
              gn_sheet_decode(path, gn_buffer_bytes(&file), out, err);
    gn_buffer_free(&file);
    return ok;
}

bool gn_sheet_check_size(const char *path, int64_t width, int64_t height, int64_t frame_count,
                         GnError *err)
{
    if (gn_image_size_allowed(width, height) && frame_count >= 1 &&
        frame_count <= GN_SHEET_FRAME_LIMIT && width * height * frame_count <= GN_SHEET_PIXEL_LIMIT)
        return true;
    return gn_fail(err,
                   "%s: it claims %lld frames of %lldx%lld; the limits are 1 to %d frames, 1 to %d "
                   "pixels a side and %lld in all",
                   path, (long long)frame_count, (long long)width, (long long)height,
                   GN_SHEET_FRAME_LIMIT, GN_IMAGE_SIDE_LIMIT, (long long)GN_SHEET_PIXEL_LIMIT);
}

void gn_sheet_free(GnSheet *sheet)
{
    for (size_t i = 0; i < sheet->frames.count; i++) gn_image_free(&sheet->frames.items[i].image);
    for (size_t i = 0; i < sheet->tags.count; i++) free(sheet->tags.items[i].name);
    for (size_t i = 0; i < sheet->slices.count; i++) {
        free(sheet->slices.items[i].name);
        free(sheet->slices.items[i].keys.items);
    }
    free(sheet->frames.items);
    free(sheet->tags.items);
    free(sheet->slices.items);
    free(sheet->palette.items);
    gn_strings_free(&sheet->warnings);
    gn_strings_free(&sheet->cautions);
    *sheet = (GnSheet){0};
}
