/* llvmpipe and lavapipe compile their shaders for the processor at hand, and its instructions round
 * differently. So they are told that it has SSE4.1 and no more. */
#include "capture/host/app_environment.h"

#include <glob.h>
#include <string.h>
#include <sys/utsname.h>

#include "capture/host/linked_launch.h"
#include "support/file.h"
#include "support/path.h"

#define DATA_FOLDERS "{/usr/local/share,/usr/share}"
#define LIBRARY_FOLDERS "{/usr/local/lib*,/usr/local/lib/*,/usr/lib*,/usr/lib/*}"

/* The first path that fits, on the heap, or NULL. */
static char *first_match(const char *pattern)
{
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0) return NULL;
    char *path = gn_heap_format("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static bool exists(const char *pattern)
{
    char *path = first_match(pattern);
    bool found = path != NULL;
    free(path);
    return found;
}

/* A system may also have it for 32-bit programs. */
static char *find_lavapipe(void)
{
    struct utsname system;
    uname(&system);
    char *pattern = gn_heap_format(DATA_FOLDERS "/vulkan/icd.d/lvp_icd{.%s,}.json", system.machine);
    char *path = first_match(pattern);
    free(pattern);
    return path;
}

bool gn_app_has_vulkan_driver(void)
{
    char *path = find_lavapipe();
    bool found = path != NULL;
    free(path);
    return found;
}

bool gn_app_has_opengl_driver(const char *interface)
{
    const char *chosen = getenv("LIBGL_DRIVERS_PATH");
    char *driver = gn_heap_format("{%s}/swrast_dri.so", chosen ? chosen : LIBRARY_FOLDERS "/dri");
    for (char *colon; (colon = strchr(driver, ':'));) *colon = ',';
    char *front = gn_heap_format(LIBRARY_FOLDERS "/lib%s_mesa.so.0", interface);
    bool found = exists(driver) && exists(front);
    free(front);
    free(driver);
    return found;
}

void gn_app_pin_drivers(void)
{
    /* LIBGL_DRIVERS_PATH stays, since it is how a build of Mesa is chosen. */
    static const char *const personal[] = {"MESA_",
                                           "GALLIUM_",
                                           "GALLIVM_",
                                           "LP_",
                                           "LIBGL_ALWAYS_",
                                           "DRI_",
                                           "DRAW_",
                                           "VK_",
                                           "EGL_",
                                           "__GL",
                                           "__EGL",
                                           "__NV",
                                           "GDK_",
                                           "GTK_",
                                           "QT_",
                                           "XCURSOR_",
                                           "XKB_",
                                           "ALSA",
                                           "PULSE_",
                                           "PIPEWIRE_",
                                           "WAYLAND_",
                                           "DESKTOP_",
                                           "SESSION_MANAGER",
                                           "XENVIRONMENT",
                                           "AUDIODEV"};
    static const GnEnvVariable pinned[] = {
        {"LIBGL_ALWAYS_SOFTWARE", "1"},
        {"GALLIUM_DRIVER", "llvmpipe"},
        {"__GLX_VENDOR_LIBRARY_NAME", "mesa"},
        {"GALLIUM_OVERRIDE_CPU_CAPS", "sse4.1"},
        {"LP_NATIVE_VECTOR_WIDTH", "128"},
        {"LP_NUM_THREADS", "0"},               /* Runs are spread over the processors already. */
        {"MESA_SHADER_CACHE_DISABLE", "true"}, /* Each run's home is new. */
        /* The C library's sines and powers also round differently with these. */
        {"GLIBC_TUNABLES", "glibc.cpu.hwcaps=-FMA,-FMA4"},
        {NULL, NULL}};
    for (size_t i = 0; i < GN_COUNT(personal); i++) gn_linked_forget_variables(personal[i]);
    gn_linked_set_variables(pinned);
    char *mesa = first_match(DATA_FOLDERS "/glvnd/egl_vendor.d/*mesa.json");
    if (mesa) setenv("__EGL_VENDOR_LIBRARY_FILENAMES", mesa, 1);
    free(mesa);
}

/* With this as its whole configuration, ALSA knows no real device. */
static char *write_sound_settings(GnSession *session, const GnXvfb *server)
{
    static const char text[] = "pcm.default { type null }\npcm.null { type null }\n";
    char *path = gn_path_beside(server->authority, "alsa.conf");
    GnError err;
    if (!gn_file_write(path, (GnBytes){(const uint8_t *)text, sizeof text - 1}, &err))
        gn_session_refuse(session, "%s", err.message);
    return path;
}

const GnEnvVariable *gn_app_environment(GnSession *session, const GnXvfb *server)
{
    char *relative = gn_path_resource("vulkan_layer.json"), *layer = realpath(relative, NULL);
    const char *lavapipe = find_lavapipe(), *path = getenv("PATH");
    free(relative);
    const GnEnvVariable variables[] = {
        /* A game may start another that lies beside it, such as a chess engine. */
        {"PATH", gn_heap_format("%s:" GN_GAME_FOLDERS, path ? path : "/usr/bin:/bin")},
        {"DISPLAY", server->display},
        {"XAUTHORITY", server->authority},

        /* Toolkits that could choose take X11, and find no other part of a desktop. */
        {"XDG_SESSION_TYPE", "x11"},
        {"XDG_RUNTIME_DIR", gn_path_folder(server->authority)},
        {"EGL_PLATFORM", "x11"},
        {"SDL_VIDEODRIVER", "x11"},
        {"GDK_BACKEND", "x11"},
        {"QT_QPA_PLATFORM", "xcb"},
        {"XMODIFIERS", "@im=none"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
        {"NO_AT_BRIDGE", "1"},
        {"SDL_JOYSTICK_HIDAPI", "0"},

        {"SDL_AUDIODRIVER", "dummy"},
        {"ALSOFT_DRIVERS", "null"},
        {"ALSA_CONFIG_PATH", write_sound_settings(session, server)},
        {"PULSE_SERVER", "unix:/dev/null"},
        {"PIPEWIRE_REMOTE", "/dev/null"},
        {"JACK_NO_START_SERVER", "1"},

        /* Without lavapipe there is no driver, rather than a real card's. */
        {"VK_ICD_FILENAMES", lavapipe ? lavapipe : "/dev/null"},
        {"VK_LAYER_PATH",
         gn_heap_format("%s:/usr/share/vulkan/explicit_layer.d", layer ? layer : "")},
        {"VK_INSTANCE_LAYERS", "VK_LAYER_GNISTA_frames"},
        {"NODEVICE_SELECT", "1"},
        {NULL, NULL}};
    return memcpy(gn_heap_alloc(1, sizeof variables), variables, sizeof variables);
}
