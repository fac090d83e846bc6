/* Writes PNG files on other threads, a few at a time, while the caller makes the next pictures. */
#ifndef GN_CAPTURE_IMAGE_PNG_QUEUE_H
#define GN_CAPTURE_IMAGE_PNG_QUEUE_H

#include "capture/image/image.h"
#include "gnista/errors.h"

/* The most files that are in the making at once, however many processors there are. */
#define GN_PNG_QUEUE_LIMIT 16

typedef struct GnPngQueue GnPngQueue;

/* An empty queue. It has no thread until a picture is added, so the caller may still fork. */
GnPngQueue *gn_png_queue_make(void) __attribute__((returns_nonnull));

/* Copies the picture, to be written as by gn_png_write. False once an earlier one has failed. */
bool gn_png_queue_add(GnPngQueue *queue, const char *path, GnImage image);

/* Waits for every file, and frees the queue. The error is that of the first which failed. */
bool gn_png_queue_finish(GnPngQueue *queue, GnError *err);

#endif
