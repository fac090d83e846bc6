/* Paths that mean something else in a run: the devices of random numbers, and the fixed process
 * id's folder in /proc. */
#undef _FORTIFY_SOURCE /* It would define `open` itself. */
#include "capture/preload/common/internal.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define TEXT(number) #number
#define FOLDER_OF(id) "/proc/" TEXT(id)
#define OWN_FOLDER FOLDER_OF(GN_FIXED_PROCESS_ID)

/* The path is declared never to be NULL, yet may be. The result lasts until the thread's next. */
static const char *translate(const char *volatile path)
{
    static _Thread_local char room[256];
    if (!path || strncmp(path, OWN_FOLDER, strlen(OWN_FOLDER)) != 0) return path;
    snprintf(room, sizeof room, "/proc/%d%s", gn_process_translate(GN_FIXED_PROCESS_ID),
             path + strlen(OWN_FOLDER));
    return room;
}

static bool is_chance(const char *volatile path, const void *caller)
{
    return path && (strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0) &&
           gn_is_program(caller);
}

static int open_in(int folder, const char *path, int flags, mode_t mode, const void *caller)
{
    if (is_chance(path, caller)) return gn_chance_open(flags & O_CLOEXEC);
    return LIBC(openat)(folder, translate(path), flags, mode);
}

static FILE *open_stream(const char *path, const char *mode, const void *caller)
{
    if (is_chance(path, caller)) return fdopen(gn_chance_open(strchr(mode, 'e')), mode);
    return LIBC(fopen)(translate(path), mode);
}

#define MODE_AFTER(flags)                                                     \
    ({                                                                        \
        va_list rest;                                                         \
        va_start(rest, flags);                                                \
        bool creates = ((flags)&O_CREAT) || ((flags)&O_TMPFILE) == O_TMPFILE; \
        mode_t mode = creates ? va_arg(rest, mode_t) : 0;                     \
        va_end(rest);                                                         \
        mode;                                                                 \
    })

/* Each has a second name, which means the same in a 64-bit program. `__open_2` is what a program
 * calls if it was built with _FORTIFY_SOURCE. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-*,clang-analyzer-valist.*) */
#define DEFINE_OPENERS(large)                                                     \
    FILE *fopen##large(const char *restrict path, const char *restrict mode)      \
    {                                                                             \
        return open_stream(path, mode, GN_CALLER);                                \
    }                                                                             \
    int open##large(const char *path, int flags, ...)                             \
    {                                                                             \
        return open_in(AT_FDCWD, path, flags, MODE_AFTER(flags), GN_CALLER);      \
    }                                                                             \
    int openat##large(int folder, const char *path, int flags, ...)               \
    {                                                                             \
        return open_in(folder, path, flags, MODE_AFTER(flags), GN_CALLER);        \
    }                                                                             \
    int __open##large##_2(const char *path, int flags);                           \
    int __open##large##_2(const char *path, int flags)                            \
    {                                                                             \
        return open_in(AT_FDCWD, path, flags, 0, GN_CALLER);                      \
    }                                                                             \
    int stat##large(const char *restrict path, struct stat##large *restrict out)  \
    {                                                                             \
        return LIBC(stat##large)(translate(path), out);                           \
    }                                                                             \
    int lstat##large(const char *restrict path, struct stat##large *restrict out) \
    {                                                                             \
        return LIBC(lstat##large)(translate(path), out);                          \
    }
DEFINE_OPENERS()
DEFINE_OPENERS(64)
/* NOLINTEND(bugprone-reserved-identifier,cert-*,clang-analyzer-valist.*) */

ssize_t readlink(const char *restrict path, char *restrict out, size_t size)
{
    return LIBC(readlink)(translate(path), out, size);
}

char *realpath(const char *restrict path, char *restrict out)
{
    return LIBC(realpath)(translate(path), out);
}

int access(const char *path, int wish)
{
    return LIBC(access)(translate(path), wish);
}

DIR *opendir(const char *path)
{
    return LIBC(opendir)(translate(path));
}
