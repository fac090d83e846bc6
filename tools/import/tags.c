/* A pass walks the frames, and hands over to each inner tag that it comes to. */
#include "tools/import/tags.h"

/* The longest repeating tag that lies within `outer`, is shorter, and is entered at `frame`. */
static const GnSheetTag *find_inner(const GnSheet *sheet, const GnSheetTag *outer, int32_t frame,
                                    bool backward)
{
    const GnSheetTag *found = NULL;
    for (size_t i = 0; i < sheet->tags.count; i++) {
        const GnSheetTag *tag = &sheet->tags.items[i];
        int32_t length = tag->last - tag->first;
        if (tag->repeat > 0 && (backward ? tag->last : tag->first) == frame &&
            tag->first >= outer->first && tag->last <= outer->last &&
            length < outer->last - outer->first && (!found || length > found->last - found->first))
            found = tag;
    }
    return found;
}

static bool add_repeats(const GnSheet *sheet, const GnSheetTag *tag, bool backward, int64_t *work,
                        GnTagFrames *out)
{
    backward = backward != gn_tag_starts_backward(tag);
    for (int32_t pass = 0; pass < tag->repeat; pass++) {
        /* A bounce does not show its turning point twice. */
        if (pass > 0 && gn_tag_bounces(tag) && tag->first < tag->last) out->count--;
        if (!gn_tag_add_pass(sheet, tag, backward, work, out)) return false;
        backward = backward != gn_tag_bounces(tag);
    }
    return true;
}

bool gn_tag_add_pass(const GnSheet *sheet, const GnSheetTag *tag, bool backward, int64_t *work,
                     GnTagFrames *out)
{
    int32_t step = backward ? -1 : 1;
    for (int32_t frame = backward ? tag->last : tag->first;
         frame >= tag->first && frame <= tag->last; frame += step) {
        *work += 1 + (int64_t)sheet->tags.count / 64;
        if (*work > GN_TAG_WORK_LIMIT) return false;
        const GnSheetTag *inner = tag->name ? find_inner(sheet, tag, frame, backward) : NULL;
        if (!inner) {
            gn_list_push(out, frame);
            continue;
        }
        if (!add_repeats(sheet, inner, backward, work, out)) return false;
        frame = backward ? inner->first : inner->last;
    }
    return true;
}
