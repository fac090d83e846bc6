/* A scenario's pictures in the page, as data URIs that are found by size and hash. They go in order
 * of their worth: the frames that were compared, those that a golden names, and then the rest. */
#include <inttypes.h>
#include <string.h>

#include "capture/image/png.h"
#include "capture/image/png_chunk.h"
#include "capture/report/entry.h"
#include "capture/report/escape.h"

/* One scenario's share of the page, in bytes. The first difference's pictures come on top. */
#define FAILING_SHARE ((size_t)4 << 20)
#define PASSING_SHARE ((size_t)1 << 20)

/* In a PNG's header: the depth, the colour type and, three on, the interlacing. */
#define DEPTH_OFFSET 24

typedef struct PagePictures {
    const GnPictureSet *pictures;
    bool *taken;
    size_t room;
    GnBuffer *out;
} PagePictures;

/* Whether page/png.js reads this file. A golden may have been through an optimiser. */
static bool is_plain(GnBytes png)
{
    const uint8_t *header = png.data + DEPTH_OFFSET;
    bool keyed = header[1] == GN_PNG_RGB && memmem(png.data, png.size, "tRNS", 4);
    return header[0] == 8 && header[4] == 0 && !keyed &&
           (header[1] == GN_PNG_RGB || header[1] == GN_PNG_RGBA || header[1] == GN_PNG_INDEXED);
}

static void add_picture(PagePictures *page, const GnKeptPicture *picture, GnPart part)
{
    if (!picture || page->taken[picture - page->pictures->list.items]) return;
    bool first = part == GN_PART_FIRST_PICTURES;
    if (!first && picture->png_size / 3 * 4 > page->room) return;
    page->taken[picture - page->pictures->list.items] = true;

    GnBuffer png = {0}, *out = page->out;
    GnImage image;
    gn_picture_set_png(page->pictures, picture, &png);
    if (!is_plain(gn_buffer_bytes(&png)) &&
        gn_png_decode("", gn_buffer_bytes(&png), &image, NULL)) {
        gn_buffer_free(&png);
        gn_png_encode(image, &png);
        gn_image_free(&image);
    }
    /* The hash covers the pixels, but not how they are cut into rows. */
    uint64_t key = picture->hash + (uint64_t)picture->size.width;
    size_t piece = gn_piece_begin(out, part, key ? key : 1);
    gn_buffer_format(
        out, "<script type=\"text/plain\" id=\"%dx%d-%016" PRIx64 "\">data:image/png;base64,",
        picture->size.width, picture->size.height, picture->hash);
    gn_escape_base64(out, gn_buffer_bytes(&png));
    gn_buffer_format(out, "</script>\n");
    gn_piece_end(out, piece);
    size_t cost = first ? 0 : out->size - piece;
    page->room -= cost < page->room ? cost : page->room;
    gn_buffer_free(&png);
}

static void add_pair(PagePictures *page, const GnVerdict *verdict, const GnPair *pair, GnPart part)
{
    add_picture(page, gn_picture_set_find(page->pictures, &verdict->run.frames.items[pair->actual]),
                part);
    add_picture(page, gn_picture_set_find(page->pictures, &verdict->expected.items[pair->expected]),
                part);
}

void gn_entry_add_pictures(const GnVerdict *verdict, const bool *stored, GnBuffer *out)
{
    const GnPictureSet *pictures = &verdict->pictures;
    const GnManifest *frames = &verdict->run.frames;
    bool passed = verdict->status == GN_STATUS_OK;
    GnPart part = passed ? GN_PART_PASSING_PICTURES : GN_PART_FAILING_PICTURES;
    PagePictures page = {pictures, gn_heap_alloc(pictures->list.count, sizeof(bool)),
                         passed ? PASSING_SHARE : FAILING_SHARE, out};

    const GnPair *pairs = verdict->pairs.items;
    size_t first = 0, count = verdict->pairs.count;
    while (first < count && !pairs[first].compared) first++;
    if (count > 0)
        add_pair(&page, verdict, &pairs[first < count ? first : 0], GN_PART_FIRST_PICTURES);
    for (size_t i = 0; i < count; i++) add_pair(&page, verdict, &pairs[i], part);
    for (size_t i = 0; i < frames->count; i++) {
        if (i == 0 || i + 1 == frames->count || frames->items[i].mark[0])
            add_picture(&page, gn_picture_set_find(pictures, &frames->items[i]), part);
    }
    for (size_t i = 0; i < pictures->list.count; i++) {
        if (!stored[i]) add_picture(&page, &pictures->list.items[i], part);
    }
    free(page.taken);
}
