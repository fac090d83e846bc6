/* The mixer's state, which mixer.c and feed.c share. */
#ifndef GN_CORE_SOUND_MIXER_H
#define GN_CORE_SOUND_MIXER_H

#include "core/sound/sampler.h"
#include "core/sound/synth.h"

/* How many of the latest frames of the game decide how much sound is queued. */
#define GN_FEED_MEMORY 32

/* GnVoiceLevels, fine enough for a long fade. */
typedef struct GnFineLevels {
    int32_t volume, pan; /* In units of GN_GAIN_ONE. */
    int32_t pitch;       /* In 65536ths of a cent. */
} GnFineLevels;

typedef struct GnMixerVoice {
    const GnSound *sound; /* NULL while the voice is free. */
    GnVoice id;
    bool loops, is_stopping;
    GnFineLevels levels, target;
    int32_t fade_slices; /* Until the levels reach the target. */
    union {
        GnSampler sampler;
        GnSynth synth;
    } source;
} GnMixerVoice;

typedef enum GnFeedFormat {
    GN_FEED_UNKNOWN, /* The card has not been asked yet. */
    GN_FEED_NO_CARD,
    GN_FEED_MONO_8,
    GN_FEED_STEREO_16
} GnFeedFormat;

typedef struct GnFeed {
    GnFeedFormat format;
    int64_t last_ticks;
    uint8_t frame_ticks[GN_FEED_MEMORY]; /* A ring of the latest frames' lengths. */
    uint32_t frame_count;
} GnFeed;

struct GnMixer {
    GnMixerVoice voices[GN_MIXER_VOICES];
    GnVoice last_id, music_id;
    const GnSound *music;
    int32_t volume;
    int16_t mixed[GN_SLICE_FRAMES][2]; /* The latest slice, */
    size_t unused_frames;              /* of which this many frames have not been handed out. */
    GnFeed feed;
};

#endif
