/* iconv turns UTF-16 into UTF-8, and one pass then mends the line ends. */
#include "support/decode.h"

#include <iconv.h>
#include <string.h>

static bool starts_with(GnBytes file, const char *prefix)
{
    return file.size >= strlen(prefix) && memcmp(file.data, prefix, strlen(prefix)) == 0;
}

static bool add_utf16(const char *path, GnBytes file, GnBuffer *out, GnError *err)
{
    size_t left = file.size, room = 2 * file.size;
    char *from = (char *)file.data, *to = gn_buffer_extend(out, room);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = iconv(converter, &from, &left, &to, &room) == 0;
    iconv_close(converter);
    gn_buffer_truncate(out, out->size - room);
    if (!ok) gn_buffer_free(out);
    return ok || gn_fail(err, "%s: the UTF-16 text is damaged at byte %zu", path, file.size - left);
}

bool gn_refuse_lfs_pointer(const char *path, GnBytes file, GnError *err)
{
    if (!starts_with(file, "version https://git-lfs")) return true;
    return gn_fail(err, "%s: this is a Git LFS pointer, not the file itself; run `git lfs pull`",
                   path);
}

bool gn_text_decode(const char *path, GnBytes file, GnBuffer *out, GnError *err)
{
    int32_t bad_line;
    return gn_text_decode_placed(path, file, out, &bad_line, err);
}

bool gn_text_decode_placed(const char *path, GnBytes file, GnBuffer *out, int32_t *bad_line,
                           GnError *err)
{
    if (!gn_refuse_lfs_pointer(path, file, err)) return false;
    gn_buffer_add(out, "", 0);
    bool is_utf16 = starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
    if (is_utf16 && !add_utf16(path, file, out, err)) return false;
    if (!is_utf16) gn_buffer_add(out, file.data, file.size);

    char *text = out->data;
    size_t length = 0, line = 1, line_start = 0;
    for (size_t i = 0; i < out->size; i++) {
        if (text[i] == '\0') {
            gn_buffer_free(out);
            *bad_line = (int32_t)line;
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
