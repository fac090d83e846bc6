/* The program's connections to the server. Every X library ends in libxcb, and libxcb in these
 * calls, so this is where the desktop settles after each write. */
#include "capture/preload/x11/x11.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>

#define DESCRIPTOR_LIMIT 65536
#define SOCKET_FOLDER "/tmp/.X11-unix/X"

static bool leads_to_server[DESCRIPTOR_LIMIT];
static _Thread_local int newest_segment = -1;

static bool is_marked(int socket)
{
    return socket >= 0 && socket < DESCRIPTOR_LIMIT && leads_to_server[socket];
}

/* The server has only an abstract address: a zero byte, and then the usual path. */
static bool is_server(const struct sockaddr *address, socklen_t size)
{
    size_t start = offsetof(struct sockaddr_un, sun_path) + 1, length = strlen(SOCKET_FOLDER);
    return address && size > start + length && address->sa_family == AF_UNIX &&
           memcmp((const char *)address + start - 1, "\0" SOCKET_FOLDER, length + 1) == 0;
}

/* The C library's parameter names are reserved ones. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int connect(int socket, __CONST_SOCKADDR_ARG address, socklen_t size)
{
    bool to_server = is_server(address.__sockaddr__, size);
    if (to_server) gn_display_open();
    int result = LIBC(connect)(socket, address, size);
    if (socket >= 0 && socket < DESCRIPTOR_LIMIT)
        leads_to_server[socket] = to_server && result == 0;
    return result;
}

/* libxcb does this before it closes a connection. */
int shutdown(int socket, int how)
{
    if (!is_marked(socket)) return LIBC(shutdown)(socket, how);
    gn_frames_finish();
    int result = LIBC(shutdown)(socket, how);
    leads_to_server[socket] = false;
    if (gn_display_enter()) {
        gn_display_settle();
        gn_display_leave();
    }
    return result;
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags)
{
    if (!is_marked(socket)) return LIBC(sendmsg)(socket, message, flags);
    if (!gn_display_enter()) {
        ssize_t sent = LIBC(sendmsg)(socket, message, flags);
        if (sent > 0) gn_display_wake();
        return sent;
    }
    gn_display_keep_time();
    ssize_t sent = LIBC(sendmsg)(socket, message, flags);
    int failure = errno;
    gn_display_settle();
    gn_display_leave();
    errno = failure;
    return sent;
}

ssize_t writev(int descriptor, const struct iovec *parts, int count)
{
    if (!is_marked(descriptor)) return LIBC(writev)(descriptor, parts, count);
    struct msghdr message = {.msg_iov = (struct iovec *)parts, .msg_iovlen = (size_t)count};
    return sendmsg(descriptor, &message, 0);
}

int shmget(key_t key, size_t size, int flags)
{
    int segment = LIBC(shmget)(key, size, flags);
    newest_segment = key == IPC_PRIVATE ? segment : -1;
    return segment;
}

/* Programs share pictures with the server through System V segments, and many remove them only on
 * their way out. A run ends by killing the program, which would leave them until the next boot.
 * Linux lets a removed segment be attached for as long as anyone has it. */
void *shmat(int segment, const void *address, int flags)
{
    void *memory = LIBC(shmat)(segment, address, flags);
    if (segment == newest_segment && memory != (void *)-1) shmctl(segment, IPC_RMID, NULL);
    return memory;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
