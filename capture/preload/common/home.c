/* Who the user is, and where home is, for programs that ask the password file and not HOME. */
#undef _FORTIFY_SOURCE
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>

static char name[] = "player", shell[] = "/bin/sh";

/* From the link, since the program may have changed or cleared its environment. */
static struct passwd player(void)
{
    return (struct passwd){name, name, getuid(), getgid(), name, (char *)gn_run()->home, shell};
}

static struct passwd *shared_player(void)
{
    static struct passwd user;
    user = player();
    return &user;
}

static struct passwd *as_player(struct passwd *user)
{
    return user && gn_run() && user->pw_uid == getuid() ? shared_player() : user;
}

static int give_player(struct passwd *out, struct passwd **found)
{
    *out = player();
    *found = out;
    return 0;
}

static bool is_player(const char *wanted)
{
    return gn_run() && strcmp(wanted, name) == 0;
}

struct passwd *getpwuid(uid_t id)
{
    return gn_run() && id == getuid() ? shared_player() : LIBC(getpwuid)(id);
}

struct passwd *getpwnam(const char *wanted)
{
    return is_player(wanted) ? shared_player() : as_player(LIBC(getpwnam)(wanted));
}

struct passwd *getpwent(void)
{
    return as_player(LIBC(getpwent)());
}

int getpwuid_r(uid_t id, struct passwd *restrict out, char *restrict room, size_t size,
               struct passwd **restrict found)
{
    if (gn_run() && id == getuid()) return give_player(out, found);
    return LIBC(getpwuid_r)(id, out, room, size, found);
}

int getpwnam_r(const char *restrict wanted, struct passwd *restrict out, char *restrict room,
               size_t size, struct passwd **restrict found)
{
    if (is_player(wanted)) return give_player(out, found);
    int error = LIBC(getpwnam_r)(wanted, out, room, size, found);
    return as_player(*found) != *found ? give_player(out, found) : error;
}

int getpwent_r(struct passwd *restrict out, char *restrict room, size_t size,
               struct passwd **restrict found)
{
    int error = LIBC(getpwent_r)(out, room, size, found);
    return error == 0 && as_player(*found) != *found ? give_player(out, found) : error;
}

char *getlogin(void)
{
    return gn_run() ? name : LIBC(getlogin)();
}

int getlogin_r(char *out, size_t size)
{
    if (!gn_run()) return LIBC(getlogin_r)(out, size);
    return (size_t)snprintf(out, size, "%s", name) < size ? 0 : ERANGE;
}

char *cuserid(char *out)
{
    if (!gn_run()) return LIBC(cuserid)(out);
    return out ? memcpy(out, name, sizeof name) : name;
}
