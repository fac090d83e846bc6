/* Recordings as people save them: WAV, FLAC and Ogg, at any rate and depth. */
#ifndef GN_TOOLS_IMPORT_AUDIO_H
#define GN_TOOLS_IMPORT_AUDIO_H

#include "gnista/bytes.h"
#include "gnista/errors.h"

#define GN_AUDIO_FILE_LIMIT ((size_t)512 << 20)
#define GN_AUDIO_SECONDS_LIMIT 600
#define GN_AUDIO_LOWEST_RATE 1000
#define GN_AUDIO_HIGHEST_RATE 192000

typedef struct GnAudio {
    int16_t *samples; /* Interleaved, for free(). */
    size_t frames;
    int32_t channels, rate;
} GnAudio;

/* Decodes a file of one or two channels; two that are the same become one. Errors start with
 * `path`, and leave nothing to free. */
bool gn_audio_decode(const char *path, GnBytes file, GnAudio *out, GnError *err);

/* Converts to the mixer's rate, dropping what is too high for it. */
void gn_audio_resample(GnAudio *audio);

#endif
