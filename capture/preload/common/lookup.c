/* Finds the functions that this library stands in front of, and sees to it that a program which
 * looks one up for itself gets ours. */
#include "capture/preload/common/internal.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-*): the linker's names for a section's ends. */
extern GnLookup __start_gn_lookups[], __stop_gn_lookups[];

typedef void *(*Finder)(void *handle, const char *name);

static Finder real_dlsym(void)
{
    static void *_Atomic function;
    if (!function) function = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    return (Finder)function;
}

void *gn_find_in(void *handle, const char *name)
{
    /* Through a volatile, so that this is no tail call: RTLD_NEXT counts from the caller. */
    void *volatile function = real_dlsym()(handle, name);
    return function;
}

static void *find_next(const char *name)
{
    /* Before glibc 2.36, a search with no version gives the oldest. */
    const char *version = NULL;
    if (strncmp(name, "pthread_cond_", strlen("pthread_cond_")) == 0) version = "GLIBC_2.3.2";
    if (strcmp(name, "realpath") == 0) version = "GLIBC_2.3";
    void *function = version ? dlvsym(RTLD_NEXT, name, version) : NULL;
    return function ? function : gn_find_in(RTLD_NEXT, name);
}

void *gn_find_next(const char *name)
{
    void *function = find_next(name);
    if (!function) gn_give_up("no library of the program's has ", name);
    return function;
}

void gn_find_all(void)
{
    for (GnLookup *lookup = __start_gn_lookups; lookup < __stop_gn_lookups; lookup++) {
        if (!lookup->function) lookup->function = find_next(lookup->name);
    }
    dlerror();
}

void *gn_find_ours(const char *name)
{
    struct dl_find_object ours;
    if (_dl_find_object(__start_gn_lookups, &ours) != 0) return NULL;
    static void *_Atomic handle;
    if (!handle) handle = dlopen(ours.dlfo_link_map->l_name, RTLD_LAZY | RTLD_NOLOAD);
    char *function = gn_find_in(handle, name);
    dlerror();
    bool is_ours = function >= (char *)ours.dlfo_map_start && function < (char *)ours.dlfo_map_end;
    return is_ours ? function : NULL;
}

__attribute__((noinline)) static void *find_for_program(void *handle, const char *name)
{
    void *function = gn_find_in(handle, name);
    if (!function || !gn_run()) return function;
    void *ours = gn_find_ours(name);
    if (ours && function == find_next(name))
        function = ours;
    else if (gn_adapter.looked_up)
        function = gn_adapter.looked_up(name, function);
    dlerror();
    return function;
}

/* What the two special handles mean depends on who asks, so the real function must see the
 * program's return address. That takes a tail call, for which this file is always optimised. */
void *dlsym(void *restrict handle, const char *restrict name)
{
    if (handle == RTLD_NEXT || handle == RTLD_DEFAULT) return real_dlsym()(handle, name);
    return find_for_program(handle, name);
}
