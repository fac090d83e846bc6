/* gn_syscall has no context argument, so its destination is this process's one global. */
#include "capture/host/route.h"

static struct {
    int64_t (*answer)(void *user, const GnCallArgs *call);
    void *user;
} route;

void gn_syscall_route(int64_t (*answer)(void *user, const GnCallArgs *call), void *user)
{
    route.answer = answer;
    route.user = user;
}

int64_t gn_syscall(int64_t number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e)
{
    return route.answer ? route.answer(route.user, &(GnCallArgs){number, {a, b, c, d, e}}) : -1;
}
