/* A failure's footage in the page; page/data.js reads it. Each shot is one piece, with its rows and
 * with a patch for each picture that no earlier shot has. An actual picture is patched from the one
 * before it. An expected one is patched from the one before it or from its actual partner,
 * whichever gives less. */
#include <inttypes.h>

#include "capture/check/footage.h"
#include "capture/report/entry.h"
#include "capture/report/escape.h"
#include "capture/report/patch.h"

/* One scenario's share of the page, in bytes. */
#define SHARE ((size_t)8 << 20)
/* To show any picture, the page applies at most this many patches. */
#define CHAIN_LIMIT 64

/* A picture that the page will have, and that others may be patched from. All zeros is none. */
typedef struct Base {
    const GnFrame *frame;
    GnImage image;
    uint8_t chain; /* How many patches make it. */
} Base;

typedef struct Cutter {
    const GnPictureSet *pictures;
    uint8_t *chains; /* By picture; 0 until it is stored. */
    Base actual, expected;
    GnBuffer patches; /* Of the shot in hand. */
} Cutter;

static void add_key(const GnFrame *frame, GnBuffer *out)
{
    if (frame)
        gn_buffer_format(out, "\"%dx%d-%016" PRIx64 "\"", frame->size.width, frame->size.height,
                         frame->hash);
    else
        gn_buffer_format(out, "null");
}

/* Adds [key, the base's key, patch], and returns the length of the chain that makes the picture. */
static uint8_t add_patch(const Base *made, const Base *base, const Base *other, GnBuffer *out)
{
    static const Base nothing = {0};
    if (base->chain == CHAIN_LIMIT) base = &nothing;
    GnBuffer patch = {0}, rival = {0};
    gn_patch_encode(base->image, made->image, &patch);
    if (other && other->frame && other->chain < CHAIN_LIMIT)
        gn_patch_encode(other->image, made->image, &rival);
    bool rival_wins = other && rival.size > 0 && rival.size < patch.size;
    if (rival_wins) base = other;

    gn_buffer_format(out, "%s[", out->size > 0 ? "," : "");
    add_key(made->frame, out);
    gn_buffer_format(out, ",");
    add_key(base->frame, out);
    gn_buffer_format(out, ",\"");
    gn_escape_base64(out, gn_buffer_bytes(rival_wins ? &rival : &patch));
    gn_buffer_format(out, "\"]");
    gn_buffer_free(&patch);
    gn_buffer_free(&rival);
    return (uint8_t)(base->chain + 1);
}

/* Stores a frame's picture, if it is to be had and is new. It is then its side's base. */
static void store(Cutter *cutter, const GnFrame *frame, Base *side, const Base *partner)
{
    const GnKeptPicture *picture = frame ? gn_picture_set_find(cutter->pictures, frame) : NULL;
    if (!picture) return;
    uint8_t *chain = &cutter->chains[picture - cutter->pictures->list.items];
    Base made = {.frame = frame};
    if (*chain > 0 || !gn_picture_set_open(cutter->pictures, frame, &made.image)) return;
    made.chain = *chain = add_patch(&made, side, partner, &cutter->patches);
    gn_image_free(&side->image);
    *side = made;
}

/* It is cut short where it has used up `room`, though not before its moment. */
static void add_shot(Cutter *cutter, const GnRows *rows, GnShot shot, size_t room, GnBuffer *out)
{
    gn_buffer_truncate(&cutter->patches, 0);
    gn_buffer_format(out, "{\"rows\":[");
    for (size_t i = shot.first; i < shot.end; i++) {
        if (i > shot.first && i > shot.moment && cutter->patches.size > room) break;
        const GnRow *row = &rows->items[i];
        if (i > shot.first) gn_buffer_format(out, ",");
        gn_entry_add_row(row, i, out);
        store(cutter, row->actual, &cutter->actual, NULL);
        store(cutter, row->expected, &cutter->expected, &cutter->actual);
    }
    gn_buffer_format(out, "],\"patches\":[%s]}", gn_buffer_text(&cutter->patches));
}

void gn_entry_add_shots(const GnVerdict *verdict, bool *stored, GnBuffer *out)
{
    GnFootage footage = gn_footage_plan(verdict);
    const GnPictureSet *pictures = &verdict->pictures;
    Cutter cutter = {pictures, .chains = gn_heap_alloc(pictures->list.count, sizeof(uint8_t))};
    size_t start = out->size;
    /* One frame alone is no film, and its pictures go in as they are. */
    for (size_t i = 0; footage.rows.count > 1 && i < footage.shots.count; i++) {
        GnShot shot = footage.shots.items[i];
        size_t used = out->size - start;
        if (used >= 2 * SHARE) break;
        if (used >= SHARE && shot.first < shot.moment) shot.first = shot.moment;
        bool is_first = i == 0 && verdict->status != GN_STATUS_OK;
        size_t piece = gn_piece_begin(out, is_first ? GN_PART_FIRST_SHOTS : GN_PART_LATER_SHOTS, 0);
        add_shot(&cutter, &footage.rows, shot, used < SHARE ? (SHARE - used) / 2 : 0, out);
        gn_piece_end(out, piece);
    }
    for (size_t i = 0; i < pictures->list.count; i++) stored[i] = cutter.chains[i] > 0;
    gn_image_free(&cutter.actual.image);
    gn_image_free(&cutter.expected.image);
    gn_buffer_free(&cutter.patches);
    free(cutter.chains);
    gn_footage_free(&footage);
}
