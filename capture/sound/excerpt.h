/* A few seconds of an expected and an actual sound, around their first difference.
 *
 * A golden has only hashes, so the samples come from running again. A block is taken by its hash,
 * whichever run played it, and wherever: so an excerpt never holds samples that the golden does not
 * vouch for, and a sound that has only moved by whole blocks needs no older build. */
#ifndef GN_CAPTURE_SOUND_EXCERPT_H
#define GN_CAPTURE_SOUND_EXCERPT_H

#include "capture/sound/hashes.h"

#define GN_EXCERPT_BLOCKS 64      /* Three seconds, */
#define GN_EXCERPT_LEAD_BLOCKS 16 /* of which this many come before the difference. */

typedef struct GnExcerptSide {
    GnSoundHashes whole; /* Of the whole run. */
    bool is_known[GN_EXCERPT_BLOCKS];
    int16_t samples[GN_EXCERPT_BLOCKS][GN_CARD_BLOCK_FRAMES][2]; /* 0 where they are not known. */
} GnExcerptSide;

typedef struct GnSoundExcerpt {
    GnSoundChange change;
    int64_t first_block;
    GnExcerptSide expected, actual;
} GnSoundExcerpt;

/* Starts one from the text of two sound.txt files. NULL if they agree, or either is damaged. */
GnSoundExcerpt *gn_sound_excerpt_make(const char *expected, const char *actual);

/* Offers a block that some run has played. */
void gn_sound_excerpt_offer(GnSoundExcerpt *excerpt, const GnCardBlock *block);

/* Whether all of a side's samples are known. */
bool gn_excerpt_side_is_whole(const GnExcerptSide *side);

/* Adds a side as a WAV file. */
void gn_excerpt_side_format(const GnExcerptSide *side, GnBuffer *out);

/* NULL is fine. */
void gn_sound_excerpt_free(GnSoundExcerpt *excerpt);

#endif
