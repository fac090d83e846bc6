/* The SDL host: runs an unchanged SDL2 program on SDL's dummy drivers, with no X server. */
#include "capture/host/hosts.h"
#include "capture/host/linked_launch.h"

#define LIBRARY "preload.so"

static void play(GnSession *session)
{
    static const char if_missing[] = "gnista was built without SDL2; install SDL2's development "
                                     "files (libsdl2-dev) and build again";
    /* SDL2 lets that library replace its functions, even in a copy that is linked statically. */
    const GnEnvVariable environment[] = {
        {"SDL_DYNAMIC_API", gn_linked_library(session, LIBRARY, if_missing)},
        {"SDL_VIDEODRIVER", "dummy"},
        {"SDL_AUDIODRIVER", "dummy"},
        {"SDL_RENDER_DRIVER", "software"},
        {"SDL_RENDER_VSYNC", "0"},
        {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
        {"SDL_JOYSTICK_HIDAPI", "0"},
        {NULL, NULL}};
    GnLinkedDesc desc = {
        .library = LIBRARY,
        .if_missing = if_missing,
        .environment = environment,
        .hears_sound = true,
        .if_unclaimed = "without calling SDL2: it could not start, or uses something else, such "
                        "as SDL 1.2 or SDL 3. For those, write `app` in place of `sdl`",
        .if_no_frame = "it called neither SDL_RenderPresent nor SDL_UpdateWindowSurface"};
    gn_linked_play(session, &desc);
}

const GnHost gn_host_sdl = {
    .name = "sdl",
    .traits = &gn_traits_sdl,
    .find_program = gn_linked_find_program,
    .play = play,
    .needs_scratch = true,
    .undrawn_color = GN_LINK_UNDRAWN,
    .resize_advice = "A resize ends the window's surface: get it again, and update all of it.",
};
