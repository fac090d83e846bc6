/* Waits on file descriptors. The system is asked without waiting, and the thread gives way until
 * the answer would be another. */
#undef _FORTIFY_SOURCE /* It would define some of these itself. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>

static const struct timespec no_time = {0};

typedef struct Poll {
    struct pollfd *watched;
    nfds_t count;
    const sigset_t *mask;
    int result;
} Poll;

static bool would_answer(void *data)
{
    const Poll *asked = data;
    return LIBC(poll)(asked->watched, asked->count, 0) != 0;
}

static bool try_poll(void *data)
{
    Poll *asked = data;
    asked->result = LIBC(ppoll)(asked->watched, asked->count, &no_time, asked->mask);
    return asked->result != 0;
}

static int poll_until(struct pollfd *watched, nfds_t count, int64_t deadline, const sigset_t *mask,
                      const void *caller)
{
    Poll asked = {watched, count, mask, 0};
    if (count > 0) gn_children_settle();
    if (try_poll(&asked)) return asked.result;
    if (deadline <= gn_clock_peek()) {
        gn_turn_spend(GN_EFFORT_WAIT, caller);
        return 0;
    }
    /* With nothing to watch, this is an old way to sleep. */
    GnWait wait = {count > 0 ? GN_WAIT_DESCRIPTOR : GN_WAIT_TIME, &asked, deadline,
                   count > 0 ? would_answer : NULL, 0};
    gn_turn_spend(GN_EFFORT_WAIT, caller);
    if (gn_wait_until(&wait, try_poll) != GN_INTERRUPTED) return asked.result;
    errno = EINTR;
    return -1;
}

int gn_poll_until(struct pollfd *watched, nfds_t count, int64_t deadline)
{
    if (gn_turn_is_held()) return poll_until(watched, count, deadline, NULL, NULL);
    struct timespec left = gn_time_spec(deadline - gn_clock_peek());
    return LIBC(ppoll)(watched, count, deadline == GN_NEVER ? NULL : &left, NULL);
}

/* A script or a helper that waits with no deadline has nothing to do with the clock. */
static bool takes_turns(const struct timespec *time, const void *caller)
{
    if (!gn_turn_applies(caller)) return false;
    if (time) return gn_time_is_valid(time);
    return gn_link() || !gn_turn_is_alone() || gn_alarms_next() != GN_NEVER;
}

static const struct timespec *from_milliseconds(int milliseconds, struct timespec *room)
{
    *room = gn_time_spec(milliseconds * GN_MILLISECOND);
    return milliseconds < 0 ? NULL : room;
}

static int poll_for(struct pollfd *watched, nfds_t count, const struct timespec *time,
                    const sigset_t *mask, const void *caller)
{
    if (!takes_turns(time, caller)) return LIBC(ppoll)(watched, count, time, mask);
    return poll_until(watched, count, gn_clock_after(gn_time_span(time)), mask, caller);
}

int poll(struct pollfd *watched, nfds_t count, int milliseconds)
{
    struct timespec room;
    return poll_for(watched, count, from_milliseconds(milliseconds, &room), NULL, GN_CALLER);
}

int ppoll(struct pollfd *watched, nfds_t count, const struct timespec *time, const sigset_t *mask)
{
    return poll_for(watched, count, time, mask, GN_CALLER);
}

/* Waits as poll would for the three sets, which it then has the system fill in. */
static int select_until(int count, fd_set *sets[3], int64_t deadline, const sigset_t *mask,
                        const void *caller)
{
    static const short events[3] = {POLLIN, POLLOUT, POLLPRI};
    struct pollfd watched[FD_SETSIZE];
    nfds_t used = 0;
    for (int descriptor = 0; descriptor < count && descriptor < FD_SETSIZE; descriptor++) {
        int wanted = 0;
        for (size_t i = 0; i < 3; i++)
            wanted |= sets[i] && FD_ISSET(descriptor, sets[i]) ? events[i] : 0;
        if (wanted) watched[used++] = (struct pollfd){descriptor, (short)wanted, 0};
    }
    if (poll_until(watched, used, deadline, mask, caller) < 0) return -1;
    return LIBC(pselect)(count, sets[0], sets[1], sets[2], &no_time, NULL);
}

