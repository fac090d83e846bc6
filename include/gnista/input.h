/* The keyboard and the mouse as they stand for one frame. Start from all zeros, and poll once a
 * frame. Auto-repeat is no new press, a tap within one frame is both pressed and released, and a
 * release that had no press is nothing. */
#ifndef GNISTA_INPUT_H
#define GNISTA_INPUT_H

#include "base.h"
#include "keys.h"

GN_BEGIN_C

typedef struct GnMouse {
    bool inside;                      /* Over the window. Never, on a release without a mouse. */
    int32_t x, y;                     /* In the window; where it was last seen, if it is outside. */
    uint32_t held, pressed, released; /* GnMouseButton bits. */
    int32_t wheel;                    /* Steps in this frame, positive toward the user. */
} GnMouse;

typedef struct GnInput {
    uint8_t keys[GN_KEY_LIMIT]; /* Read through the functions below. */
    GnMouse mouse;              /* Set by gn_input_poll_mouse. */
    bool probed, has_mouse, has_wheel;
    /* Set this in a game that has no use for Alt. Alt+Tab takes the keyboard away, and the releases
     * of the keys that are down with it. So when Alt goes down, those keys are released. */
    bool releases_on_alt;
} GnInput;

/* Begins a frame: forgets the last one's presses and releases, and takes all waiting key events. */
void gn_input_poll(GnInput *input);

/* Brings `mouse` up to date; once a frame, in a game that uses it. */
void gn_input_poll_mouse(GnInput *input);

/* Whether the key is down, or went down in this frame: even the shortest tap counts for one. */
bool gn_key_held(const GnInput *input, GnKey key);

/* Whether the key went down in this frame. */
bool gn_key_pressed(const GnInput *input, GnKey key);

/* Whether the key came up in this frame. */
bool gn_key_released(const GnInput *input, GnKey key);

/* -1, 0 or 1, from left and right, or A and D. */
int32_t gn_input_axis_x(const GnInput *input);

/* -1, 0 or 1, from up and down, or W and S. */
int32_t gn_input_axis_y(const GnInput *input);

GN_END_C

#endif
