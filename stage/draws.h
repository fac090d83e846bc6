/* Scripts do not draw at once. Their draws wait in the scene's queue, each with a copy of the pen
 * as it was, and gn_stage_draw runs them by layer once every script has had its turn. */
#ifndef GN_STAGE_DRAWS_H
#define GN_STAGE_DRAWS_H

#include "stage/scene.h"

/* What `numbers` holds for each. */
typedef enum GnDrawKind {
    GN_DRAW_CLS,
    GN_DRAW_PSET,     /* x y */
    GN_DRAW_LINE,     /* x0 y0 x1 y1 */
    GN_DRAW_RECT,     /* x0 y0 x1 y1 */
    GN_DRAW_RECTFILL, /* x0 y0 x1 y1 */
    GN_DRAW_CIRC,     /* x y radius */
    GN_DRAW_CIRCFILL, /* x y radius */
    GN_DRAW_SPRITE,   /* the part of the sheet, then where it goes, as two rectangles */
    GN_DRAW_MAP,      /* the cells as a rectangle, x y, the first layer and the one past the last */
    GN_DRAW_PRINT,    /* x y wrap_width hidden align scale small_font */
    /* Only in the full player: */
    GN_DRAW_TRIFILL, /* x0 y0 x1 y1 x2 y2 */
    GN_DRAW_ROTATED, /* the part of the sheet as a rectangle, x y */
    GN_DRAW_DARKNESS
} GnDrawKind;

#define GN_DRAW_NUMBERS 8

typedef struct GnDraw {
    GnDrawKind kind;
    uint32_t style; /* The colour; a sprite's flips. */
    int32_t numbers[GN_DRAW_NUMBERS];
    /* A print's text, a rotated sprite's GnTransform, or the GnFixed scale of a darkness. It must
     * last as long as the queue's contents. */
    const void *detail;
} GnDraw;

/* Queues a draw on the actor's layer. `call` gives its file and line, and may be NULL. False, with
 * advice, if the queue is full. */
bool gn_draw_queue(GnActor *actor, const GnSunCall *call, const GnDraw *draw, GnError *err);

/* A copy that lasts as long as the queue's contents, for a draw's detail. If it does not fit it is
 * NULL, and the draw will not fit either. */
const void *gn_draw_keep(GnScene *scene, const void *detail, size_t size);

/* Adds a light, as the actor's camera sees it. Fails as gn_draw_queue does. */
bool gn_draw_light(GnActor *actor, GnLight light, GnError *err);

/* Drops the scene's draws and lights. */
void gn_draws_clear(GnScene *scene);

/* Queues the sprite of an actor that has no script. Fails as gn_draw_queue does. */
bool gn_draw_scriptless_actor(GnActor *actor, GnError *err);

/* The actor's sheet, or NULL if it has none. */
const GnSheetRecord *gn_actor_sheet(const GnActor *actor);

/* The font that it prints in; NULL for the built-in 8x8 one. */
const GnFontRecord *gn_actor_font(const GnActor *actor);

/* Where a sprite lies in the actor's sheet; empty if there is no such sprite. */
GnRect gn_actor_sprite(const GnActor *actor, int32_t number);

#endif
