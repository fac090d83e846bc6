/* The buffer doubles, so adding is linear in the total. */
#include "gnista/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/heap.h"

void *gn_buffer_extend(GnBuffer *buffer, size_t size)
{
    size_t start = buffer->size, needed = start + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = needed > buffer->capacity * 2 ? needed : buffer->capacity * 2;
        buffer->data = gn_heap_resize(buffer->data, buffer->capacity, 1);
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + start;
}

void gn_buffer_add(GnBuffer *buffer, const void *data, size_t size)
{
    void *to = gn_buffer_extend(buffer, size);
    if (size > 0) memcpy(to, data, size);
}

void gn_buffer_format(GnBuffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(gn_buffer_extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

void gn_buffer_truncate(GnBuffer *buffer, size_t size)
{
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->data[size] = '\0';
}

const char *gn_buffer_text(const GnBuffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

GnBytes gn_buffer_bytes(const GnBuffer *buffer)
{
    return (GnBytes){(const uint8_t *)gn_buffer_text(buffer), buffer->size};
}

void gn_buffer_free(GnBuffer *buffer)
{
    free(buffer->data);
    *buffer = (GnBuffer){0};
}
