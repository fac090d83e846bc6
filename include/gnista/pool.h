/* Entities, and the pool that holds them: one allocation, made at start-up, whose slots are used
 * again and again. A wall is an ordinary entity that is flagged as static. */
#ifndef GNISTA_POOL_H
#define GNISTA_POOL_H

#include "arena.h"
#include "rect.h"

GN_BEGIN_C

#define GN_ENTITY_SCRATCH 8
#define GN_POOL_DEFAULT_CAPACITY 256
#define GN_POOL_CAPACITY_LIMIT (1 << 24)

typedef struct GnEntity {
    int32_t x, y, w, h;
    int32_t vx, vy;                     /* A frame's step. */
    int32_t kind;                       /* The game's own, */
    int32_t scratch[GN_ENTITY_SCRATCH]; /* and so are these. */
    bool is_static;                     /* The engine never moves it. */
    bool alive;                         /* Only the pool sets this. */
} GnEntity;

/* Made by gn_pool_make alone, and changed only by the functions below. */
typedef struct GnPool {
    GnEntity *entities; /* Slot 0 onward. An entity never changes its address. */
    int32_t capacity;
    int32_t count;  /* Of the living. */
    int32_t extent; /* No slot from here on has ever been used. */
} GnPool;

typedef struct GnPoolDesc {
    int32_t capacity; /* 0 selects GN_POOL_DEFAULT_CAPACITY. */
} GnPoolDesc;

/* The pool lives until `arena` rewinds. NULL if it does not fit, or the capacity is negative or
 * past its limit. */
GnPool *gn_pool_make(GnArena *arena, GnPoolDesc desc);

/* The lowest free slot, alive and otherwise all zeros, or NULL if the pool is full. */
GnEntity *gn_pool_spawn(GnPool *pool);

/* Frees an entity's slot. NULL, or one that is dead already, is ignored. */
void gn_pool_kill(GnPool *pool, GnEntity *entity);

/* Kills every entity. */
void gn_pool_clear(GnPool *pool);

/* The first living entity past `after`, or from the start if that is NULL. NULL at the end. */
static inline GnEntity *gn_pool_next(const GnPool *pool, const GnEntity *after)
{
    for (int32_t i = after ? (int32_t)(after - pool->entities) + 1 : 0; i < pool->extent; i++) {
        if (pool->entities[i].alive) return &pool->entities[i];
    }
    return NULL;
}

/* Loops over the living in slot order, naming each `e`. The body may spawn and kill. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `e` is being declared. */
#define GN_EACH(e, pool) for (GnEntity *e = gn_pool_next(pool, NULL); e; e = gn_pool_next(pool, e))

/* The box that an entity covers. */
static inline GnRect gn_entity_box(const GnEntity *entity)
{
    return (GnRect){entity->x, entity->y, entity->w, entity->h};
}

GN_END_C

#endif
