/* A sprite is frames of one size, in which a pixel whose 32 bits are 0 is a hole. Its pixels are
 * used where they lie; only an index of its opaque runs is added.
 *
 * A .spr file is three little-endian int64 (width, height, frames), then the frames' pixels. */
#ifndef GNISTA_SPRITE_H
#define GNISTA_SPRITE_H

#include "bytes.h"
#include "errors.h"
#include "view.h"

GN_BEGIN_C

#define GN_SPR_HEADER_BYTES 24
#define GN_SPRITE_SIDE_LIMIT 65535
/* In all frames together. */
#define GN_SPRITE_PIXEL_LIMIT (1 << 30)

typedef struct GnSprite {
    int32_t width, height, frame_count;
    const GnColor *pixels;     /* Frame after frame, in rows from the top. */
    const struct GnRun *runs;  /* The engine's own index, from here on. */
    const uint32_t *first_run; /* For each row of each frame, and one past the last. */
    const bool *opaque;        /* For each frame: whether it has no hole. */
} GnSprite;

/* A sprite typed into the source, one character a pixel. */
typedef struct GnSpriteArt {
    int32_t width, height;
    const char *text;    /* Rows and frames run on with nothing between them. */
    GnColor palette[10]; /* For '0' to '9', and 0 is black. Any other character is a hole. */
} GnSpriteArt;

/* How to draw a sprite. All zeros draws it as it is, which is also the quickest. */
typedef struct GnSpriteStyle {
    bool flip_x, flip_y;
    int32_t scale; /* Each pixel's side; below 1 counts as 1. */
    GnColor tint;  /* Multiplies each pixel. 0 is none, so use GN_BLACK for black. */
    int32_t fade;  /* 255 less the alpha: 0 is opaque, and 255 invisible. */
} GnSpriteStyle;

/* A sprite over pixels that must outlive it, and not change. NULL if a size is not positive or is
 * past its limit, or if the index does not fit. */
GnSprite *gn_sprite_make(GnArena *arena, int32_t width, int32_t height, int32_t frame_count,
                         const GnColor *pixels);

/* A sprite over a .spr file's bytes, which must outlive it; any after the last frame are ignored.
 * On failure it is NULL, the arena is as it was, and the error starts with `name`. */
GnSprite *gn_sprite_parse(GnArena *arena, const char *name, GnBytes file, GnError *err);

/* Reads a .spr file into the arena, and parses it there. Fails likewise. */
GnSprite *gn_sprite_load(GnArena *arena, const char *path, GnError *err);

/* A sprite of as many whole frames as the art holds. NULL if that is none, or it does not fit. */
GnSprite *gn_sprite_bake(GnArena *arena, const GnSpriteArt *art);

/* The file's sprite if it loads, and otherwise the baked one. */
GnSprite *gn_sprite_load_or_bake(GnArena *arena, const char *path, const GnSpriteArt *art);

/* The frame to show after `ticks`, when each lasts `frame_ticks` (at least 1). It wraps on the
 * sprite's own count. */
int32_t gn_sprite_frame_at(const GnSprite *sprite, int64_t ticks, int32_t frame_ticks);

/* Draws a frame with its top left corner at a point of the world. Any frame number wraps. */
void gn_view_sprite(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x, int32_t y);

/* gn_view_sprite with a style. */
void gn_view_sprite_styled(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x,
                           int32_t y, GnSpriteStyle style);

/* Draws a frame scaled and turned, with its pivot at a point of the world. The style's flips and
 * scale multiply the transform's scales. */
void gn_view_sprite_rotated(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x,
                            int32_t y, GnTransform transform, GnSpriteStyle style);

GN_END_C

#endif
