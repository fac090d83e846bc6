/* Finds SDL2 in this process, and starts it. */
#include "capture/preload/sdl2/sdl2.h"

#include <dlfcn.h>
#include <link.h>

#define SDL2_PREFIX "libSDL2-2"

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_sdl2(const char *path)
{
    return strncmp(file_name(path), SDL2_PREFIX, strlen(SDL2_PREFIX)) == 0;
}

static int consider_library(struct dl_phdr_info *library, size_t size, void *path)
{
    (void)size;
    if (!is_sdl2(library->dlpi_name)) return 0;
    *(const char **)path = library->dlpi_name;
    return 1;
}

static const char *loaded_sdl2(void)
{
    const char *path = NULL;
    dl_iterate_phdr(consider_library, &path);
    return path;
}

static const char *library_at(const void *address)
{
    struct dl_find_object found;
    return _dl_find_object((void *)address, &found) == 0 ? found.dlfo_link_map->l_name : "";
}

bool gn_sdl_holds(const void *address)
{
    return is_sdl2(library_at(address));
}

/* SDL 1.2 and SDL 3 have functions of the same names, so their programs arrive here too. */
static void refuse_other_versions(void)
{
    const void *meant = gn_find_in(RTLD_NEXT, "SDL_Init");
    if (!meant || gn_sdl_holds(meant)) return;
    char why[400];
    snprintf(why, sizeof why, "uses %s, which is not SDL2; write `app` in place of `sdl`",
             file_name(library_at(meant)));
    gn_link_refuse(why);
}

void *gn_sdl_find(const char *name)
{
    static void *_Atomic sdl;
    if (!sdl) refuse_other_versions();
    if (!sdl && loaded_sdl2()) sdl = dlopen(loaded_sdl2(), RTLD_LAZY | RTLD_NOLOAD);
    void *function = sdl ? gn_find_in(sdl, name) : NULL;
    if (!function) gn_give_up("the program has loaded no SDL2 with ", name);
    return function;
}

/* SDL starts through other libraries, and what they do depends on the real machine's devices. */
int SDL_InitSubSystem(Uint32 flags)
{
    gn_link_claim();
    gn_own_begin();
    int result = REAL(SDL_InitSubSystem)(flags);
    gn_own_end();
    return result;
}

int SDL_Init(Uint32 flags)
{
    return SDL_InitSubSystem(flags);
}

static void start(void)
{
    if (loaded_sdl2()) gn_link_claim();
}

static void *looked_up(const char *name, void *function)
{
    bool is_api = gn_sdl_holds(function) && strcmp(name, "SDL_DYNAPI_entry") != 0;
    void *ours = is_api ? gn_find_ours(name) : NULL;
    return ours ? ours : function;
}

/* sdl2-compat does its work in SDL 3. */
static const char *const sdl_itself[] = {SDL2_PREFIX, "libSDL3", NULL};

const GnAdapter gn_adapter = {.start = start,
                              .quiet = sdl_itself,
                              .next_stop = gn_callbacks_next_stop,
                              .advanced = gn_callbacks_wake,
                              .looked_up = looked_up};
