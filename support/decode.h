/* Text files as people save them, turned into one clean form. */
#ifndef GN_SUPPORT_DECODE_H
#define GN_SUPPORT_DECODE_H

#include "gnista/buffer.h"
#include "gnista/errors.h"

/* Adds `file` to `out` as UTF-8 with LF line ends. It may be UTF-8, or UTF-16 with a byte-order
 * mark; marks are dropped, and CRLF and CR become LF. Other bytes pass as they are. A NUL or a Git
 * LFS pointer is an error that names `path`, and leaves `out` empty. */
bool gn_text_decode(const char *path, GnBytes file, GnBuffer *out, GnError *err);

/* The same. If the error names a line, *bad_line is set to it. */
bool gn_text_decode_placed(const char *path, GnBytes file, GnBuffer *out, int32_t *bad_line,
                           GnError *err);

/* Fails with advice if `file` is the pointer that Git LFS leaves in place of a file. */
bool gn_refuse_lfs_pointer(const char *path, GnBytes file, GnError *err);

#endif
