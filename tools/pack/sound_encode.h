/* From a recording to the bytes that the mixer plays (core/sound/stored.h). */
#ifndef GN_TOOLS_PACK_SOUND_ENCODE_H
#define GN_TOOLS_PACK_SOUND_ENCODE_H

#include "gnista/buffer.h"
#include "tools/import/audio.h"

/* A recording up to this long keeps every sample. A longer one is packed to about a quarter. */
#define GN_EXACT_SOUND_SECONDS 5

/* Adds the stored form of a recording at the mixer's rate to `out`, which starts empty. */
void gn_sound_encode(const GnAudio *audio, GnBuffer *out);

#endif
