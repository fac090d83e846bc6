/* One pass over code units, of one byte or of two. */
#include "support/decode.h"

#include <string.h>

#include "core/utf8.h"

static bool starts_with(GnBytes file, const char *prefix)
{
    return file.size >= strlen(prefix) && memcmp(file.data, prefix, strlen(prefix)) == 0;
}

static void add_utf16(GnBytes file, GnBuffer *out)
{
    size_t high = file.data[0] == 0xFE ? 0 : 1;
    uint32_t lead = 0;
    for (size_t i = 2; i + 1 < file.size; i += 2) {
        uint32_t unit = (uint32_t)file.data[i + high] << 8 | file.data[i + 1 - high];
        bool is_lead = (unit & 0xFC00) == 0xD800, is_trail = (unit & 0xFC00) == 0xDC00;
        char bytes[4];
        if (lead && !is_trail) gn_buffer_add(out, bytes, gn_utf8_encode(GN_UTF8_INVALID, bytes));
        if (is_trail)
            unit = lead ? 0x10000 + ((lead & 0x3FF) << 10) + (unit & 0x3FF) : GN_UTF8_INVALID;
        lead = is_lead ? unit : 0;
        if (!is_lead) gn_buffer_add(out, bytes, gn_utf8_encode(unit, bytes));
    }
}

bool gn_refuse_lfs_pointer(const char *path, GnBytes file, GnError *err)
{
    if (!starts_with(file, "version https://git-lfs")) return true;
    return gn_fail(err, "%s: this is a Git LFS pointer, not the file itself; run `git lfs pull`",
                   path);
}

bool gn_text_decode(const char *path, GnBytes file, GnBuffer *out, GnError *err)
{
    if (!gn_refuse_lfs_pointer(path, file, err)) return false;
    gn_buffer_add(out, "", 0);
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF"))
        add_utf16(file, out);
    else
        gn_buffer_add(out, file.data, file.size);

    char *text = out->data;
    size_t length = 0, line = 1, line_start = 0;
    for (size_t i = 0; i < out->size; i++) {
        if (text[i] == '\0') {
            gn_buffer_free(out);
            return gn_fail(err,
                           "%s:%zu:%zu: a NUL byte: this is not text, or it is UTF-16 with no "
                           "byte-order mark; save it as UTF-8",
                           path, line, length - line_start + 1);
        }
        /* Joined files have a mark at the start of a later line too. */
        if (length == line_start && strncmp(text + i, "\xEF\xBB\xBF", 3) == 0) {
            i += 2;
        } else if (text[i] != '\r' || text[i + 1] != '\n') {
            text[length++] = (char)(text[i] == '\r' ? '\n' : text[i]);
            if (text[length - 1] == '\n') line++, line_start = length;
        }
    }
    gn_buffer_truncate(out, length);
    return true;
}
