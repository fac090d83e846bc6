#include "capture/sound/excerpt.h"

#include <string.h>

#include "capture/sound/wav.h"

static void know_silence(GnExcerptSide *side, int64_t first_block)
{
    for (int64_t i = 0; i < GN_EXCERPT_BLOCKS; i++)
        side->is_known[i] = gn_sound_hashes_at(&side->whole, first_block + i).peak == 0;
}

GnSoundExcerpt *gn_sound_excerpt_make(const char *expected, const char *actual)
{
    GnSoundExcerpt *excerpt = gn_heap_alloc(1, sizeof *excerpt);
    if (gn_sound_hashes_parse(expected, &excerpt->expected.whole, NULL) &&
        gn_sound_hashes_parse(actual, &excerpt->actual.whole, NULL))
        excerpt->change = gn_sound_hashes_compare(&excerpt->expected.whole, &excerpt->actual.whole);
    if (excerpt->change.count == 0) {
        gn_sound_excerpt_free(excerpt);
        return NULL;
    }
    excerpt->first_block = gn_clamp64(excerpt->change.first - GN_EXCERPT_LEAD_BLOCKS, 0, INT64_MAX);
    know_silence(&excerpt->expected, excerpt->first_block);
    know_silence(&excerpt->actual, excerpt->first_block);
    return excerpt;
}

static void offer(GnExcerptSide *side, int64_t first_block, const GnCardBlock *block, uint64_t hash)
{
    for (int64_t i = 0; i < GN_EXCERPT_BLOCKS; i++) {
        if (side->is_known[i] || gn_sound_hashes_at(&side->whole, first_block + i).hash != hash)
            continue;
        memcpy(side->samples[i], block->samples, sizeof block->samples);
        side->is_known[i] = true;
    }
}

void gn_sound_excerpt_offer(GnSoundExcerpt *excerpt, const GnCardBlock *block)
{
    uint64_t hash = gn_sound_hash(block).hash;
    offer(&excerpt->expected, excerpt->first_block, block, hash);
    offer(&excerpt->actual, excerpt->first_block, block, hash);
}

bool gn_excerpt_side_is_whole(const GnExcerptSide *side)
{
    return !memchr(side->is_known, false, sizeof side->is_known);
}

void gn_excerpt_side_format(const GnExcerptSide *side, GnBuffer *out)
{
    GnWavHeader header = gn_wav_header(sizeof side->samples);
    gn_buffer_add(out, &header, sizeof header);
    gn_buffer_add(out, side->samples, sizeof side->samples);
}

void gn_sound_excerpt_free(GnSoundExcerpt *excerpt)
{
    if (!excerpt) return;
    free(excerpt->expected.whole.items);
    free(excerpt->actual.whole.items);
    free(excerpt);
}
