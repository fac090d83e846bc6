/* Plays a recording, at any speed. */
#ifndef GN_CORE_SOUND_SAMPLER_H
#define GN_CORE_SOUND_SAMPLER_H

#include "core/sound/slice.h"

typedef struct GnSampler {
    uint32_t next_frame;       /* The first that has not been read. */
    GnSoundHistory history[2]; /* For unpacking. */
    /* The playing position lies between the two frames that were read last. */
    int16_t between[2][2]; /* For each channel. */
    uint32_t fraction;     /* In 65536ths. */
    uint32_t padding;      /* Silent frames that have been read past the end. */
    GnGains gains;
} GnSampler;

/* Stands on the recording's first frame, at these gains. */
void gn_sampler_start(GnSampler *sampler, const GnSound *sound, bool loops, GnGains gains);

/* Adds the next slice, `pitch` cents up. False once the recording is over. */
bool gn_sampler_mix(GnSampler *sampler, const GnSound *sound, bool loops, int32_t pitch,
                    GnGains gains, GnSlice *slice);

#endif
