/* Each of the game's pixels is a whole number of the display's, if there is room for one. */
#include "ports/desktop/screen.h"

/* Of the display, which leaves room for panels and the window's frame. */
#define FILLED_PERCENT 85

static GnSize first_size(GnSize size)
{
    SDL_Rect room = {0, 0, size.width, size.height};
    SDL_GetDisplayUsableBounds(0, &room);
    int32_t scale = gn_min(room.w * FILLED_PERCENT / 100 / size.width,
                           room.h * FILLED_PERCENT / 100 / size.height);
    if (scale == 0) return (GnSize){gn_min(size.width, room.w), gn_min(size.height, room.h)};
    return (GnSize){size.width * scale, size.height * scale};
}

bool gn_screen_open(GnScreen *screen, const char *title, GnSize size, GnError *err)
{
    /* Left to itself, SDL would fall back on a driver that shows nothing. */
    if (!SDL_getenv("SDL_VIDEODRIVER")) SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return gn_fail(err, "there is no display: set DISPLAY or WAYLAND_DISPLAY. SDL2 says: %s",
                       SDL_GetError());
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();

    GnSize first = first_size(size);
    *screen = (GnScreen){.size = size};
    screen->window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, first.width,
                         first.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window) screen->renderer = SDL_CreateRenderer(screen->window, -1, 0);
    if (screen->renderer)
        screen->texture = SDL_CreateTexture(screen->renderer, SDL_PIXELFORMAT_RGB888,
                                            SDL_TEXTUREACCESS_STREAMING, size.width, size.height);
    if (!screen->texture) return gn_fail(err, "cannot open a window: %s", SDL_GetError());
    SDL_RenderSetLogicalSize(screen->renderer, size.width, size.height);
    return true;
}

void gn_screen_show(const GnScreen *screen, const uint32_t *pixels)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(screen->renderer, &width, &height);
    bool fits = width >= screen->size.width && height >= screen->size.height;
    SDL_RenderSetIntegerScale(screen->renderer, fits ? SDL_TRUE : SDL_FALSE);
    SDL_UpdateTexture(screen->texture, NULL, pixels, screen->size.width * (int)sizeof *pixels);
    SDL_RenderClear(screen->renderer);
    SDL_RenderCopy(screen->renderer, screen->texture, NULL, NULL);
    SDL_RenderPresent(screen->renderer);
}

void gn_screen_toggle_fullscreen(const GnScreen *screen)
{
    bool is_full = (SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(screen->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
