/* From SDL's keys, mouse and game controllers to a scenario's actions. An exported executable and
 * the window of `gnista play` share it. */
#ifndef GN_PORTS_DESKTOP_CONTROLS_H
#define GN_PORTS_DESKTOP_CONTROLS_H

#include <SDL.h>

#include "capture/machine/plan.h"

/* All zeros to start with, but for where the actions go. */
typedef struct GnControls {
    void (*act)(void *user, GnAction action);
    void *user;
    int64_t buttons; /* The mouse's. */
    int lean[2];     /* The left stick on each axis: -1, 0 or 1. */
} GnControls;

/* Passes on what an event means, if anything. */
void gn_controls_translate(GnControls *controls, const SDL_Event *event);

#endif
