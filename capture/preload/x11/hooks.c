/* How the adapter's functions get in front of the program's libraries. Being preloaded puts them
 * there for a program that links a library. One that loads it later asks for each function by name,
 * and is given ours. */
#include "capture/preload/x11/x11.h"

#include <dlfcn.h>
#include <string.h>

void *gn_hook_real(const char *name)
{
    void *function = gn_find_loaded(name);
    if (!function) gn_give_up("the program has loaded no library with ", name);
    return function;
}

/* Any process of the run may do this, whether or not it has the link. */
static void note_need(GnAppNeed need)
{
    if (gn_run()) ((GnAppLink *)gn_run()->adapter)->needs[need] = true;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

void *gn_hook_substitute(const char *name, void *function)
{
    if (starts_with(name, "vk")) note_need(GN_APP_NEEDS_VULKAN);
    if (starts_with(name, "glX")) note_need(GN_APP_NEEDS_GLX);
    if (starts_with(name, "egl")) note_need(GN_APP_NEEDS_EGL);
    void *ours = function ? gn_find_ours(name) : NULL;
    /* One SDL may stand on another that has the same names, and we are in front of the upper. */
    if (ours && starts_with(name, "SDL_") && function != gn_find_loaded(name)) return function;
    return ours ? ours : function;
}

/* There is no compositor, and the user's own must not be reached. */
void *wl_display_connect(const char *name);
void *wl_display_connect(const char *name)
{
    (void)name;
    note_need(GN_APP_NEEDS_WAYLAND);
    return NULL;
}

__attribute__((constructor)) static void note_linked_needs(void)
{
    if (gn_find_in(RTLD_NEXT, "vkCreateInstance")) note_need(GN_APP_NEEDS_VULKAN);
    if (gn_find_in(RTLD_NEXT, "glXSwapBuffers")) note_need(GN_APP_NEEDS_GLX);
    if (gn_find_in(RTLD_NEXT, "eglSwapBuffers")) note_need(GN_APP_NEEDS_EGL);
    dlerror();
}

const GnAdapter gn_adapter = {
    .outside =
        (const char *const[]){"swrast_dri", "libgallium", "libGLX", "libEGL", "libGLdispatch",
                              "libglapi", "libLLVM", "libvulkan", "libxcb", NULL},
    .quiet = (const char *const[]){"libX11", NULL},
    .idle = gn_frames_idle,
    .next_stop = gn_frames_next_stop,
    .advanced = gn_frames_advanced,
    .polled = gn_frames_polled,
    .looked_up = gn_hook_substitute,
};
