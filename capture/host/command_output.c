/* The spool holds each PNG after its size. */
#include "capture/host/command_output.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "capture/image/netpbm.h"
#include "capture/image/png.h"
#include "capture/image/png_chunk.h"
#include "capture/image/png_facts.h"
#include "support/file.h"

#define NETPBM_START_SIZE 3

static GnBytes after(GnBytes bytes, size_t size)
{
    return (GnBytes){bytes.data + size, bytes.size - size};
}

static bool starts_as_netpbm(GnBytes text)
{
    return text.size >= NETPBM_START_SIZE && text.data[0] == 'P' && text.data[1] >= '1' &&
           text.data[1] <= '7' && strchr(" \t\r\n\v\f#", text.data[2]);
}

static bool take_netpbm(const GnCommandOutput *output, GnBytes *rest, GnError *err)
{
    GnImage picture;
    GnNetpbmResult result;
    for (GnBytes start = *rest; (result = gn_netpbm_next(rest, &picture, err)) == GN_NETPBM_PICTURE;
         start = *rest)
        output->take(output->user, picture, gn_netpbm_is_16_bit(start));
    return result != GN_NETPBM_BAD;
}

/* How many bytes come before a PNG's signature, or before what may yet turn out to be one. */
static size_t measure_talk(GnBytes text)
{
    for (size_t at = 0; at < text.size; at++) {
        size_t left = text.size - at, length = strlen(GN_PNG_SIGNATURE);
        if (memcmp(text.data + at, GN_PNG_SIGNATURE, left < length ? left : length) == 0) return at;
    }
    return text.size;
}

static bool spool_png(GnCommandOutput *output, GnBytes file, GnError *err)
{
    if (!output->spool) {
        int descriptor = gn_file_open_temporary(err);
        if (descriptor < 0) return false;
        output->spool = fdopen(descriptor, "w+b");
    }
    if (!output->spool || fwrite(&file.size, sizeof file.size, 1, output->spool) != 1 ||
        fwrite(file.data, file.size, 1, output->spool) != 1 || fflush(output->spool) != 0)
        return gn_fail(err, "cannot keep the picture in a temporary file: %s", strerror(errno));
    output->png_count++;
    return true;
}

static bool take_talk(GnCommandOutput *output, GnBytes *rest, bool is_all, GnError *err)
{
    for (;;) {
        if (output->follows_png && rest->size < NETPBM_START_SIZE && !is_all) break;
        output->has_stray_netpbm |= output->follows_png && starts_as_netpbm(*rest);
        output->follows_png = false;
        size_t talk = measure_talk(*rest);
        if (is_all && rest->size - talk < strlen(GN_PNG_SIGNATURE)) talk = rest->size;
        gn_file_write_all(STDERR_FILENO, rest->data, talk);
        *rest = after(*rest, talk);
        size_t size = gn_png_measure(*rest);
        if (size == 0) break;
        if (!spool_png(output, (GnBytes){rest->data, size}, err)) return false;
        *rest = after(*rest, size);
        output->follows_png = true;
    }
    return rest->size <= GN_PNG_FILE_LIMIT ||
           gn_fail(err, "the PNG is larger than the limit of %zu bytes", GN_PNG_FILE_LIMIT);
}

bool gn_command_output_sort(GnCommandOutput *output, bool is_all, GnError *err)
{
    GnBuffer *pending = &output->pending;
    GnBytes rest = gn_buffer_bytes(pending);
    if (output->kind == GN_OUTPUT_UNKNOWN) {
        if (rest.size < NETPBM_START_SIZE && !is_all) return true;
        output->kind = starts_as_netpbm(rest) ? GN_OUTPUT_NETPBM : GN_OUTPUT_TALK;
    }
    bool ok = output->kind == GN_OUTPUT_NETPBM ? take_netpbm(output, &rest, err)
                                               : take_talk(output, &rest, is_all, err);
    if (rest.size > 0 && rest.size < pending->size) memmove(pending->data, rest.data, rest.size);
    gn_buffer_truncate(pending, rest.size);
    return ok;
}

bool gn_command_output_png(GnCommandOutput *output, int64_t index, GnBuffer *file, GnError *err)
{
    size_t size;
    if (index == 0) rewind(output->spool);
    gn_buffer_truncate(file, 0);
    return (fread(&size, sizeof size, 1, output->spool) == 1 &&
            fread(gn_buffer_extend(file, size), size, 1, output->spool) == 1) ||
           gn_fail(err, "cannot read the picture back from a temporary file");
}
