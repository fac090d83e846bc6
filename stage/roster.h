/* A scene's living actors, filed by age, by kind and by place, so that `find`, `named` and
 * `touching` need not try every one. */
#ifndef GN_STAGE_ROSTER_H
#define GN_STAGE_ROSTER_H

#include "gnista/arena.h"
#include "gnista/records.h"

typedef struct GnActor GnActor;

/* The lines in which an actor stands. Each is in order of spawning. */
typedef enum GnLineKind { GN_LINE_ALL, GN_LINE_KIN, GN_LINE_NAMED, GN_LINE_KINDS } GnLineKind;

typedef struct GnLine {
    GnActor *oldest, *youngest;
    GnActor *bookmark; /* Where the last search from the middle began, or NULL. */
    uint32_t grids;    /* Of one kind's line: a bit for each grid that its boxes have been in. */
} GnLine;

/* An actor's entry. */
typedef struct GnRosterEntry {
    int64_t birth; /* Counts the scene's spawns. */
    GnActor *older[GN_LINE_KINDS], *younger[GN_LINE_KINDS];
    GnActor *next_in_bucket,
        **link; /* `link` points to this actor, or is NULL if its box is empty. */
    GnRect box; /* As it was filed. */
} GnRosterEntry;

typedef struct GnRoster {
    const GnSceneRecord *scene;
    GnLine all, named;
    GnLine *kinds; /* One for each of the scene's actor records. */
    GnActor **buckets;
    uint32_t bucket_count;
    int64_t births;
} GnRoster;

/* The bytes of an arena that gn_roster_make takes. */
size_t gn_roster_size(const GnSceneRecord *scene);

/* An empty roster. The arena has room for it. */
GnRoster gn_roster_make(GnArena *arena, const GnSceneRecord *scene);

/* Adds a new actor, as the youngest. */
void gn_roster_add(GnActor *actor);

/* Gives the youngest actor the name, not 0, of the object that placed it. */
void gn_roster_name(GnActor *actor, uint32_t name);

/* Takes an actor out. Its own entry still tells who was next. */
void gn_roster_remove(GnActor *actor);

/* Files an actor's box anew. Whatever may have changed it calls this before another script runs. */
void gn_roster_update(GnActor *actor);

/* The oldest actor of a kind (0 for any) that is younger than the one with the handle `after`, even
 * if that one is gone. NULL if there is none. */
GnActor *gn_roster_find(GnActor *caller, uint32_t kind, int32_t after);

/* The same among the other actors whose boxes share a pixel with the caller's. */
GnActor *gn_roster_touching(GnActor *caller, uint32_t kind, int32_t after);

/* The oldest actor with this name, or NULL. */
GnActor *gn_roster_named(const GnRoster *roster, uint32_t name);

#endif
