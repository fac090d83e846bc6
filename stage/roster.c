/* Boxes are filed in a stack of grids whose cells double in size: each by its corner, in the finest
 * grid whose cells are as large as it is. Whatever reaches into an area thus has its corner in the
 * area's own cells, or in those just above and left of them. The cells of all grids and all kinds
 * are hashed into one table of buckets.
 *
 * The grids are quick where actors are spread out, and slow in a heap, where the oldest of a
 * thousand neighbours must be picked. Going down the line by age is the other way round. So
 * `touching` does both, a step of each in turn, and takes the answer that comes first. */
#include "stage/roster.h"

#include "stage/scene.h"

#define FINEST_SHIFT 3
#define BUCKETS_PER_ACTOR 2
#define GOLDEN_RATIO 0x9E3779B9u

/* One call of `touching`. */
typedef struct Search {
    const GnActor *caller;
    GnRect box;
    GnLineKind line;
    GnActor *next; /* In the line. None before it touches the caller. */
    GnActor *best; /* The oldest that the grids have given. */
} Search;

static GnRoster *roster_of(const GnActor *actor)
{
    return &actor->scene->roster;
}

static GnLine *line_of(const GnActor *actor, GnLineKind kind)
{
    GnRoster *roster = roster_of(actor);
    if (kind == GN_LINE_KIN) return &roster->kinds[actor->record - gn_items(roster->scene->actors)];
    return kind == GN_LINE_ALL ? &roster->all : &roster->named;
}

static void join(GnActor *actor, GnLineKind kind)
{
    GnLine *line = line_of(actor, kind);
    actor->entry.older[kind] = line->youngest;
    *(line->youngest ? &line->youngest->entry.younger[kind] : &line->oldest) = actor;
    line->youngest = actor;
}

static void leave(const GnActor *actor, GnLineKind kind)
{
    GnLine *line = line_of(actor, kind);
    GnActor *older = actor->entry.older[kind], *younger = actor->entry.younger[kind];
    *(older ? &older->entry.younger[kind] : &line->oldest) = younger;
    *(younger ? &younger->entry.older[kind] : &line->youngest) = older;
    if (line->bookmark == actor) line->bookmark = older;
}

/* The cells of a row have neighbouring buckets. */
static GnActor **bucket_of(const GnRoster *roster, const GnLine *kind, int32_t shift,
                           int64_t column, int64_t row)
{
    uint32_t grid = (uint32_t)(kind - roster->kinds) * 32 + (uint32_t)shift;
    uint32_t scattered = (grid * GOLDEN_RATIO + (uint32_t)row) * GOLDEN_RATIO;
    uint32_t row_start = (uint32_t)((uint64_t)scattered * roster->bucket_count >> 32);
    return &roster->buckets[(row_start + (uint32_t)column) % roster->bucket_count];
}

static void unfile(GnRosterEntry *entry)
{
    if (!entry->link) return;
    *entry->link = entry->next_in_bucket;
    if (entry->next_in_bucket) entry->next_in_bucket->entry.link = entry->link;
    entry->link = NULL;
}

/* Handles grow with age, so one that has gone stale still marks a place in the line. */
static bool is_later(const GnActor *actor, const GnActor *after, int32_t after_handle)
{
    return after ? actor->entry.birth > after->entry.birth : actor->handle > after_handle;
}

static bool is_touched(const Search *search, const GnActor *actor)
{
    return actor != search->caller &&
           !gn_rect_empty(gn_rect_intersect(search->box, actor->entry.box));
}

/* One step down the line. False once `next` is the answer. */
static bool step(Search *search)
{
    if (!search->next || is_touched(search, search->next)) return false;
    search->next = search->next->entry.younger[search->line];
    return search->next != NULL;
}

/* Tries one kind's boxes in one grid. False if the line gave the answer first. */
static bool search_grid(Search *search, const GnLine *kind, int32_t shift)
{
    GnRect box = search->box;
    int64_t reach = (INT64_C(1) << shift) - 1;
    int64_t left = (box.x - reach) >> shift, right = ((int64_t)box.x + box.w - 1) >> shift;
    int64_t top = (box.y - reach) >> shift, bottom = ((int64_t)box.y + box.h - 1) >> shift;
    for (int64_t row = top; row <= bottom; row++) {
        for (int64_t column = left; column <= right; column++) {
            GnActor *it = *bucket_of(roster_of(search->caller), kind, shift, column, row);
            for (;; it = it->entry.next_in_bucket) {
                if (!step(search)) return false;
                if (!it) break;
                if (it->entry.birth >= search->next->entry.birth && is_touched(search, it) &&
                    line_of(it, GN_LINE_KIN) == kind &&
                    (!search->best || it->entry.birth < search->best->entry.birth))
                    search->best = it;
            }
        }
    }
    return true;
}

