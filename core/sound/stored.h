/* A sound's bytes, which are the same in memory and in a pak: a header, and then its data. They
 * hold no pointers. Changing them needs a new GnSoundKind. */
#ifndef GN_CORE_SOUND_STORED_H
#define GN_CORE_SOUND_STORED_H

#include "gnista/sound.h"

#define GN_SOUND_LOWEST_RATE 1000
#define GN_SOUND_HIGHEST_RATE 48000

typedef enum GnSoundKind {
    GN_SOUND_EXACT = 1, /* `length` frames of `channels` 16-bit samples. */
    GN_SOUND_PACKED,    /* For each GN_PACKET_FRAMES frames, a GnSoundPacket for each channel. */
    GN_SOUND_TUNE       /* `channels` GnTracks, and then the GnNotes of each in turn. */
} GnSoundKind;

struct GnSound {
    uint32_t kind;
    uint32_t channels; /* Or a tune's tracks. */
    uint32_t length;   /* In frames, or a tune's steps. */
    uint32_t pace;     /* Frames a second, or the length of a tune's step in 256ths of a frame. */
};

/* Long recordings are packed to 4.27 bits a sample. Each sample is predicted from the two before
 * it, and only the prediction's error is stored, as a signed 4-bit multiple of a scale. A packet
 * has its own choice of predictor and scale. */
#define GN_PACKET_FRAMES 30
#define GN_PACKET_PREDICTORS 8
#define GN_PACKET_SCALES 32

typedef struct GnSoundPacket {
    uint8_t choice;                       /* predictor * GN_PACKET_SCALES + scale */
    uint8_t errors[GN_PACKET_FRAMES / 2]; /* The low four bits come first. */
} GnSoundPacket;

/* The two samples that a channel gave last. */
typedef struct GnSoundHistory {
    int32_t last, before;
} GnSoundHistory;

/* A predictor's guess at the next sample. */
static inline int32_t gn_packet_predict(uint32_t predictor, GnSoundHistory history)
{
    /* In 64ths. They range from no guess, for noise, to resonances for low and for high notes. */
    static const int8_t weights[GN_PACKET_PREDICTORS][2] = {
        {0, 0}, {60, 0}, {127, -63}, {120, -59}, {110, -56}, {94, -50}, {64, -42}, {16, -34}};
    return (history.last * weights[predictor][0] + history.before * weights[predictor][1]) >> 6;
}

/* What one unit of error is worth: about 1.3 times more with each scale. */
static inline int32_t gn_packet_unit(uint32_t scale)
{
    static const int16_t units[GN_PACKET_SCALES] = {
        1,   2,   3,   4,   5,   7,   9,   12,  15,   19,   25,   33,   43,   56,   73,   95,
        124, 161, 209, 272, 354, 460, 598, 777, 1010, 1313, 1707, 2219, 2885, 3750, 4875, 8192};
    return units[scale];
}

#define GN_TUNE_TRACKS 8
#define GN_TUNE_NOTE_LIMIT 65535
#define GN_TUNE_STEP_LIMIT 1000000
#define GN_TUNE_SHORTEST_STEP_MS 5
#define GN_TUNE_LONGEST_MS 10000 /* Of a step, or of a part of an envelope. */
#define GN_TUNE_VIBRATO_LIMIT 1200
/* Keys are numbered as in MIDI: 60 is c4, and 69 is the a4 of 440 Hz. */
#define GN_NOTE_LOWEST_KEY 12   /* c0 */
#define GN_NOTE_HIGHEST_KEY 119 /* b8 */
#define GN_NOTE_REST 0

typedef enum GnWave {
    GN_WAVE_SQUARE,
    GN_WAVE_TRIANGLE,
    GN_WAVE_SAW,
    GN_WAVE_SINE,
    GN_WAVE_NOISE,
    GN_WAVE_COUNT
} GnWave;

typedef struct GnTrack {
    uint8_t wave;
    uint8_t duty, sustain; /* In percent. */
    int8_t pan;
    uint16_t attack_ms, decay_ms, release_ms;
    uint16_t vibrato; /* In cents. */
    uint32_t note_count;
} GnTrack;

typedef struct GnNote {
    uint8_t key, last_key; /* It slides evenly from one to the other. */
    uint8_t volume, unused;
    uint32_t steps;
} GnNote;

/* What follows the header. */
static inline const void *gn_sound_data(const GnSound *sound)
{
    return sound + 1;
}

/* A tune's `pace` for steps of `ms` / `divisor` milliseconds. */
static inline uint32_t gn_tune_pace(uint32_t ms, uint32_t divisor)
{
    return (uint32_t)((uint64_t)ms * GN_SOUND_RATE * 256 / (UINT64_C(1000) * divisor));
}

/* All of a checked sound's bytes. */
GnBytes gn_sound_bytes(const GnSound *sound);

#endif
