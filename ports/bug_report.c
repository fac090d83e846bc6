/* A bug report is one scenario that holds everything but the game: `file` lines carry the saves and
 * the other files that play began with. */
#include "gnista/format.h"
#include "ports/port.h"
#include "stage/stage.h"

#define BYTES_A_LINE 512

typedef struct Writer {
    void (*write)(void *user, GnBytes text);
    void *user;
} Writer;

GN_PRINTF(2, 3) static void put(const Writer *writer, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = gn_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    writer->write(writer->user, (GnBytes){(const uint8_t *)text, length});
}

static void put_file_line(const Writer *writer, const char *path, GnBytes bytes)
{
    char line[2 * (GN_FILE_PATH_CAPACITY + BYTES_A_LINE) + 16];
    size_t length = gn_format(line, sizeof line, "file   \"");
    for (; *path != '\0'; path++) {
        if (*path == '"' || *path == '\\') line[length++] = '\\';
        line[length++] = *path;
    }
    length += gn_format(line + length, sizeof line - length, "\" ");
    for (size_t i = 0; i < bytes.size; i++)
        length += gn_format(line + length, sizeof line - length, "%02x", bytes.data[i]);
    line[length++] = '\n';
    writer->write(writer->user, (GnBytes){(const uint8_t *)line, length});
}

static void put_file(const Writer *writer, const GnRootFile *file)
{
    size_t done = 0;
    do {
        size_t rest = file->contents.size - done, size = rest < BYTES_A_LINE ? rest : BYTES_A_LINE;
        put_file_line(writer, file->path, (GnBytes){file->contents.data + done, size});
        done += size;
    } while (done < file->contents.size);
}

void gn_port_report(const GnPort *port, bool has_stopped, void (*write)(void *user, GnBytes text),
                    void *user)
{
    const Writer *writer = &(Writer){write, user};
    const GnSettings *settings = &port->machine.settings;
    GnSize screen = settings->screen, usual = gn_settings_default().screen;
    /* A run ends as its clock reaches the limit, which is where a port waits. */
    int64_t ticks = port->tape_end > 0 ? port->tape_end : port->machine.now + has_stopped;
    put(writer, "# A player's bug report, after %lld frames. `gnista play` shows it.\n",
        (long long)port->machine.frame_count);
    if (port->tape_end > 0) put(writer, "# Play went on after this, with no room to record it.\n");
    put(writer, "game   %s\n", port->head.name);
    if (screen.width != usual.width || screen.height != usual.height)
        put(writer, "screen %d %d\n", screen.width, screen.height);
    put(writer, "window %d %d\nsound  on\nticks  %lld\n", settings->window.width,
        settings->window.height, (long long)ticks);
    for (size_t i = 0; i < port->root.count; i++) {
        const GnRootFile *file = &port->root.files[i];
        if (!gn_string_equal(file->path, GN_STAGE_PAK_NAME)) put_file(writer, file);
    }
    put(writer, "\n");
    write(user, (GnBytes){(const uint8_t *)port->tape, port->tape_size});
}
