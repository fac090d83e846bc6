/* Ears for tests: what a rig's sound card plays, and measurements of samples. */
#ifndef GN_TESTS_SUPPORT_LISTEN_H
#define GN_TESTS_SUPPORT_LISTEN_H

#include "tests/support/rig.h"

#define LISTEN_FRAMES (12 * GN_CARD_RATE)

typedef struct Heard {
    Rig *rig;
    int16_t samples[LISTEN_FRAMES][2]; /* From the start of the run. */
    size_t frames;                     /* To the end of the last block that was not silent. */
    size_t block_count;
} Heard;

/* rig_start with a sound card. What it plays lasts until the next one starts. */
const Heard *listen_start(const char *scenario);

/* These measure every second sample from `side` on: one side of `frames` stereo frames. */

/* The frequency in Hz, from the upward crossings of zero. */
double listen_pitch(const int16_t *side, size_t frames);

/* The largest distance from zero. */
int32_t listen_peak(const int16_t *side, size_t frames);

/* The amplitude of one frequency. */
double listen_level(const int16_t *side, size_t frames, double hz);

#endif
