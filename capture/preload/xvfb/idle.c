/* The library that is preloaded under a run's Xvfb. It puts the server on the machine's clock, so
 * that events carry the same times in every run, and it says when the server is idle (idle.h).
 *
 * A round trip on a second connection could not say that, since the server takes its clients in
 * any order. But it waits in epoll_wait only when it has nothing left to read or to write. */
#include "capture/preload/xvfb/idle.h"

#include <poll.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

/* To X, a time of 0 means "now", so the server's clock is this far ahead of the machine's. */
#define HEAD_START_MILLISECONDS 1000
/* A question follows each write, and waking for both would double the switches between processes.
 * So after an answer the server listens only for the next question, for this long. */
#define DEAF_MILLISECONDS 5

static struct {
    int socket;
    GnXvfbClock *clock;
    bool is_asked;
} self;

__attribute__((constructor)) static void start(void)
{
    char *rest = getenv(GN_XVFB_VARIABLE);
    if (!rest) _exit(127);
    self.socket = (int)strtol(rest, &rest, 10);
    int memory = (int)strtol(rest, NULL, 10);
    self.clock = mmap(NULL, sizeof *self.clock, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (self.clock == MAP_FAILED) _exit(127);
}

/* The C library's parameter names are reserved ones. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int clock_gettime(clockid_t clock, struct timespec *out)
{
    (void)clock;
    int64_t now = (self.clock ? self.clock->milliseconds : 0) + HEAD_START_MILLISECONDS;
    *out = (struct timespec){now / 1000, now % 1000 * 1000000};
    return 0;
}

/* The server does this to its screen's file before each wait, and Linux has no need of it. */
int msync(void *start, size_t size, int flags)
{
    (void)start, (void)size, (void)flags;
    return 0;
}

/* No timer can fall due while the clock stands, so any timeout but 0 lasts until a question. */
int epoll_wait(int clients, struct epoll_event *events, int capacity, int timeout)
{
    for (;;) {
        int count = epoll_pwait(clients, events, capacity, 0, NULL);
        if (count != 0 || timeout == 0) return count;
        self.clock->processor = sched_getcpu();
        bool was_asked = self.is_asked;
        if (was_asked) send(self.socket, "", 1, MSG_NOSIGNAL);
        self.is_asked = false;

        struct pollfd watched[] = {{self.socket, POLLIN, 0}, {clients, POLLIN, 0}};
        int ready = was_asked ? poll(watched, 1, DEAF_MILLISECONDS) : 0;
        if (ready == 0) ready = poll(watched, 2, -1);
        if (ready < 0) return -1;
        if (!watched[0].revents) continue;
        /* With nobody left to ask, the run is over. */
        if (recv(self.socket, &(char){0}, 1, 0) <= 0) _exit(0);
        self.is_asked = true;
        return 0; /* The server runs its timers, and comes back. */
    }
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
