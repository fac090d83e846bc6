/* A run's frames as one animation that loops, in real time. Frames are encoded as they come and
 * wait in a temporary file, so memory does not grow with the run. The clip is as large as its
 * largest frame, and is black where a frame is smaller or transparent. */
#ifndef GN_TOOLS_CLIP_CLIP_H
#define GN_TOOLS_CLIP_CLIP_H

#include "gnista/errors.h"
#include "tools/clip/format.h"

/* Browsers slow a shorter delay to 10 ticks, so a frame that lasts less yields to the next. */
#define GN_CLIP_SHORTEST_TICKS 2
/* The longest delay that the formats store; a longer pause is cut to it. */
#define GN_CLIP_LONGEST_TICKS 65535

typedef struct GnClip GnClip;

/* Starts a clip that will be written to `path`, which must outlive it. NULL on failure. */
GnClip *gn_clip_open(const char *path, const GnClipFormat *format, GnError *err);

/* Shows a picture from `tick` on. Ticks never go back. */
bool gn_clip_add(GnClip *clip, GnImage picture, int64_t tick, GnError *err);

/* Shows the last picture until `tick`, and writes the file, whole or not at all. A clip with no
 * picture is an error. */
bool gn_clip_finish(GnClip *clip, int64_t tick, GnError *err);

/* Frees a clip, finished or not. NULL is fine. */
void gn_clip_close(GnClip *clip);

#endif
