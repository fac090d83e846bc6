/* Plays a tune: each track is an oscillator under an envelope. */
#ifndef GN_CORE_SOUND_SYNTH_H
#define GN_CORE_SOUND_SYNTH_H

#include "core/sound/slice.h"

typedef enum GnEnvelopePart {
    GN_ENVELOPE_RELEASE,
    GN_ENVELOPE_ATTACK,
    GN_ENVELOPE_DECAY /* Down to the track's `sustain`, where it stays. */
} GnEnvelopePart;

typedef struct GnSynthTrack {
    const GnNote *note;   /* The one that sounds, or is dying away; NULL before the first. */
    uint32_t notes_begun; /* In this turn of the tune. */
    uint32_t steps_left;  /* Of the present note or rest. */
    GnEnvelopePart part;
    int32_t level, release_step; /* Up to GN_GAIN_ONE. */
    uint32_t age;                /* Slices since the note began. */
    uint32_t phase, noise;
    GnGains gains;
} GnSynthTrack;

/* All zeros stands before the first step. */
typedef struct GnSynth {
    uint32_t steps_begun;
    int32_t until_step; /* In 256ths of a frame. */
    GnSynthTrack tracks[GN_TUNE_TRACKS];
} GnSynth;

/* Adds the next slice, `pitch` cents up. False once the tune's last note has died away. */
bool gn_synth_mix(GnSynth *synth, const GnSound *tune, bool loops, int32_t pitch, GnGains gains,
                  GnSlice *slice);

#endif
