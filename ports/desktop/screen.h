/* The window of an exported executable, which shows the game's picture as large as it fits. */
#ifndef GN_PORTS_DESKTOP_SCREEN_H
#define GN_PORTS_DESKTOP_SCREEN_H

#include <SDL.h>

#include "capture/machine/plan.h"
#include "gnista/errors.h"

typedef struct GnScreen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    GnSize size; /* The picture's. SDL gives the mouse's place in its pixels. */
} GnScreen;

/* Starts SDL, and opens the window at a whole multiple of `size`. */
bool gn_screen_open(GnScreen *screen, const char *title, GnSize size, GnError *err);

/* Shows a picture. */
void gn_screen_show(const GnScreen *screen, const uint32_t *pixels);

/* Goes to the whole display, or back. */
void gn_screen_toggle_fullscreen(const GnScreen *screen);

#endif
