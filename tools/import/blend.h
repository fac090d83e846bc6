/* Aseprite's blend modes, rounded exactly as the editor rounds them. */
#ifndef GN_TOOLS_IMPORT_BLEND_H
#define GN_TOOLS_IMPORT_BLEND_H

#include "capture/image/image.h"

/* The numbers are those of Aseprite's files. */
typedef enum GnLayerBlend {
    GN_LAYER_NORMAL,
    GN_LAYER_MULTIPLY,
    GN_LAYER_SCREEN,
    GN_LAYER_OVERLAY,
    GN_LAYER_DARKEN,
    GN_LAYER_LIGHTEN,
    GN_LAYER_DODGE,
    GN_LAYER_BURN,
    GN_LAYER_HARD_LIGHT,
    GN_LAYER_SOFT_LIGHT,
    GN_LAYER_DIFFERENCE,
    GN_LAYER_EXCLUSION,
    GN_LAYER_HUE,
    GN_LAYER_SATURATION,
    GN_LAYER_COLOUR,
    GN_LAYER_LUMINOSITY,
    GN_LAYER_ADDITION,
    GN_LAYER_SUBTRACT,
    GN_LAYER_DIVIDE,
    GN_LAYER_BLEND_COUNT
} GnLayerBlend;

/* a * b / 255, rounded. `b` is from 0 to 255, and `a` from -255 to 255. */
static inline int32_t gn_layer_scale(int32_t a, int32_t b)
{
    int32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/* The GnImage pixel `above` laid on `below`, at an opacity from 0 to 255. */
uint32_t gn_layer_blend(GnLayerBlend mode, uint32_t below, uint32_t above, int32_t opacity);

/* Whether Aseprite's versions disagree on that blend. They can in the hue and saturation modes,
 * where two of a colour's channels are equal. */
bool gn_layer_blend_is_disputed(GnLayerBlend mode, uint32_t below, uint32_t above);

#endif
