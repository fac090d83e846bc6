/* A changed sound in the page; page/sound.js reads it. It has the excerpt's samples, and an outline
 * of the whole run in a fixed number of columns. */
#include <inttypes.h>

#include "capture/report/entry.h"
#include "capture/report/escape.h"

#define OUTLINE_COLUMNS 600

typedef struct Outline {
    int64_t column_blocks;
    size_t count;
} Outline;

static int64_t end_of(const GnSoundHashes *hashes)
{
    return hashes->count > 0 ? hashes->items[hashes->count - 1].block + 1 : 0;
}

static Outline plan_outline(const GnSoundExcerpt *excerpt)
{
    int64_t blocks = excerpt->first_block + GN_EXCERPT_BLOCKS;
    blocks = gn_clamp64(blocks, end_of(&excerpt->expected.whole), INT64_MAX);
    blocks = gn_clamp64(blocks, end_of(&excerpt->actual.whole), INT64_MAX);
    int64_t column_blocks = gn_clamp64(blocks / OUTLINE_COLUMNS + 1, 1, INT64_MAX);
    return (Outline){column_blocks, (size_t)((blocks + column_blocks - 1) / column_blocks)};
}

static void add_numbers(const char *key, const int32_t *numbers, size_t count, GnBuffer *out)
{
    gn_buffer_format(out, "\"%s\":[", key);
    for (size_t i = 0; i < count; i++) gn_buffer_format(out, "%s%d", i > 0 ? "," : "", numbers[i]);
    gn_buffer_format(out, "],");
}

/* `changed` marks where this side has a block that the other lacks; `unknown` has the peaks of the
 * excerpt's blocks that have no samples. */
static void add_side(const GnSoundExcerpt *excerpt, const GnExcerptSide *side,
                     const GnExcerptSide *other, GnBuffer *out)
{
    Outline outline = plan_outline(excerpt);
    int32_t peaks[OUTLINE_COLUMNS] = {0}, changed[OUTLINE_COLUMNS] = {0},
            unknown[GN_EXCERPT_BLOCKS];
    for (size_t i = 0; i < side->whole.count; i++) {
        GnSoundHash line = side->whole.items[i];
        int64_t column = line.block / outline.column_blocks;
        peaks[column] = gn_max(peaks[column], line.peak);
        changed[column] |= gn_sound_hashes_at(&other->whole, line.block).hash != line.hash;
    }
    for (int64_t i = 0; i < GN_EXCERPT_BLOCKS; i++)
        unknown[i] =
            side->is_known[i] ? 0 : gn_sound_hashes_at(&side->whole, excerpt->first_block + i).peak;
    gn_buffer_format(out, "{");
    add_numbers("peaks", peaks, outline.count, out);
    add_numbers("changed", changed, outline.count, out);
    add_numbers("unknown", unknown, GN_EXCERPT_BLOCKS, out);
    gn_buffer_format(out, "\"samples\":\"");
    gn_escape_base64(out, (GnBytes){(const uint8_t *)side->samples, sizeof side->samples});
    gn_buffer_format(out, "\"}");
}

void gn_entry_add_sound(const GnVerdict *verdict, GnBuffer *out)
{
    const GnSoundExcerpt *excerpt = verdict->sound;
    if (!excerpt) return;
    size_t piece = gn_piece_begin(out, GN_PART_FAILING_PICTURES, 0);
    gn_buffer_format(out, "<script type=\"application/json\" data-sound=\"");
    gn_escape_string(out, GN_ESCAPE_ATTRIBUTE, verdict->name);
    gn_buffer_format(out,
                     "\">{\"first_block\":%" PRId64 ",\"changed_block\":%" PRId64
                     ",\"column_blocks\":%" PRId64 ",\"expected\":",
                     excerpt->first_block, excerpt->change.first,
                     plan_outline(excerpt).column_blocks);
    add_side(excerpt, &excerpt->expected, &excerpt->actual, out);
    gn_buffer_format(out, ",\"actual\":");
    add_side(excerpt, &excerpt->actual, &excerpt->expected, out);
    gn_buffer_format(out, "}</script>\n");
    gn_piece_end(out, piece);
}
