/* Starts the window's program, and hands it pictures. */
#include "tools/play/display.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/utf8.h"
#include "gnista/shapes.h"
#include "gnista/text.h"
#include "support/heap.h"
#include "support/path.h"
#include "support/process.h"
#include "support/spawn.h"

#define OPEN_PATIENCE_SECONDS 60
#define NOTICE_MARGIN 6
#define NOTICE_GROUND 0x801010
#define NOTICE_INK 0xFFFFFF
#define LETTER_WIDTH 8

static pid_t start_window(const char *program, int socket, int memory, const GnSettings *settings)
{
    const int numbers[] = {socket,
                           memory,
                           settings->window.width,
                           settings->window.height,
                           settings->screen.width,
                           settings->screen.height};
    char *words[GN_COUNT(numbers) + 2] = {gn_heap_format("%s", program)};
    for (size_t i = 0; i < GN_COUNT(numbers); i++) words[i + 1] = gn_heap_format("%d", numbers[i]);
    pid_t process = gn_spawn(
        &(GnSpawn){(const char *const *)words, .kept = {socket, memory}, .group = GN_SPAWN_OWN});
    for (size_t i = 0; i < GN_COUNT(words); i++) free(words[i]);
    return process;
}

static bool start(GnDisplay *display, const char *program, const GnSettings *settings)
{
    int memory = memfd_create("gnista-window", MFD_CLOEXEC), ends[2];
    if (memory < 0) return false;
    display->bytes = (size_t)settings->screen.width * settings->screen.height * sizeof(uint32_t);
    void *pixels = mmap(NULL, display->bytes, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (pixels != MAP_FAILED) display->pixels = pixels;
    if (display->pixels && ftruncate(memory, (off_t)display->bytes) == 0 &&
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
        display->socket = ends[0];
        display->process = start_window(program, ends[1], memory, settings);
        close(ends[1]);
    }
    close(memory);
    return display->process > 0;
}

bool gn_display_open(GnDisplay *display, const GnSettings *settings, GnError *err)
{
    *display = (GnDisplay){.socket = -1};
    char *program = gn_path_resource(GN_WINDOW_PROGRAM);
    GnWindowNews news = {0};
    if (!gn_path_exists(program))
        gn_error_set(err,
                     "gnista was built without SDL2, so %s is missing: install SDL2's "
                     "development files (libsdl2-dev) and build again",
                     program);
    else if (!start(display, program, settings))
        gn_error_set(err, "cannot start a process: %s", strerror(errno));
    else if (gn_display_listen(display, OPEN_PATIENCE_SECONDS, &news) && news.text[0])
        gn_error_set(err, "%s", news.text);
    else if (!display->ready)
        gn_error_set(err, "%s opened no window: is SDL2 (libsdl2-2.0-0) installed?", program);
    free(program);
    return display->ready;
}

/* Adds the text with a line end wherever it would leave the picture. Returns the number of lines.
 */
static int32_t wrap(const char *text, int32_t columns, GnBuffer *out)
{
    int32_t lines = 1;
    for (int32_t column = 0; *text;) {
        const char *start = text;
        bool ends_line = gn_utf8_next(&text) == '\n';
        gn_buffer_add(out, start, (size_t)(text - start));
        int32_t next_word = *start == ' ' ? (int32_t)strcspn(text, " \n") : 0;
        bool full = ++column + gn_max(next_word, 1) > columns && *text && *text != '\n';
        if (full && !ends_line) gn_buffer_add(out, "\n", 1);
        if (full || ends_line) column = 0, lines++;
    }
    return lines;
}

static void write_notice(GnView view, const char *notice)
{
    GnBuffer text = {0};
    int32_t lines = wrap(notice, (view.width - 2 * NOTICE_MARGIN) / LETTER_WIDTH, &text);
    GnRect box = {0, 0, view.width, lines * GN_TEXT_LINE_HEIGHT + 2 * NOTICE_MARGIN};
    gn_view_fill(&view, box, NOTICE_GROUND);
    gn_view_text(&view, NOTICE_MARGIN, NOTICE_MARGIN + 1, 1, NOTICE_INK, gn_buffer_text(&text));
    gn_buffer_free(&text);
}

void gn_display_show(GnDisplay *display, GnImage picture, bool fit, const char *title,
                     const char *notice)
{
    memcpy(display->pixels, picture.pixels, gn_image_area(picture) * sizeof(uint32_t));
    if (*notice) write_notice(gn_view_over(display->pixels, picture.width, picture.height), notice);
    GnWindowOrder order = {{picture.width, picture.height}, fit, ""};
    snprintf(order.title, sizeof order.title, "%s", title);
    send(display->socket, &order, sizeof order, MSG_NOSIGNAL);
    display->ready = false;
}

void gn_display_play(const GnDisplay *display, const GnCardBlock *block)
{
    send(display->socket, block, sizeof *block, MSG_NOSIGNAL | MSG_DONTWAIT);
}

bool gn_display_listen(GnDisplay *display, double seconds, GnWindowNews *out)
{
    int64_t nanoseconds = seconds > 0 ? (int64_t)(seconds * 1e9) : 0;
    struct timespec patience = {nanoseconds / 1000000000, nanoseconds % 1000000000};
    struct pollfd socket = {.fd = display->socket, .events = POLLIN};
    if (ppoll(&socket, 1, &patience, NULL) <= 0) return false;
    if (recv(display->socket, out, sizeof *out, 0) != sizeof *out)
        *out = (GnWindowNews){.kind = GN_WINDOW_CLOSE};
    display->ready |= out->kind == GN_WINDOW_READY;
    return true;
}

void gn_display_close(GnDisplay *display)
{
    if (display->process > 0) gn_process_finish(display->process);
    if (display->socket >= 0) close(display->socket);
    if (display->pixels) munmap(display->pixels, display->bytes);
}
