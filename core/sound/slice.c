/* The arithmetic of gains and pitches, and the loop that every voice ends in. */
#include "core/sound/slice.h"

#define GAIN_SHIFT (24 - GN_SLICE_EXTRA_BITS)
#define OCTAVE_CENTS 1200
#define OCTAVE_LIMIT 16

GnGains gn_gains_pan(GnGains gains, int32_t pan)
{
    if (pan > 0) gains.left = (int32_t)((int64_t)gains.left * (GN_GAIN_ONE - pan) / GN_GAIN_ONE);
    if (pan < 0) gains.right = (int32_t)((int64_t)gains.right * (GN_GAIN_ONE + pan) / GN_GAIN_ONE);
    return gains;
}

void gn_slice_add(GnSlice *slice, const int16_t *left, const int16_t *right, GnGains *gains,
                  GnGains target)
{
    int64_t left_gain = gains->left, left_step = (target.left - left_gain) / GN_SLICE_FRAMES;
    int64_t right_gain = gains->right, right_step = (target.right - right_gain) / GN_SLICE_FRAMES;
    *gains = target;
    if (left_step == 0 && right_step == 0) {
#pragma GCC unroll 4
        for (size_t i = 0; i < GN_SLICE_FRAMES; i++) {
            slice->sums[i][0] += (int32_t)(left[i] * left_gain >> GAIN_SHIFT);
            slice->sums[i][1] += (int32_t)(right[i] * right_gain >> GAIN_SHIFT);
        }
        return;
    }
    for (size_t i = 0; i < GN_SLICE_FRAMES; i++) {
        left_gain += left_step;
        right_gain += right_step;
        slice->sums[i][0] += (int32_t)(left[i] * left_gain >> GAIN_SHIFT);
        slice->sums[i][1] += (int32_t)(right[i] * right_gain >> GAIN_SHIFT);
    }
}

int32_t gn_slices_in(int32_t ms)
{
    return gn_clamp((int64_t)ms * GN_SOUND_RATE / (INT64_C(1000) * GN_SLICE_FRAMES), 1, INT32_MAX);
}

uint64_t gn_transpose(uint32_t value, int32_t cents)
{
    /* 65536 * 2^(n / 12). Between two semitones a straight line is within one cent. */
    static const uint32_t ratios[] = {65536, 69433,  73562,  77936,  82570,  87480, 92682,
                                      98193, 104032, 110218, 116772, 123715, 131072};
    int32_t span = OCTAVE_LIMIT * OCTAVE_CENTS;
    uint32_t height = (uint32_t)(gn_clamp(cents, -span, span) + span);
    uint32_t octave = height / OCTAVE_CENTS, semitone = height % OCTAVE_CENTS / 100;
    uint64_t ratio =
        ratios[semitone] + (ratios[semitone + 1] - ratios[semitone]) * (height % 100) / 100;
    return value * ratio >> (16 + OCTAVE_LIMIT - octave);
}
