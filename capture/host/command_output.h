/* A command's standard output, sorted into pictures and talk as it comes.
 *
 * Output that starts as a Netpbm picture is a stream of them and nothing else. Any other is talk,
 * which goes to the log, with perhaps PNG files among it. Those are frames only if the command
 * writes no files, which is not known until it ends, so they wait on the disk. */
#ifndef GN_CAPTURE_HOST_COMMAND_OUTPUT_H
#define GN_CAPTURE_HOST_COMMAND_OUTPUT_H

#include <stdio.h>

#include "capture/image/image.h"
#include "gnista/buffer.h"
#include "gnista/errors.h"

typedef enum GnOutputKind { GN_OUTPUT_UNKNOWN, GN_OUTPUT_NETPBM, GN_OUTPUT_TALK } GnOutputKind;

/* Start as {.user, .take}. */
typedef struct GnCommandOutput {
    void *user;
    void (*take)(void *user, GnImage picture, bool is_16_bit); /* A Netpbm picture, to free. */

    GnBuffer pending; /* The caller adds to it. What stays is the start of a picture. */
    GnOutputKind kind;
    FILE *spool;
    int64_t png_count;
    bool follows_png;      /* `pending` starts where a PNG has ended. */
    bool has_stray_netpbm; /* What followed one was a Netpbm picture, and went to the log. */
} GnCommandOutput;

/* Takes what it can from `pending`; `is_all` says that no more will come. */
bool gn_command_output_sort(GnCommandOutput *output, bool is_all, GnError *err);

/* Once all has come: reads the PNG of that index into `file`, for 0, 1, 2 and so on in turn. */
bool gn_command_output_png(GnCommandOutput *output, int64_t index, GnBuffer *file, GnError *err);

#endif
