/* A frame's lights. Any script may add one at any time in the frame, and each `darkness` of the
 * scene spares them all. They live among the scene's queued draws, and go when those do. */
#ifndef GN_STAGE_LIGHTS_H
#define GN_STAGE_LIGHTS_H

#include "gnista/canvas.h"

typedef struct GnLights {
    const struct GnLightEntry *newest;
    GnLight *room; /* For all of them, as they are on the screen. */
} GnLights;

/* Adds a light. Unless it `scrolls`, it is in the screen's coordinates. False if it does not fit in
 * the queue's arena, whose far end holds nothing else. */
bool gn_lights_add(GnLights *lights, GnArena *arena, GnLight light, bool scrolls);

/* Covers the canvas with its pen, but for the lights, whose radii are multiplied by `scale`. The
 * pen's camera is the scene's scroll. */
void gn_lights_darken(const GnLights *lights, GnCanvas *canvas, GnFixed scale, uint32_t color);

#endif
