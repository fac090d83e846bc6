/* What the mixer and its two kinds of source share.
 *
 * Sound is made in slices of 64 frames, which is 2.9 ms. Notes, envelopes, fades and pitches change
 * once a slice, and within a slice a gain moves evenly to its new value, so no change clicks. */
#ifndef GN_CORE_SOUND_SLICE_H
#define GN_CORE_SOUND_SLICE_H

#include "core/sound/stored.h"

#define GN_SLICE_FRAMES 64
#define GN_GAIN_ONE (1 << 24)
/* The sums of a slice keep this many bits below a sample's lowest. */
#define GN_SLICE_EXTRA_BITS 4

typedef struct GnSlice {
    int32_t sums[GN_SLICE_FRAMES][2];
} GnSlice;

typedef struct GnGains {
    int32_t left, right;
} GnGains;

/* `gains` with the far side turned down, for a `pan` from -GN_GAIN_ONE to GN_GAIN_ONE. */
GnGains gn_gains_pan(GnGains gains, int32_t pan);

/* Adds a slice's worth of samples to each side, at gains that move from *gains to `target`. */
void gn_slice_add(GnSlice *slice, const int16_t *left, const int16_t *right, GnGains *gains,
                  GnGains target);

/* The slices that last that long; at least 1. */
int32_t gn_slices_in(int32_t ms);

/* `value` raised or lowered by that many cents, within 16 octaves. */
uint64_t gn_transpose(uint32_t value, int32_t cents);

#endif
