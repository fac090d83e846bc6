/* The files that a map names: finding them, keeping to the root folder, and reading each once. */
#include "tools/import/tiled_internal.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "support/file.h"
#include "support/path.h"
#include "tools/import/sheet.h"
#include "tools/import/tiled_xml.h"

static bool check_file(const GnTiledReader *r, GnJsonNode name, const char *path,
                       const char *real_path)
{
    struct stat status;
    if (!real_path || stat(real_path, &status) != 0)
        return gn_json_fail(name, r->err, "%s: %s; a path starts at the file that names it", path,
                            strerror(errno));
    if (r->root && !gn_path_is_inside(r->root, real_path))
        return gn_json_fail(name, r->err, "%s lies outside %s; move it into that folder", path,
                            r->root);
    return S_ISREG(status.st_mode) || gn_json_fail(name, r->err, "%s is not a file", path);
}

static bool load_image(GnTiledReader *r, GnJsonNode name, const char *path, GnImage *out)
{
    GnSheet sheet;
    if (!gn_sheet_read(path, &sheet, r->err)) return false;
    for (size_t i = 0; i < sheet.warnings.count; i++)
        gn_tiled_warn(r, name, "%s", sheet.warnings.items[i]);
    for (size_t i = 0; i < sheet.cautions.count; i++)
        gn_list_push(&r->map->cautions, gn_heap_format("%s", sheet.cautions.items[i]));
    int64_t pixels = (int64_t)sheet.width * sheet.height * (int64_t)sheet.frames.count;
    bool ok = gn_tiled_spend(r, name, &r->image_pixels, pixels, GN_TILED_PIXEL_LIMIT,
                             "pixels in its images");
    if (ok) *out = gn_image_copy(sheet.frames.items[0].image);
    gn_sheet_free(&sheet);
    return ok;
}

static bool load_document(GnTiledReader *r, const char *path, const GnJson **out)
{
    GnBuffer file = {0};
    GnJsonNode root;
    bool ok = gn_file_read(path, GN_JSON_FILE_LIMIT, &file, r->err) &&
              gn_tiled_adopt(r, path, gn_buffer_bytes(&file), &root);
    if (ok) *out = root.file;
    gn_buffer_free(&file);
    return ok;
}

static bool load(GnTiledReader *r, GnJsonNode name, const char *path, bool is_image,
                 GnTiledFile *out)
{
    out->path_hash = XXH3_64bits(out->real_path, strlen(out->real_path));
    for (size_t i = r->files.count; i-- > 0;) {
        if (r->files.items[i].path_hash != out->path_hash) continue;
        GnTiledFile known = r->files.items[i];
        if (is_image == (known.document != NULL) || strcmp(known.real_path, out->real_path) != 0)
            continue;
        out->document = known.document;
        out->image = known.image;
        return true;
    }
    int64_t count = (int64_t)r->files.count;
    if (!gn_tiled_spend(r, name, &count, 1, GN_TILED_FILE_LIMIT, "files")) return false;
    if (!(is_image ? load_image(r, name, path, &out->image)
                   : load_document(r, path, &out->document)))
        return false;
    gn_list_push(&r->files, *out);
    out->real_path = NULL;
    return true;
}

static bool fetch(GnTiledReader *r, GnJsonNode name, bool is_image, GnTiledFile *out)
{
    const char *written = "";
    if (!gn_json_require(name, r->err) || !gn_json_string(name, &written, r->err)) return false;
    char *path = gn_path_beside(name.file->path, written);
    for (char *c = path + strlen(path) - strlen(written); *c != '\0'; c++)
        if (*c == '\\') *c = '/';
    *out = (GnTiledFile){.real_path = realpath(path, NULL)};
    bool ok = check_file(r, name, path, out->real_path) && load(r, name, path, is_image, out);
    free(out->real_path);
    free(path);
    return ok;
}

bool gn_tiled_adopt(GnTiledReader *r, const char *path, GnBytes file, GnJsonNode *out)
{
    GnJson *json = gn_heap_alloc(1, sizeof *json);
    gn_list_push(&r->map->files, json);
    if (!gn_tiled_parse(path, file, json, r->err)) return false;
    *out = gn_json_root(json);
    return gn_json_object(*out, NULL, r->err);
}

bool gn_tiled_document(GnTiledReader *r, GnJsonNode name, GnJsonNode *out)
{
    GnTiledFile file;
    if (!fetch(r, name, false, &file)) return false;
    *out = gn_json_root(file.document);
    return true;
}

bool gn_tiled_image(GnTiledReader *r, GnJsonNode name, GnImage *out)
{
    GnTiledFile file;
    if (!fetch(r, name, true, &file)) return false;
    *out = file.image;
    return true;
}