int pselect(int count, fd_set *restrict reading, fd_set *restrict writing, fd_set *restrict failing,
            const struct timespec *restrict time, const sigset_t *restrict mask)
{
    if (!takes_turns(time, GN_CALLER))
        return LIBC(pselect)(count, reading, writing, failing, time, mask);
    return select_until(count, (fd_set *[]){reading, writing, failing},
                        gn_clock_after(gn_time_span(time)), mask, GN_CALLER);
}

int select(int count, fd_set *restrict reading, fd_set *restrict writing, fd_set *restrict failing,
           struct timeval *restrict time)
{
    const int64_t million = GN_SECOND / GN_MICROSECOND;
    struct timespec span = {0};
    if (time)
        span = (struct timespec){time->tv_sec + time->tv_usec / million,
                                 time->tv_usec % million * GN_MICROSECOND};
    if (!takes_turns(time ? &span : NULL, GN_CALLER))
        return LIBC(select)(count, reading, writing, failing, time);
    int64_t deadline = gn_clock_after(gn_time_span(time ? &span : NULL));
    int result =
        select_until(count, (fd_set *[]){reading, writing, failing}, deadline, NULL, GN_CALLER);
    struct timespec left = gn_time_spec(deadline - gn_clock_peek());
    if (time) *time = (struct timeval){left.tv_sec, left.tv_nsec / GN_MICROSECOND};
    return result;
}

static int epoll_for(int epoll, struct epoll_event *events, int limit, const struct timespec *time,
                     const sigset_t *mask, const void *caller)
{
    struct pollfd watched = {epoll, POLLIN, 0};
    if (poll_for(&watched, 1, time, mask, caller) < 0) return -1;
    return LIBC(epoll_wait)(epoll, events, limit, 0);
}

int epoll_wait(int epoll, struct epoll_event *events, int limit, int milliseconds)
{
    struct timespec room;
    if (!gn_turn_applies(GN_CALLER)) return LIBC(epoll_wait)(epoll, events, limit, milliseconds);
    return epoll_for(epoll, events, limit, from_milliseconds(milliseconds, &room), NULL, GN_CALLER);
}

int epoll_pwait(int epoll, struct epoll_event *events, int limit, int milliseconds,
                const sigset_t *mask)
{
    struct timespec room;
    if (!gn_turn_applies(GN_CALLER))
        return LIBC(epoll_pwait)(epoll, events, limit, milliseconds, mask);
    return epoll_for(epoll, events, limit, from_milliseconds(milliseconds, &room), mask, GN_CALLER);
}

int epoll_pwait2(int epoll, struct epoll_event *events, int limit, const struct timespec *time,
                 const sigset_t *mask)
{
    if (!gn_turn_applies(GN_CALLER)) return LIBC(epoll_pwait2)(epoll, events, limit, time, mask);
    return epoll_for(epoll, events, limit, time, mask, GN_CALLER);
}

/* Whether a call that blocks on the descriptor might be waiting for a turn or for the clock. */
static bool may_block_others(int descriptor, const void *caller)
{
    return gn_turn_is_held() && (!gn_turn_is_alone() || gn_alarms_own(descriptor)) &&
           gn_is_program(caller);
}

static void await_descriptor(int descriptor, short events, int flags, const void *caller)
{
    struct pollfd watched = {descriptor, events, 0};
    if (gn_link() && gn_turn_applies(caller) && gn_has_children() &&
        ((flags & MSG_DONTWAIT) || (fcntl(descriptor, F_GETFL) & O_NONBLOCK)))
        gn_children_settle();
    if ((flags & MSG_DONTWAIT) || descriptor < 0 || !may_block_others(descriptor, caller) ||
        LIBC(poll)(&watched, 1, 0) != 0)
        return;
    if (fcntl(descriptor, F_GETFL) & O_NONBLOCK)
        gn_turn_spend(GN_EFFORT_WAIT, caller);
    else
        while (poll_until(&watched, 1, GN_NEVER, NULL, caller) < 0 && errno == EINTR) continue;
}

