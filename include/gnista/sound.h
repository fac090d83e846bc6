/* Sound: recordings and synthesised tunes, and a mixer that plays them through the sound card.
 *
 * Nothing here tells a game what has been heard, so sound cannot change a frame. A NULL mixer or
 * sound is accepted everywhere and is silent, as is a machine with no card. */
#ifndef GNISTA_SOUND_H
#define GNISTA_SOUND_H

#include "arena.h"
#include "bytes.h"
#include "errors.h"

GN_BEGIN_C

/* Frames a second. A frame is one sample for each side. */
#define GN_SOUND_RATE 22050
/* How many sounds play at once. A tune takes one voice, whatever its number of tracks. */
#define GN_MIXER_VOICES 32
#define GN_VOLUME_LIMIT 200
#define GN_PAN_LIMIT 100
#define GN_PITCH_LIMIT 3600

/* A recording or a tune. It never changes, and any number of voices can play it at once. */
typedef struct GnSound GnSound;

typedef struct GnMixer GnMixer;

/* One playing of a sound. 0 is none, and one that has ended is harmless. */
typedef uint32_t GnVoice;

/* How a sound is heard. Values past a limit count as the limit. */
typedef struct GnVoiceLevels {
    int32_t volume; /* In percent, up to GN_VOLUME_LIMIT. */
    int32_t pan;    /* From -100, the left side alone, to 100. */
    int32_t pitch;  /* In cents, up or down: 1200 is an octave. A recording also changes speed. */
} GnVoiceLevels;

/* All zeros plays a sound once, as it is. */
typedef struct GnVoiceDesc {
    int32_t volume; /* As in GnVoiceLevels, but 0 selects 100. */
    int32_t pan, pitch;
    int32_t fade_ms; /* How long it takes to rise from silence. */
    bool loops;
} GnVoiceDesc;

/* Compiles a tune or an effect, such as "step 60 track square decay 200 b5 e6:4" (docs/sound.md).
 * It lives until `arena` rewinds. A failure gives NULL and an error that starts with `name`, the
 * line and the column, and leaves nothing behind. */
const GnSound *gn_sound_compile(GnArena *arena, const char *name, const char *text, GnError *err);

/* Copies `frames` frames of one or two interleaved channels, to be played at `rate` frames a
 * second, from 1,000 to 48,000. NULL if they do not fit, or if a number is out of range. */
const GnSound *gn_sound_from_samples(GnArena *arena, const int16_t *samples, size_t frames,
                                     int32_t channels, int32_t rate);

/* Checks a sound as a pak stores it, aligned to 4 bytes, and uses it where it lies. NULL if it is
 * damaged. */
const GnSound *gn_sound_open(GnBytes bytes);

/* How many frames a sound lasts at its own pitch: the length of one turn of a loop. */
int64_t gn_sound_frames(const GnSound *sound);

/* The bytes of an arena that gn_mixer_make takes. */
size_t gn_mixer_bytes(void);

/* The mixer lives until `arena` rewinds, and takes no more memory. NULL if it does not fit. */
GnMixer *gn_mixer_make(GnArena *arena);

/* Starts a sound, which must last while it plays. If every voice is busy, it replaces the oldest
 * one that does not loop; if all of them loop, it is not heard. */
GnVoice gn_mixer_play(GnMixer *mixer, const GnSound *sound, GnVoiceDesc desc);

/* Moves a voice to new levels, evenly over `fade_ms`. */
void gn_mixer_set(GnMixer *mixer, GnVoice voice, GnVoiceLevels levels, int32_t fade_ms);

/* Fades a voice out over `fade_ms`, and ends it. */
void gn_mixer_stop(GnMixer *mixer, GnVoice voice, int32_t fade_ms);

/* Makes `sound` the music, which loops: the old music fades out while the new fades in. The music
 * that is already playing goes on undisturbed, and NULL stops it. Returns its voice. */
GnVoice gn_mixer_music(GnMixer *mixer, const GnSound *sound, int32_t fade_ms);

/* Sets the volume of everything, from 0 to 100 percent. It starts at 100. */
void gn_mixer_set_volume(GnMixer *mixer, int32_t volume);

/* Keeps the sound card fed. Call it once a frame, after the frame's sounds have been started, with
 * the clock's reading: GnLoop's `ticks`. */
void gn_mixer_update(GnMixer *mixer, int64_t ticks);

/* Mixes the next `frames` frames into `out`, left first, for a program that feeds a device of its
 * own in place of gn_mixer_update. The result does not depend on how the calls divide it. */
void gn_mixer_render(GnMixer *mixer, int16_t *out, size_t frames);

GN_END_C

#endif
