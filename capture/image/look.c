/* Anti-aliasing gives a pixel on an edge a mix of the colours on its two sides, and two ways of
 * doing it disagree only about the mix. So a difference counts as anti-aliasing if both hold:
 *
 * - Each picture's pixel is a mix of what the other picture has around it: in every channel, it
 *   lies between the lowest and the highest of those nine pixels. A new colour, a speck, and any
 *   change in a flat area fail here.
 * - The edge has moved by less than a pixel. Summed across an edge, the differences come to its
 *   contrast times the distance that it moved, so in one of the four directions three pixels must
 *   differ by at most 3/4 of the contrast in all. A shape that moves a whole pixel fails here, and
 *   so does a gradient that changes its shade.
 *
 * Colours are multiplied by their alphas first, so an edge against nothing is like any other. */
#include "capture/image/look.h"

#include <stdlib.h>

#define CHANNELS 4
#define AROUND 9 /* A pixel and its neighbours, in reading order. */
#define CENTRE 4

typedef struct Surroundings {
    uint32_t pixels[AROUND];
    int32_t low[CHANNELS], high[CHANNELS];
    int32_t contrast;
} Surroundings;

static int32_t channel(uint32_t pixel, int32_t index)
{
    return (int32_t)(pixel >> 8 * index & 255);
}

static uint32_t premultiply(uint32_t pixel)
{
    uint32_t alpha = gn_pixel_alpha(pixel), out = pixel & 0xFF000000u;
    for (int32_t i = 0; i < 3; i++)
        out |= ((uint32_t)channel(pixel, i) * alpha + 127) / 255 << 8 * i;
    return out;
}

int32_t gn_pixel_distance(uint32_t a, uint32_t b)
{
    int32_t largest = 0;
    for (int32_t i = 0; i < CHANNELS; i++)
        largest = gn_max(largest, abs(channel(a, i) - channel(b, i)));
    return largest;
}

int32_t gn_pixel_seen_distance(uint32_t a, uint32_t b)
{
    int32_t stored = gn_pixel_distance(a, b);
    if (gn_pixel_alpha(a | b) == 255) return stored;
    return gn_min(stored, gn_pixel_distance(premultiply(a), premultiply(b)));
}

/* Past the picture's border, its last pixel repeats. */
static Surroundings look_around(GnImage image, int32_t x, int32_t y)
{
    Surroundings out = {.low = {255, 255, 255, 255}};
    for (int32_t at = 0; at < AROUND; at++) {
        const uint32_t *row = gn_image_row(image, gn_clamp(y + at / 3 - 1, 0, image.height - 1));
        out.pixels[at] = premultiply(row[gn_clamp(x + at % 3 - 1, 0, image.width - 1)]);
        for (int32_t i = 0; i < CHANNELS; i++) {
            out.low[i] = gn_min(out.low[i], channel(out.pixels[at], i));
            out.high[i] = gn_max(out.high[i], channel(out.pixels[at], i));
        }
    }
    for (int32_t i = 0; i < CHANNELS; i++)
        out.contrast = gn_max(out.contrast, out.high[i] - out.low[i]);
    return out;
}

/* Multiplying by alpha rounds, so a channel may be one further out. */
static bool is_mix(uint32_t pixel, const Surroundings *around, int32_t slack)
{
    for (int32_t i = 0; i < CHANNELS; i++) {
        int32_t value = channel(pixel, i);
        if (value < around->low[i] - slack - 1 || value > around->high[i] + slack + 1) return false;
    }
    return true;
}

bool gn_pixel_is_edge_noise(GnImage a, GnImage b, int32_t x, int32_t y, int32_t slack)
{
    Surroundings in_a = look_around(a, x, y), in_b = look_around(b, x, y);
    int32_t contrast = gn_min(in_a.contrast, in_b.contrast);
    if (contrast == 0 || !is_mix(in_a.pixels[CENTRE], &in_b, slack) ||
        !is_mix(in_b.pixels[CENTRE], &in_a, slack))
        return false;
    for (int32_t step = 1; step <= CENTRE; step++) {
        int32_t moved = 0;
        for (int32_t at = CENTRE - step; at <= CENTRE + step; at += step)
            moved += gn_pixel_distance(in_a.pixels[at], in_b.pixels[at]);
        if (4 * moved <= 3 * contrast) return true;
    }
    return false;
}
