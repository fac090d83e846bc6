/* The modes are those of W3C's "Compositing and Blending", and three arithmetic ones. A mode mixes
 * two colours; the mix is then laid over the backdrop, and fades back to plain "over" as the
 * backdrop grows transparent. */
#include "tools/import/blend.h"

#include <math.h>
#include <stdlib.h>

/* Some modes truncate a double, where a fused multiply-add would change the result. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

enum { RED, GREEN, BLUE, CHANNELS };

typedef struct Colour {
    int32_t channel[CHANNELS];
    int32_t alpha;
} Colour;

/* A colour whose channels run from 0 to 1. */
typedef struct Shade {
    double channel[CHANNELS];
} Shade;

static Colour unpack(uint32_t pixel)
{
    return (Colour){{(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel},
                    (int32_t)gn_pixel_alpha(pixel)};
}

static int32_t screen(int32_t a, int32_t b)
{
    return a + b - gn_layer_scale(a, b);
}

static int32_t hard_light(int32_t below, int32_t above)
{
    return above < 128 ? gn_layer_scale(below, 2 * above) : screen(below, 2 * above - 255);
}

static int32_t soft_light(int32_t below, int32_t above)
{
    double b = below / 255.0, a = above / 255.0;
    double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    double mixed = a <= 0.5 ? b - (1 - 2 * a) * b * (1 - b) : b + (2 * a - 1) * (lifted - b);
    return (int32_t)floor(mixed * 255 + 0.5);
}

static int32_t divide(int32_t a, int32_t b)
{
    if (a == 0) return 0;
    return a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int32_t mix_channel(GnLayerBlend mode, int32_t below, int32_t above)
{
    switch (mode) {
    case GN_LAYER_MULTIPLY: return gn_layer_scale(below, above);
    case GN_LAYER_SCREEN: return screen(below, above);
    case GN_LAYER_OVERLAY: return hard_light(above, below);
    case GN_LAYER_DARKEN: return gn_min(below, above);
    case GN_LAYER_LIGHTEN: return gn_max(below, above);
    case GN_LAYER_DODGE: return divide(below, 255 - above);
    case GN_LAYER_BURN: return 255 - divide(255 - below, above);
    case GN_LAYER_HARD_LIGHT: return hard_light(below, above);
    case GN_LAYER_SOFT_LIGHT: return soft_light(below, above);
    case GN_LAYER_DIFFERENCE: return abs(below - above);
    case GN_LAYER_EXCLUSION: return below + above - 2 * gn_layer_scale(below, above);
    case GN_LAYER_ADDITION: return gn_min(below + above, 255);
    case GN_LAYER_SUBTRACT: return gn_max(below - above, 0);
    case GN_LAYER_DIVIDE: return divide(below, above);
    default: return above;
    }
}

static Shade to_shade(Colour c)
{
    return (Shade){{c.channel[RED] / 255.0, c.channel[GREEN] / 255.0, c.channel[BLUE] / 255.0}};
}

static double luminosity(Shade s)
{
    return 0.3 * s.channel[RED] + 0.59 * s.channel[GREEN] + 0.11 * s.channel[BLUE];
}

/* Which channel is lowest; the last of equals. */
static int lowest(Shade s)
{
    int found = s.channel[GREEN] < s.channel[BLUE] ? GREEN : BLUE;
    return s.channel[RED] < s.channel[found] ? RED : found;
}

/* Which channel is highest; the last of equals. */
static int highest(Shade s)
{
    int found = s.channel[GREEN] > s.channel[BLUE] ? GREEN : BLUE;
    return s.channel[RED] > s.channel[found] ? RED : found;
}

/* Which channel is between the others. Where two are equal, Aseprite may pick the one that is also
 * the lowest or the highest, and leave the other unchanged; its pictures depend on that. */
static int middle(Shade s)
{
    double red = s.channel[RED], green = s.channel[GREEN], blue = s.channel[BLUE];
    if ((red > green) == (green > blue)) return GREEN;
    return (red > green ? red > blue : blue > red) ? BLUE : RED;
}

static Shade with_saturation_of(Shade s, Shade model)
{
    double saturation = model.channel[highest(model)] - model.channel[lowest(model)];
    int low = lowest(s), mid = middle(s), high = highest(s);
    double range = s.channel[high] - s.channel[low];
    s.channel[mid] = range > 0 ? (s.channel[mid] - s.channel[low]) * saturation / range : 0;
    s.channel[high] = range > 0 ? saturation : 0;
    s.channel[low] = 0;
    return s;
}

static Shade with_luminosity_of(Shade s, Shade model)
{
    double shift = luminosity(model) - luminosity(s);
    for (int i = 0; i < CHANNELS; i++) s.channel[i] += shift;
    double grey = luminosity(s), low = s.channel[lowest(s)], high = s.channel[highest(s)];
    for (int i = 0; i < CHANNELS; i++) {
        double *c = &s.channel[i];
        if (low < 0 && grey > low) *c = grey + (*c - grey) * grey / (grey - low);
        if (high > 1 && high > grey) *c = grey + (*c - grey) * (1 - grey) / (high - grey);
    }
    return s;
}

static Shade mix_shades(GnLayerBlend mode, Shade below, Shade above)
{
    switch (mode) {
    case GN_LAYER_HUE: return with_luminosity_of(with_saturation_of(above, below), below);
    case GN_LAYER_SATURATION: return with_luminosity_of(with_saturation_of(below, above), below);
    case GN_LAYER_COLOUR: return with_luminosity_of(above, below);
    default: return with_luminosity_of(below, above);
    }
}

static Colour mix(GnLayerBlend mode, Colour below, Colour above)
{
    if (mode >= GN_LAYER_HUE && mode <= GN_LAYER_LUMINOSITY) {
        Shade mixed = mix_shades(mode, to_shade(below), to_shade(above));
        for (int i = 0; i < CHANNELS; i++)
            above.channel[i] = gn_clamp((int64_t)(255 * mixed.channel[i]), 0, 255);
    } else {
        for (int i = 0; i < CHANNELS; i++)
            above.channel[i] = mix_channel(mode, below.channel[i], above.channel[i]);
    }
    return above;
}

static Colour over(Colour below, Colour above)
{
    below.alpha = screen(below.alpha, above.alpha);
    for (int i = 0; i < CHANNELS; i++)
        below.channel[i] += (above.channel[i] - below.channel[i]) * above.alpha / below.alpha;
    return below;
}

static Colour towards(Colour from, Colour to, int32_t amount)
{
    for (int i = 0; i < CHANNELS; i++)
        from.channel[i] += gn_layer_scale(to.channel[i] - from.channel[i], amount);
    return from;
}

uint32_t gn_layer_blend(GnLayerBlend mode, uint32_t below, uint32_t above, int32_t opacity)
{
    Colour back = unpack(below), front = unpack(above);
    front.alpha = gn_layer_scale(front.alpha, opacity);
    if (front.alpha == 0) return below;
    if (front.alpha == 255 && mode == GN_LAYER_NORMAL) return above;
    Colour result = over(back, front);
    if (mode != GN_LAYER_NORMAL) {
        Colour mixed = over(back, mix(mode, back, front));
        result = towards(result, mixed, back.alpha);
        result = towards(result, mixed, gn_layer_scale(back.alpha, front.alpha));
    }
    return gn_pixel_rgba(result.channel[RED], result.channel[GREEN], result.channel[BLUE],
                         result.alpha);
}

bool gn_layer_blend_is_disputed(GnLayerBlend mode, uint32_t below, uint32_t above)
{
    if (mode != GN_LAYER_HUE && mode != GN_LAYER_SATURATION) return false;
    if (gn_pixel_alpha(below) == 0 || gn_pixel_alpha(above) == 0) return false;
    Shade s = to_shade(unpack(mode == GN_LAYER_HUE ? above : below));
    Shade model = to_shade(unpack(mode == GN_LAYER_HUE ? below : above));
    Shade old = with_saturation_of(s, model);
    /* Later versions scale every channel, as the W3C's text does. */
    double saturation = model.channel[highest(model)] - model.channel[lowest(model)];
    double low = s.channel[lowest(s)], range = s.channel[highest(s)] - low;
    for (int i = 0; i < CHANNELS; i++) {
        double scaled = range > 0 ? (s.channel[i] - low) * saturation / range : 0;
        if (fabs(scaled - old.channel[i]) > 0.5 / 255) return true;
    }
    return false;
}
