/* A growing run of bytes, always followed by a NUL, so that text in it is a C string. */
#ifndef GNISTA_BUFFER_H
#define GNISTA_BUFFER_H

#include "bytes.h"

GN_BEGIN_C

/* All zeros is empty; `data` is NULL until something is added. */
typedef struct GnBuffer {
    char *data;
    size_t size, capacity;
} GnBuffer;

/* Adds `size` bytes, not yet written, and returns their address. */
void *gn_buffer_extend(GnBuffer *buffer, size_t size) __attribute__((returns_nonnull));

/* Adds a copy of `size` bytes. */
void gn_buffer_add(GnBuffer *buffer, const void *data, size_t size);

/* Adds formatted text. */
void gn_buffer_format(GnBuffer *buffer, const char *format, ...) GN_PRINTF(2, 3);

/* Shortens the contents to `size` bytes. */
void gn_buffer_truncate(GnBuffer *buffer, size_t size);

/* The contents as a string, never NULL; valid until the buffer changes. */
const char *gn_buffer_text(const GnBuffer *buffer);

/* The contents as bytes; valid until the buffer changes. */
GnBytes gn_buffer_bytes(const GnBuffer *buffer);

/* Frees the contents, and leaves the buffer empty. */
void gn_buffer_free(GnBuffer *buffer);

GN_END_C

#endif
