/* The trial takes the blocks that stage/play.c takes, in the same order. */
#include "tools/pack/trial.h"

#include "gnista/pak.h"
#include "render/view/window.h"
#include "stage/stage.h"
#include "support/heap.h"

/* What the player adds to the size of its pak, to have room to read it. */
#define FILE_SLACK 256

typedef struct TrialHeap {
    size_t room;
    GN_LIST(void *) blocks;
} TrialHeap;

/* Counts a block as gn_system_arena takes it. */
static bool spend(TrialHeap *heap, size_t size)
{
    size = gn_align_up(size, GN_ARENA_ALIGNMENT) + sizeof(uint64_t);
    if (size > heap->room) return false;
    heap->room -= size;
    return true;
}

static GnArena take(void *user, size_t size)
{
    TrialHeap *heap = user;
    if (!spend(heap, size)) return (GnArena){0};
    size += GN_ARENA_ALIGNMENT;
    void *block = gn_heap_alloc(size, 1);
    gn_list_push(&heap->blocks, block);
    return gn_arena_over(block, size);
}

static bool start(TrialHeap *heap, GnBytes pak, GnRelease release, GnError *err)
{
    GnSize screen = gn_release_facts(release)->screen;
    size_t window = gn_view_bytes_for((size_t)screen.width * (size_t)screen.height);
    size_t file = pak.size + FILE_SLACK, unpacked;
    if (!gn_pak_measure(GN_STAGE_PAK_NAME, pak, &unpacked, err)) return false;
    GnArena arena =
        spend(heap, file > window ? file : window) ? take(heap, unpacked) : (GnArena){0};
    if (arena.capacity == 0)
        return gn_fail(err,
                       "its assets take %zu bytes unpacked; use smaller pictures, maps or sounds",
                       unpacked);
    const GnGameRecord *game = gn_pak_open(&arena, GN_STAGE_PAK_NAME, pak, err);
    if (!game) return false;
    if (release != GN_RELEASE_0_2 && gn_count(gn_game_extras(game)->sounds) > 0)
        spend(heap, gn_mixer_bytes());
    return gn_stage_make(game, (GnStageDesc){.take = take, .user = heap}, err) != NULL;
}

bool gn_pack_try_start(GnBytes pak, GnRelease release, GnError *err)
{
    const GnReleaseFacts *facts = gn_release_facts(release);
    TrialHeap heap = {.room = facts->heap_bytes};
    GnError why;
    bool starts = start(&heap, pak, release, &why);
    for (size_t i = 0; i < heap.blocks.count; i++) free(heap.blocks.items[i]);
    free(heap.blocks.items);
    return starts || gn_fail(err, "the game will not start in the %zu MiB of moonshot %s: %s",
                             facts->heap_bytes >> 20, facts->name, why.message);
}