ssize_t read(int descriptor, void *out, size_t size)
{
    await_descriptor(descriptor, POLLIN, 0, GN_CALLER);
    return LIBC(read)(descriptor, out, size);
}

int eventfd_read(int descriptor, eventfd_t *out)
{
    await_descriptor(descriptor, POLLIN, 0, GN_CALLER);
    return LIBC(eventfd_read)(descriptor, out);
}

/* Weak, since an adapter may have more to do here. */
__attribute__((weak)) ssize_t recv(int descriptor, void *out, size_t size, int flags)
{
    await_descriptor(descriptor, POLLIN, flags, GN_CALLER);
    return LIBC(recv)(descriptor, out, size, flags);
}

ssize_t recvfrom(int descriptor, void *restrict out, size_t size, int flags, __SOCKADDR_ARG from,
                 socklen_t *restrict from_size)
{
    await_descriptor(descriptor, POLLIN, flags, GN_CALLER);
    return LIBC(recvfrom)(descriptor, out, size, flags, from, from_size);
}

ssize_t recvmsg(int descriptor, struct msghdr *message, int flags)
{
    await_descriptor(descriptor, POLLIN, flags, GN_CALLER);
    return LIBC(recvmsg)(descriptor, message, flags);
}

int accept(int descriptor, __SOCKADDR_ARG from, socklen_t *restrict from_size)
{
    await_descriptor(descriptor, POLLIN, 0, GN_CALLER);
    return LIBC(accept)(descriptor, from, from_size);
}

int accept4(int descriptor, __SOCKADDR_ARG from, socklen_t *restrict from_size, int flags)
{
    await_descriptor(descriptor, POLLIN, 0, GN_CALLER);
    return LIBC(accept4)(descriptor, from, from_size, flags);
}

/* The reader of a full pipe may be another thread. That of the log never is. */
ssize_t write(int descriptor, const void *data, size_t size)
{
    struct stat status;
    if (descriptor <= STDERR_FILENO || !may_block_others(descriptor, GN_CALLER) ||
        fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode) ||
        (fcntl(descriptor, F_GETFL) & O_NONBLOCK))
        return LIBC(write)(descriptor, data, size);
    size_t done = 0;
    while (done < size) {
        await_descriptor(descriptor, POLLOUT, 0, GN_CALLER);
        size_t piece = size - done < PIPE_BUF ? size - done : PIPE_BUF;
        ssize_t count = LIBC(write)(descriptor, (const char *)data + done, piece);
        if (count < 0) return done > 0 ? (ssize_t)done : count;
        done += (size_t)count;
    }
    return (ssize_t)done;
}

/* What a program calls if it was built with _FORTIFY_SOURCE. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-*) */
int __poll_chk(struct pollfd *watched, nfds_t count, int milliseconds, size_t room);
int __ppoll_chk(struct pollfd *watched, nfds_t count, const struct timespec *time,
                const sigset_t *mask, size_t room);
ssize_t __read_chk(int descriptor, void *out, size_t size, size_t room);

int __poll_chk(struct pollfd *watched, nfds_t count, int milliseconds, size_t room)
{
    struct timespec time;
    if (count > room / sizeof *watched) return LIBC(__poll_chk)(watched, count, milliseconds, room);
    return poll_for(watched, count, from_milliseconds(milliseconds, &time), NULL, GN_CALLER);
}

int __ppoll_chk(struct pollfd *watched, nfds_t count, const struct timespec *time,
                const sigset_t *mask, size_t room)
{
    if (count > room / sizeof *watched) return LIBC(__ppoll_chk)(watched, count, time, mask, room);
    return poll_for(watched, count, time, mask, GN_CALLER);
}

ssize_t __read_chk(int descriptor, void *out, size_t size, size_t room)
{
    await_descriptor(descriptor, POLLIN, 0, GN_CALLER);
    return LIBC(__read_chk)(descriptor, out, size, room);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-*) */
