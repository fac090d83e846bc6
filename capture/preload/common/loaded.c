/* Searches each of the program's libraries in turn, since the usual search would miss one that was
 * loaded with RTLD_LOCAL. */
#include "capture/preload/common/preload.h"

#include <dlfcn.h>
#include <link.h>

/* The library stays loaded from now on, since we keep an address in it. */
static void *find_in(const char *library, const char *name)
{
    void *handle = *library ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *function = handle ? gn_find_in(handle, name) : NULL;
    if (function && function != gn_find_ours(name)) return function;
    if (handle) dlclose(handle);
    return NULL;
}

void *gn_find_loaded(const char *name)
{
    void *function = NULL;
    for (struct link_map *library = _r_debug.r_map; library && !function; library = library->l_next)
        function = find_in(library->l_name, name);
    dlerror(); /* The program must not find our misses there. */
    return function;
}
