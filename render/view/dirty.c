/* The renderer keeps a copy of each entity as the window last showed it, and compares. */
#include "gnista/dirty.h"

#include "core/box_index.h"
#include "core/mem.h"
#include "gnista/collision.h"
#include "gnista/shapes.h"
#include "gnista/system.h"
#include "render/view/internal.h"

#define BOX_PIXELS (GN_BOX_SIDE * GN_BOX_SIDE)
/* In a throng, each box would draw most of the others again. Past this many draws in a frame, it is
 * quicker to repaint the window, which draws each about once. */
#define DRAW_BUDGET(entities) (1024 + 4 * (int64_t)(entities))

struct GnDirty {
    GnColor pixels[BOX_PIXELS];
    GnDirtyDesc desc;
    GnBoxIndex *index;
    GnView view;
    GnRect window;
    bool repaint_all;
    int64_t draws; /* Of entities, in this frame. */
    int32_t strip_top;
    GnColor watched_color; /* What was last shown at the pixel that the harness watches. */
    GnEntity shown[];
};

GnDirty *gn_dirty_make(GnArena *arena, GnDirtyDesc desc)
{
    GN_ASSERT(desc.pool && desc.draw_entity);
    GnMark mark = gn_arena_mark(arena);
    GnBoxIndex *index = gn_box_index_make(arena, desc.pool);
    GnDirty *dirty =
        gn_arena_alloc(arena, sizeof(GnDirty) + (size_t)desc.pool->capacity * sizeof(GnEntity));
    if (!index || !dirty) {
        gn_arena_rewind(arena, mark);
        return NULL;
    }
    dirty->desc = desc;
    dirty->index = index;
    dirty->view = gn_view_over(dirty->pixels, GN_BOX_SIDE, GN_BOX_SIDE);
    return dirty;
}

GnRect gn_dirty_begin(GnDirty *dirty)
{
    GnRect window = gn_system_window();
    if (window.w != dirty->window.w || window.h != dirty->window.h) gn_dirty_repaint(dirty);
    return dirty->window = window;
}

void gn_dirty_repaint(GnDirty *dirty)
{
    dirty->repaint_all = true;
}

/* blit takes a pixel of 0 for a hole, so black would leave a trail without a top byte. */
static void close_holes(GnColor *pixels, int32_t count)
{
    _Static_assert(BOX_PIXELS % 4 == 0, "the last step may pass `count`, but not the buffer");
    const uint64_t top_bytes = (uint64_t)GN_BLACK << 32 | GN_BLACK;
    for (int32_t i = 0; i < count; i += 4) {
        gn_store64(pixels + i, gn_load64(pixels + i) | top_bytes);
        gn_store64(pixels + i + 2, gn_load64(pixels + i + 2) | top_bytes);
    }
}

/* Composes and blits a part of the window that fits the buffer. */
static void show_box(GnDirty *dirty, GnRect box)
{
    const GnDirtyDesc *desc = &dirty->desc;
    GnView *view = &dirty->view;
    view->width = box.w;
    view->height = box.h;
    view->camera_x = box.x;
    view->camera_y = box.y;
    view->clip = (GnRect){0, 0, box.w, box.h};
    gn_view_watch(view, box.x, box.y);
    if (GN_WATCHING(&view->watch)) *view->watch.pixel = dirty->watched_color;

    gn_view_clear(view, desc->background);
    if (desc->draw_background) desc->draw_background(desc->user, view, box);
    gn_box_index_search(dirty->index, box, 0);
    for (int32_t slot; (slot = gn_box_index_next(dirty->index)) >= 0; dirty->draws++) {
        const GnEntity *entity = &desc->pool->entities[slot];
        GnRect part = gn_rect_intersect(gn_entity_box(entity), box);
        view->clip = (GnRect){part.x - box.x, part.y - box.y, part.w, part.h};
        desc->draw_entity(desc->user, view, entity);
    }

    if (GN_WATCHING(&view->watch)) dirty->watched_color = *view->watch.pixel;
    close_holes(dirty->pixels, box.w * box.h);
    gn_system_blit(dirty->pixels, box);
}

/* Shows any part of the window: in one blit if it fits the buffer, and otherwise in bands. */
static void show(GnDirty *dirty, GnRect area)
{
    area = gn_rect_intersect(area, dirty->window);
    if (gn_rect_empty(area)) return;
    int32_t w = gn_min(area.w, BOX_PIXELS), h = BOX_PIXELS / w;
    for (int32_t y = area.y; y < area.y + area.h; y += h) {
        for (int32_t x = area.x; x < area.x + area.w; x += w)
            show_box(dirty, gn_rect_intersect((GnRect){x, y, w, h}, area));
    }
}

static GnRect visible_box(const GnDirty *dirty, const GnEntity *entity)
{
    return entity->alive ? gn_rect_intersect(gn_entity_box(entity), dirty->window) : (GnRect){0};
}

static bool looks_the_same(const GnEntity *a, const GnEntity *b)
{
    return a->alive == b->alive && a->x == b->x && a->y == b->y && a->w == b->w && a->h == b->h &&
           a->kind == b->kind && memcmp(a->scratch, b->scratch, sizeof a->scratch) == 0;
}

static void show_change(GnDirty *dirty, const GnEntity *before, const GnEntity *after)
{
    GnRect from = visible_box(dirty, before), to = visible_box(dirty, after);
    GnRect both = gn_rect_union(from, to);
    if ((int64_t)both.w * both.h <= BOX_PIXELS || !gn_rect_empty(gn_rect_intersect(from, to))) {
        show(dirty, both);
    } else {
        /* It was put somewhere far away, and what lies between has not changed. */
        show(dirty, from);
        show(dirty, to);
    }
}

static void show_strip(GnDirty *dirty)
{
    int32_t height = (dirty->window.h + GN_DIRTY_HEAL_FRAMES - 1) / GN_DIRTY_HEAL_FRAMES;
    if (dirty->strip_top >= dirty->window.h) dirty->strip_top = 0;
    show(dirty, (GnRect){0, dirty->strip_top, dirty->window.w, height});
    dirty->strip_top += height;
}

void gn_dirty_present(GnDirty *dirty)
{
    const GnPool *pool = dirty->desc.pool;
    gn_box_index_build(dirty->index);
    dirty->draws = 0;
    for (int32_t slot = 0; slot < pool->extent; slot++) {
        GnEntity *shown = &dirty->shown[slot];
        if (looks_the_same(shown, &pool->entities[slot])) continue;
        if (dirty->draws > DRAW_BUDGET(pool->count)) dirty->repaint_all = true;
        if (!dirty->repaint_all) show_change(dirty, shown, &pool->entities[slot]);
        *shown = pool->entities[slot];
    }
    if (dirty->repaint_all)
        show(dirty, dirty->window);
    else
        show_strip(dirty);
    dirty->repaint_all = false;
}