size_t gn_roster_size(const GnSceneRecord *scene)
{
    return gn_align_up(gn_count(scene->actors) * sizeof(GnLine) +
                           (size_t)scene->actor_capacity * BUCKETS_PER_ACTOR * sizeof(GnActor *),
                       GN_ARENA_ALIGNMENT);
}

GnRoster gn_roster_make(GnArena *arena, const GnSceneRecord *scene)
{
    GnLine *kinds = gn_arena_alloc_at(arena, 1, gn_roster_size(scene), NULL);
    return (GnRoster){.scene = scene,
                      .kinds = kinds,
                      .buckets = (GnActor **)(kinds + gn_count(scene->actors)),
                      .bucket_count = (uint32_t)scene->actor_capacity * BUCKETS_PER_ACTOR};
}

void gn_roster_add(GnActor *actor)
{
    actor->entry.birth = roster_of(actor)->births++;
    join(actor, GN_LINE_ALL);
    join(actor, GN_LINE_KIN);
    gn_roster_update(actor);
}

void gn_roster_name(GnActor *actor, uint32_t name)
{
    actor->name = name;
    join(actor, GN_LINE_NAMED);
}

void gn_roster_remove(GnActor *actor)
{
    leave(actor, GN_LINE_ALL);
    leave(actor, GN_LINE_KIN);
    if (actor->name != 0) leave(actor, GN_LINE_NAMED);
    unfile(&actor->entry);
}

void gn_roster_update(GnActor *actor)
{
    if (!actor->record || actor->handle == 0)
        return; /* A scene's own script, or one that is gone. */
    GnRosterEntry *entry = &actor->entry;
    GnRect box = gn_actor_box(actor), was = entry->box;
    if (box.x == was.x && box.y == was.y && box.w == was.w && box.h == was.h) return;
    unfile(entry);
    entry->box = box;
    if (gn_rect_empty(box)) return;

    int32_t side = gn_max(gn_max(box.w, box.h), 1 << FINEST_SHIFT);
    int32_t shift = 32 - __builtin_clz((uint32_t)side - 1);
    GnLine *kind = line_of(actor, GN_LINE_KIN);
    kind->grids |= 1u << shift;
    entry->link = bucket_of(roster_of(actor), kind, shift, box.x >> shift, box.y >> shift);
    entry->next_in_bucket = *entry->link;
    if (entry->next_in_bucket) entry->next_in_bucket->entry.link = &entry->next_in_bucket;
    *entry->link = actor;
}

GnActor *gn_roster_find(GnActor *caller, uint32_t kind, int32_t after)
{
    GnRoster *roster = roster_of(caller);
    const GnActorRecord *record = gn_find(roster->scene->actors, kind);
    if (kind != 0 && !record) return NULL;
    GnLineKind way = kind != 0 ? GN_LINE_KIN : GN_LINE_ALL;
    GnLine *line =
        kind != 0 ? &roster->kinds[record - gn_items(roster->scene->actors)] : &roster->all;
    if (after == GN_SCENE_HANDLE) return NULL; /* The scene's script stands in no line. */
    if (after <= 0 || !line->oldest) return line->oldest;
    const GnActor *start = gn_scene_actor(caller->scene, after);
    if (start && line_of(start, way) == line) return start->entry.younger[way];

    /* Loops and turns both go by age, so the place is seldom far from the last one asked for. */
    GnActor *it = line->bookmark ? line->bookmark : line->oldest;
    while (it->entry.older[way] && is_later(it, start, after)) it = it->entry.older[way];
    for (; it && !is_later(it, start, after); it = it->entry.younger[way]) line->bookmark = it;
    return it;
}

GnActor *gn_roster_touching(GnActor *caller, uint32_t kind, int32_t after)
{
    Search search = {caller, gn_actor_box(caller), kind != 0 ? GN_LINE_KIN : GN_LINE_ALL,
                     gn_roster_find(caller, kind, after), NULL};
    if (!search.next || gn_rect_empty(search.box)) return NULL;
    const GnRoster *roster = roster_of(caller);
    const GnLine *first = kind != 0 ? line_of(search.next, GN_LINE_KIN) : roster->kinds;
    const GnLine *end = first + (kind != 0 ? 1 : gn_count(roster->scene->actors));
    for (const GnLine *line = first; line < end; line++) {
        for (uint32_t grids = line->grids; grids != 0; grids &= grids - 1) {
            if (!search_grid(&search, line, __builtin_ctz(grids))) return search.next;
        }
    }
    return search.best;
}

GnActor *gn_roster_named(const GnRoster *roster, uint32_t name)
{
    GnActor *actor = roster->named.oldest;
    while (actor && actor->name != name) actor = actor->entry.younger[GN_LINE_NAMED];
    return actor;
}
