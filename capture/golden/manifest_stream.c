/* It reads by offset, so a child process that inherits the descriptor cannot disturb it. */
#include "capture/golden/manifest_stream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define END (-1)

static int take_byte(GnManifestStream *stream)
{
    if (stream->used == stream->size) {
        ssize_t count =
            pread(stream->descriptor, stream->block, sizeof stream->block, (off_t)stream->offset);
        if (count <= 0) return END;
        stream->offset += stream->size = (size_t)count;
        stream->used = 0;
    }
    return (uint8_t)stream->block[stream->used++];
}

static bool take_line(GnManifestStream *stream, const char *line)
{
    for (; *line; line++) {
        int byte = take_byte(stream);
        if (byte == '\r' && *line == '\n') byte = take_byte(stream);
        if (byte != *line) return false;
    }
    return true;
}

bool gn_manifest_stream_open(GnManifestStream *stream, const char *path, size_t least_size)
{
    struct stat status;
    if (stat(path, &status) != 0 || (size_t)status.st_size < least_size) return false;
    *stream = (GnManifestStream){.descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (stream->descriptor < 0) return false;
    if (take_line(stream, GN_MANIFEST_HEADER)) return true;
    close(stream->descriptor);
    return false;
}

bool gn_manifest_stream_match(GnManifestStream *stream, const GnFrame *frame)
{
    return take_line(stream, gn_frame_line(frame).text);
}

bool gn_manifest_stream_close(GnManifestStream *stream)
{
    bool ended = take_byte(stream) == END;
    close(stream->descriptor);
    return ended;
}
