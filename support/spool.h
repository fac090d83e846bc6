/* Bytes that are gathered in order to be written out, and wait in a temporary file once there are
 * many. If that file cannot be written, they stay in memory. */
#ifndef GN_SUPPORT_SPOOL_H
#define GN_SUPPORT_SPOOL_H

#include "gnista/buffer.h"
#include "gnista/errors.h"

/* All zeros is empty. */
typedef struct GnSpool {
    GnBuffer tail; /* The latest bytes. Add to it, and call gn_spool_settle now and then. */
    size_t spilled_size;
    int file; /* Once `spilled_size` is not 0. */
} GnSpool;

static inline size_t gn_spool_size(const GnSpool *spool)
{
    return spool->spilled_size + spool->tail.size;
}

/* Moves the tail to the file, if it has grown long. */
void gn_spool_settle(GnSpool *spool);

/* Adds all that another spool holds. */
void gn_spool_add(GnSpool *spool, const GnSpool *more);

/* Adds the first `size` bytes of another, which has at least so many. */
void gn_spool_add_start(GnSpool *spool, const GnSpool *more, size_t size);

/* Writes it all, as gn_file_write does. */
bool gn_spool_write(GnSpool *spool, const char *path, GnError *err);

/* Frees a spool, and leaves it empty. */
void gn_spool_free(GnSpool *spool);

#endif
