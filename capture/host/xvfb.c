/* The server has only an abstract socket, which goes when it does. Its number is far from those of
 * real displays, which Xvfb's own choice is not: in a container it could take the user's. */
#include "capture/host/xvfb.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/file.h"
#include "support/path.h"
#include "support/spawn.h"

#define FIRST_DISPLAY 10000
#define DISPLAY_COUNT 40000
#define ATTEMPTS 3
#define COOKIE_BYTES 16
#define PATIENCE_SECONDS 60
#define BEAT_MILLISECONDS 100
#define LOG_LIMIT ((size_t)1 << 20)

/* One entry, for any address and any display. Each field has its length before it, in two bytes. */
static void write_authority(GnSession *session, const char *path)
{
    static const char head[] = "\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
    uint8_t entry[sizeof head - 1 + COOKIE_BYTES];
    memcpy(entry, head, sizeof head - 1);
    GnError err;
    if (getentropy(entry + sizeof head - 1, COOKIE_BYTES) != 0)
        gn_session_refuse(session, "cannot make a cookie for Xvfb: %s", strerror(errno));
    if (!gn_file_write(path, (GnBytes){entry, sizeof entry}, &err))
        gn_session_refuse(session, "%s", err.message);
}

static void spawn(GnSession *session, const GnXvfb *server, const char *library, int socket,
                  int log)
{
    GnSize size = session->spec->plan->settings.screen;
    char screen[32], variable[64];
    snprintf(screen, sizeof screen, "%dx%dx24", size.width, size.height);
    snprintf(variable, sizeof variable, GN_XVFB_VARIABLE "=%d %d", socket, server->clock_memory);
    char *preload = gn_heap_format("LD_PRELOAD=%s", library);
    /* clang-format off */
    const char *arguments[] = {
        "Xvfb", server->display, "-screen", "0", screen, "-dpi", "96",
        "-fbdir", session->scratch,
        "-nolisten", "tcp", "-nolisten", "unix", "-auth", server->authority,
        "-displayfd", "1", /* With this it makes no lock file. */
        "-noreset",        /* Or it would restart whenever it has no client. */
        "-dumbSched",      /* No timer signal. */
        "-r", "-s", "0", "-nocursor", NULL}; /* No key repeat, screen saver or drawn pointer. */
    /* clang-format on */
    pid_t process = gn_spawn(&(GnSpawn){.arguments = arguments,
                                        .environment = (const char *[]){variable, preload, NULL},
                                        .output = GN_SPAWN_DISCARD,
                                        .errors = log,
                                        .kept = {socket}});
    if (process < 0)
        gn_session_refuse(session,
                          "%s: `app` needs the X server Xvfb, which cannot be run: %s. Install "
                          "the package xvfb, or run `make deps WITH=apps` in gnista's source",
                          session->spec->scenario->path, strerror(errno));
    free(preload);
}

/* The first time that it is idle, it is ready. A slow start is not the program's hang. */
static bool becomes_ready(GnSession *session, int socket)
{
    send(socket, "", 1, MSG_NOSIGNAL);
    for (int32_t beat = 0; beat < PATIENCE_SECONDS * 1000 / BEAT_MILLISECONDS; beat++) {
        char answer;
        if (poll(&(struct pollfd){socket, POLLIN, 0}, 1, BEAT_MILLISECONDS) > 0)
            return recv(socket, &answer, 1, 0) == 1;
        gn_session_beat(session, session->spec->plan->settings.first_tick);
    }
    gn_session_refuse(session, "%s: Xvfb was not ready after %d s", session->spec->scenario->path,
                      PATIENCE_SECONDS);
}

/* The server keeps its screen in a file of the XWD format: a header of big-endian words, colours of
 * 12 bytes each, and then the pixels. */
static void map_screen(GnSession *session, GnXvfb *server)
{
    enum { HEADER_BYTES = 0, PITCH = 12, COLOR_COUNT = 19, COLOR_BYTES = 12 };
    char *path = gn_path_join(session->scratch, "Xvfb_screen0");
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const uint32_t *header =
        mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ, MAP_SHARED, file, 0);
    if (header == MAP_FAILED)
        gn_session_refuse(session, "cannot read Xvfb's screen, %s: %s", path, strerror(errno));
    server->pixels = (const uint8_t *)header + be32toh(header[HEADER_BYTES]) +
                     be32toh(header[COLOR_COUNT]) * COLOR_BYTES;
    server->pitch = be32toh(header[PITCH]);
    close(file);
    free(path);
}

/* The server has just left that processor. Reading from another's cache can double a frame's cost.
 */
void gn_xvfb_follow(const GnXvfb *server)
{
    int32_t processor = server->shared->processor;
    if (processor < 0 || processor == sched_getcpu()) return;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(processor, &only);
    sched_setaffinity(0, sizeof only, &only);
}

GnXvfb gn_xvfb_start(GnSession *session, const char *library)
{
    char *scratch = realpath(session->scratch, NULL);
    GnXvfb server = {.authority = gn_path_join(scratch, "xauthority")};
    char *log_path = gn_path_join(scratch, "xvfb.log");
    write_authority(session, server.authority);
    server.clock_memory = memfd_create("gnista-clock", 0);
    server.shared = mmap(NULL, sizeof(GnXvfbClock), PROT_READ, MAP_SHARED, server.clock_memory, 0);
    if (server.shared == MAP_FAILED || ftruncate(server.clock_memory, sizeof(GnXvfbClock)) != 0)
        gn_session_refuse(session, "cannot start Xvfb: %s", strerror(errno));

    /* A number is taken only if another container shares our network, and has our process id. */
    for (int32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        int ends[2], log = open(log_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        if (log < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
            gn_session_refuse(session, "cannot start Xvfb: %s", strerror(errno));
        uint32_t number = (uint32_t)getpid();
        if (attempt > 0) (void)!getentropy(&number, sizeof number);
        snprintf(server.display, sizeof server.display, ":%u",
                 FIRST_DISPLAY + number % DISPLAY_COUNT);
        spawn(session, &server, library, ends[1], log);
        close(ends[1]);
        close(log);
        if (becomes_ready(session, ends[0])) {
            server.idle_socket = ends[0];
            fcntl(server.idle_socket, F_SETFD, 0);
            map_screen(session, &server);
            free(log_path);
            free(scratch);
            return server;
        }
        close(ends[0]);
    }
    GnBuffer log = {0};
    GnError err;
    gn_file_read(log_path, LOG_LIMIT, &log, &err);
    gn_session_refuse(session, "%s: Xvfb did not start. It said:\n%s",
                      session->spec->scenario->path, gn_buffer_text(&log));
}
