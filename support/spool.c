/* The file is written at explicit offsets, so a write that fails half way leaves nothing wrong. */
#include "support/spool.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "support/file.h"

#define TAIL_BYTES ((size_t)128 << 10)

static bool spill(GnSpool *spool)
{
    bool first = spool->spilled_size == 0;
    if (first) spool->file = gn_file_open_temporary(NULL);
    if (pwrite(spool->file, spool->tail.data, spool->tail.size, (off_t)spool->spilled_size) !=
        (ssize_t)spool->tail.size) {
        if (first && spool->file >= 0) close(spool->file);
        return false;
    }
    spool->spilled_size += spool->tail.size;
    gn_buffer_truncate(&spool->tail, 0);
    return true;
}

void gn_spool_settle(GnSpool *spool)
{
    if (spool->tail.size >= TAIL_BYTES) spill(spool);
}

void gn_spool_add_start(GnSpool *spool, const GnSpool *more, size_t size)
{
    size_t spilled = size < more->spilled_size ? size : more->spilled_size;
    for (size_t at = 0; at < spilled; at += TAIL_BYTES) {
        size_t step = spilled - at < TAIL_BYTES ? spilled - at : TAIL_BYTES;
        ssize_t count = pread(more->file, gn_buffer_extend(&spool->tail, step), step, (off_t)at);
        GN_ASSERT(count == (ssize_t)step);
        gn_spool_settle(spool);
    }
    gn_buffer_add(&spool->tail, gn_buffer_text(&more->tail), size - spilled);
}

void gn_spool_add(GnSpool *spool, const GnSpool *more)
{
    gn_spool_add_start(spool, more, gn_spool_size(more));
}

bool gn_spool_write(GnSpool *spool, const char *path, GnError *err)
{
    if (spool->spilled_size == 0) return gn_file_write(path, gn_buffer_bytes(&spool->tail), err);
    if (!spill(spool))
        return gn_fail(err, "%s: cannot write its draft in the temporary folder: %s", path,
                       strerror(errno));
    return gn_file_write_joined(path, (GnBytes){0}, spool->file, err);
}

void gn_spool_free(GnSpool *spool)
{
    if (spool->spilled_size > 0) close(spool->file);
    gn_buffer_free(&spool->tail);
    *spool = (GnSpool){0};
}
