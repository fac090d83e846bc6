/* The dirty-box renderer, for a game whose view stands still. For each entity that has changed it
 * composes the box around its old and new position, with the background and all else that reaches
 * into it, and shows that in one blit. Every blit holds only finished pixels, so a task switch
 * between two of them shows nothing that is wrong. Where so many overlap that the boxes would cost
 * more than the whole window, that is repainted instead.
 *
 * moonshot can wipe a window without a sign, so each frame also repaints one strip. */
#ifndef GNISTA_DIRTY_H
#define GNISTA_DIRTY_H

#include "pool.h"
#include "view.h"

GN_BEGIN_C

/* The strips cover the window in this many frames: under a second even at release 0.2's pace. */
#define GN_DIRTY_HEAL_FRAMES 24

/* The callbacks draw in window coordinates, and must leave the pool and the view's camera and clip
 * alone. They may run many times a frame. */
typedef struct GnDirtyDesc {
    const GnPool *pool;
    GnColor background;
    /* Optional: draws over the background colour. Only `area` is needed. */
    void (*draw_background)(void *user, GnView *view, GnRect area);
    /* Draws an entity, clipped to its box; higher slots lie on top. An entity is drawn again when
     * its box, kind or scratch fields change, so keep there whatever decides its look. */
    void (*draw_entity)(void *user, GnView *view, const GnEntity *entity);
    void *user;
} GnDirtyDesc;

typedef struct GnDirty GnDirty;

/* A renderer, or NULL if it does not fit. It needs about 150 KB and 100 bytes for each slot. */
GnDirty *gn_dirty_make(GnArena *arena, GnDirtyDesc desc);

/* Begins a frame, and returns the window. If its size has changed, all of it will be repainted. */
GnRect gn_dirty_begin(GnDirty *dirty);

/* Has the whole window repainted in this frame, for a change that no entity records. */
void gn_dirty_repaint(GnDirty *dirty);

/* Brings the window up to date with the pool. */
void gn_dirty_present(GnDirty *dirty);

GN_END_C

#endif
