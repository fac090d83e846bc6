/* Whose call is it? Ours are marked by a count that each thread keeps. A driver's come from inside
 * any of thousands of functions, so they are told by the library that holds the return address. */
#include "capture/preload/common/internal.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* These share one computation among a pool of threads, and return when it is done. They wait by
 * spinning and by system calls of their own, so their threads could not take turns. */
static const char *const pools[] = {"libgomp",           "libomp", "libiomp", "libopenblas",
                                    "libscipy_openblas", NULL};

static _Thread_local int32_t own_depth;

void gn_own_begin(void)
{
    own_depth++;
}

void gn_own_end(void)
{
    own_depth--;
}

static bool is_listed(const char *name, const char *const *prefixes)
{
    for (; prefixes && *prefixes; prefixes++) {
        if (strncmp(name, *prefixes, strlen(*prefixes)) == 0) return true;
    }
    return false;
}

GnCaller gn_caller_of(const void *address)
{
    static _Thread_local struct {
        const void *start, *end;
        GnCaller kind;
    } last;
    struct dl_find_object found;
    if (own_depth > 0 || !gn_run()) return GN_CALLER_OUTSIDE;
    if (_dl_find_object((void *)address, &found) != 0) return GN_CALLER_PROGRAM;
    if (found.dlfo_map_start == last.start && found.dlfo_map_end == last.end) return last.kind;

    const char *path = found.dlfo_link_map->l_name, *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    last.start = found.dlfo_map_start;
    last.end = found.dlfo_map_end;
    last.kind = GN_CALLER_PROGRAM;
    if (is_listed(name, gn_adapter.quiet)) last.kind = GN_CALLER_QUIET;
    if (is_listed(name, gn_adapter.outside) || is_listed(name, pools))
        last.kind = GN_CALLER_OUTSIDE;
    return last.kind;
}

bool gn_is_program(const void *caller)
{
    return gn_caller_of(caller) != GN_CALLER_OUTSIDE;
}
