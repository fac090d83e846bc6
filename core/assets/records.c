/* Looking things up in records that have been checked. */
#include "gnista/records.h"

/* gn_span_find for items in order of key. */
static const void *bisect(const GnRecordSpan *span, size_t item_size, uint32_t key)
{
    const char *items = (const char *)span + span->offset;
    for (uint32_t low = 0, high = span->count; low < high;) {
        uint32_t middle = low + (high - low) / 2, found = gn_load32(items + middle * item_size);
        if (found == key) return items + middle * item_size;
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

_Static_assert(sizeof(GnExtrasRecord) <= GN_EXTRAS_SIZE, "the extras have outgrown their room");

const GnExtrasRecord *gn_game_extras(const GnGameRecord *game)
{
    static const GnExtrasRecord none;
    return game->has_extras ? (const GnExtrasRecord *)(game + 1) : &none;
}

const char *gn_game_title(const GnGameRecord *game)
{
    const GnExtrasRecord *extras = gn_game_extras(game);
    return gn_count(extras->title) > 0 ? gn_items(extras->title) : "";
}

const void *gn_span_find(const GnRecordSpan *span, size_t item_size, uint32_t key)
{
    const char *item = (const char *)span + span->offset;
    for (uint32_t i = 0; i < span->count; i++, item += item_size) {
        if (gn_load32(item) == key) return item;
    }
    return NULL;
}

uint32_t gn_animation_number(const GnAnimationRecord *animation, int64_t ms)
{
    if (animation->length_ms > 0 && ms >= animation->length_ms) return animation->final;
    const GnStepRecord *step = gn_items(animation->steps);
    int64_t within = ms < 0 ? 0 : ms % step[gn_count(animation->steps) - 1].end_ms;
    while (step->end_ms <= within) step++;
    return step->number;
}

const char *gn_language_text(const GnLanguageRecord *language, uint32_t key)
{
    const GnStringRecord *string = bisect(&language->strings.span, sizeof *string, key);
    return string ? gn_items(string->text) : NULL;
}

const GnGlyphRecord *gn_font_glyph(const GnFontRecord *font, uint32_t code_point)
{
    return bisect(&font->glyphs.span, sizeof(GnGlyphRecord), code_point);
}
