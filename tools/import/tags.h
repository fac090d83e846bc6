/* The order in which a tag shows its frames. */
#ifndef GN_TOOLS_IMPORT_TAGS_H
#define GN_TOOLS_IMPORT_TAGS_H

#include "tools/import/sheet.h"

/* The frames that all of a sheet's tags may show, and the tags that may be looked at for that. */
#define GN_TAG_WORK_LIMIT ((int64_t)1 << 24)

typedef GN_LIST(int32_t) GnTagFrames;

/* Adds the frames of one pass over a tag, from one end to the other. A tag inside it that has a
 * repeat count is played that often, as in Aseprite. False once `*work` passes the limit. */
bool gn_tag_add_pass(const GnSheet *sheet, const GnSheetTag *tag, bool backward, int64_t *work,
                     GnTagFrames *out);

/* Whether the tag's first pass goes from its last frame to its first. */
static inline bool gn_tag_starts_backward(const GnSheetTag *tag)
{
    return tag->direction == GN_SHEET_REVERSE || tag->direction == GN_SHEET_PING_PONG_REVERSE;
}

/* Whether each pass goes the other way, and so starts on the frame after the one before ended on.
 */
static inline bool gn_tag_bounces(const GnSheetTag *tag)
{
    return tag->direction >= GN_SHEET_PING_PONG;
}

#endif
