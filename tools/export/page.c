/* Fills in the {{fields}} of ports/web/page/index.html. The user's words go only into a title and
 * attributes, escaped, and never into a script. */
#include <libdeflate.h>
#include <string.h>

#include "capture/report/escape.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/export/export.h"

#define PART_LIMIT ((size_t)256 << 20)
#define COMPRESSION_LEVEL 9

static void add_packed(GnBuffer *out, GnBytes bytes)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    GN_ASSERT(compressor);
    size_t room = libdeflate_gzip_compress_bound(compressor, bytes.size);
    uint8_t *packed = gn_heap_alloc(room, 1);
    size_t size = libdeflate_gzip_compress(compressor, bytes.data, bytes.size, packed, room);
    gn_escape_base64(out, (GnBytes){packed, size});
    free(packed);
    libdeflate_free_compressor(compressor);
}

static void add_field(GnBuffer *out, const char *field, GnBytes code, GnBytes bundle)
{
    const GnBundleHead *head = (const GnBundleHead *)bundle.data;
    if (strcmp(field, "title") == 0) gn_escape_string(out, GN_ESCAPE_ATTRIBUTE, head->title);
    if (strcmp(field, "name") == 0) gn_escape_string(out, GN_ESCAPE_ATTRIBUTE, head->name);
    if (strcmp(field, "width") == 0) gn_buffer_format(out, "%d", head->window.width);
    if (strcmp(field, "height") == 0) gn_buffer_format(out, "%d", head->window.height);
    if (strcmp(field, "code") == 0) add_packed(out, code);
    if (strcmp(field, "bundle") == 0) add_packed(out, bundle);
}

static void fill_in(char *form, GnBytes code, GnBytes bundle, GnBuffer *out)
{
    for (char *open, *close; (open = strstr(form, "{{")) && (close = strstr(open, "}}"));
         form = close + 2) {
        bool is_field = open + 2 + strspn(open + 2, "abcdefghijklmnopqrstuvwxyz") == close;
        gn_buffer_add(out, form, (size_t)((is_field ? open : close + 2) - form));
        *close = '\0';
        if (is_field) add_field(out, open + 2, code, bundle);
    }
    gn_buffer_add(out, form, strlen(form));
}

bool gn_export_page(const char *code, GnBytes bundle, GnBuffer *out, GnError *err)
{
    char *form_path = gn_path_resource("game.html");
    GnBuffer form = {0}, module = {0};
    bool ok = gn_file_read(form_path, PART_LIMIT, &form, err) &&
              gn_file_read(code, PART_LIMIT, &module, err) &&
              ((module.size > 4 && memcmp(module.data, "\0asm", 4) == 0) ||
               gn_fail(err, "%s: this is not WebAssembly", code));
    if (ok && form.data) fill_in(form.data, gn_buffer_bytes(&module), bundle, out);
    gn_buffer_free(&module);
    gn_buffer_free(&form);
    free(form_path);
    return ok;
}
