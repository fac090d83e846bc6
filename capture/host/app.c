/* The `app` host: runs any X11 program on a private server, under capture/preload/x11/. */
#include "capture/host/app_environment.h"
#include "capture/host/hosts.h"
#include "capture/host/linked_launch.h"
#include "capture/image/hash.h"
#include "capture/preload/x11/link.h"

#include <string.h>

#define IF_MISSING                                                                          \
    "gnista was built without the development files for X11, OpenGL, Vulkan and ALSA; run " \
    "`make deps WITH=apps` in its source, and build again"

_Static_assert(sizeof(GnAppLink) <= sizeof((GnLink *)0)->adapter, "the link has room");

/* This saves the program from asking after each frame and each sleep, and at most of its looks. A
 * look is two polls, and has an effect if it brings news, fires an event or moves the clock. */
static void tell_prospects(const GnLinked *linked)
{
    const GnMachine *machine = &linked->session->machine;
    GnAppLink *app = (GnAppLink *)linked->link->adapter;
    app->has_news =
        linked->input.count > 0 || memcmp(&machine->size, &machine->told_size, sizeof(GnSize)) != 0;
    bool is_awaited =
        machine->by_call[GN_CALL_KEY_POLL].first || machine->by_call[GN_CALL_WIN_INFO].first;
    int32_t polls_left = gn_min(GN_SPIN_POLLS - machine->polls, GN_BUSY_CALLS - machine->calls);
    app->idle_looks = app->has_news || is_awaited ? 0 : (polls_left - 1) / 2;
}

static void start(void *user, GnLinked *linked)
{
    const GnXvfb *server = user;
    GnAppLink *app = (GnAppLink *)linked->link->adapter;
    int64_t rate = linked->session->spec->plan->refresh_rate;
    app->refresh_rate = rate ? (int32_t)rate : GN_DEFAULT_REFRESH_RATE;
    app->idle_socket = server->idle_socket;
    app->clock_memory = server->clock_memory;
    memcpy(app->display, server->display, sizeof app->display);

    GnBacking *host = &linked->session->machine.host;
    host->display_pitch = server->pitch;
    host->copy_rows_and_hash = gn_hash_copy_rows;
}

static bool answer(void *user, GnLinked *linked)
{
    const GnXvfb *server = user;
    GnAppLink *app = (GnAppLink *)linked->link->adapter;
    for (; app->saved_looks > 0; app->saved_looks--) {
        gn_linked_call(linked, GN_CALL_KEY_POLL, 0);
        gn_linked_call(linked, GN_CALL_WIN_INFO, 0);
    }
    if (linked->link->request == GN_LINK_PRESENT) {
        gn_xvfb_follow(server);
        gn_linked_call(linked, GN_CALL_PRESENT, (int64_t)server->pixels);
    } else {
        gn_linked_answer(linked, (GnLinkRequest)linked->link->request);
    }
    tell_prospects(linked);
    return true;
}

static const char *explain_no_frame(const GnLinked *linked)
{
    const bool *needs = ((const GnAppLink *)linked->link->adapter)->needs;
    if (needs[GN_APP_NEEDS_WAYLAND] && !linked->link->owner)
        return "it looked for Wayland, and never for X11. Only X11 programs can be replayed: "
               "choose its X11 back end, with an option or an `env` line, or build it with one";
    if (needs[GN_APP_NEEDS_VULKAN] && !gn_app_has_vulkan_driver())
        return "it uses Vulkan, and Mesa's software driver, lavapipe, is missing. Install the "
               "package mesa-vulkan-drivers, or run `make deps WITH=apps` in gnista's source";
    if ((needs[GN_APP_NEEDS_GLX] && !gn_app_has_opengl_driver("GLX")) ||
        (needs[GN_APP_NEEDS_EGL] && !gn_app_has_opengl_driver("EGL")))
        return "it uses OpenGL, and Mesa's software driver, llvmpipe, is missing. Install the "
               "packages libgl1-mesa-dri, libglx-mesa0 and libegl-mesa0, or run `make deps "
               "WITH=apps` in gnista's source";
    return NULL;
}

static void play(GnSession *session)
{
    gn_app_pin_drivers();
    char *library = gn_linked_library(session, "preload-xvfb.so", IF_MISSING);
    GnXvfb server = gn_xvfb_start(session, library);
    GnLinkedDesc desc = {
        .library = "preload-x11.so",
        .if_missing = IF_MISSING,
        .environment = gn_app_environment(session, &server),
        .if_unclaimed = "without opening the X display: it could not start, is not graphical, or "
                        "starts a statically linked program",
        .if_no_frame = "it drew nothing in a window before it left",
        .user = &server,
        .starting = start,
        .answer = answer,
        .explain_no_frame = explain_no_frame};
    gn_linked_play(session, &desc);
}

const GnHost gn_host_app = {
    .name = "app",
    .traits = &gn_traits_app,
    .find_program = gn_linked_find_program,
    .play = play,
    .needs_scratch = true,
    .undrawn_color = GN_LINK_UNDRAWN,
    .resize_advice = "Take the new size from ConfigureNotify, and draw the whole window again.",
};
