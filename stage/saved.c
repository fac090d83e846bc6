/* The numbers that "saved" names are the first of the stage's data, so they are the save's contents
 * as they stand: pairs of a key and a value. A game may add or drop names from one version to the
 * next, since values are found by their keys. */
#include "gnista/save.h"
#include "stage/scene.h"

#define SAVE_VERSION 1

typedef struct Room {
    _Alignas(GN_ARENA_ALIGNMENT)
        uint8_t bytes[GN_SAVE_HEADER_BYTES + GN_SAVED_LIMIT * sizeof(GnDatum) + GN_ARENA_ALIGNMENT];
} Room;

_Static_assert(GN_SAVED_LIMIT <= GN_STAGE_DATA_LIMIT, "each saved number is one of the data");

void gn_stage_load_saved(GnStage *stage)
{
    const GnExtrasRecord *extras = gn_game_extras(stage->game);
    stage->data_count = stage->saved_count = (int32_t)gn_count(extras->saved);
    if (stage->saved_count == 0) return;
    Room room;
    GnArena arena = gn_arena_over(&room, sizeof room);
    GnSave save;
    gn_save_read(&arena, GN_STAGE_SAVE_NAME, &save);
    const GnDatum *found = (const GnDatum *)save.data.data;
    size_t found_count = save.version == SAVE_VERSION ? save.data.size / sizeof *found : 0;
    for (int32_t i = 0; i < stage->saved_count; i++) {
        GnDatum *datum = &stage->data[i];
        datum->key = gn_items(extras->saved)[i];
        for (size_t k = 0; k < found_count; k++) {
            if (found[k].key == datum->key) *datum = found[k];
        }
    }
}

void gn_stage_store_saved(GnStage *stage)
{
    if (!stage->has_unsaved) return;
    stage->has_unsaved = false;
    Room room;
    GnArena arena = gn_arena_over(&room, sizeof room);
    GnBytes data = {(const uint8_t *)stage->data, (size_t)stage->saved_count * sizeof(GnDatum)};
    /* A release that cannot write logs each attempt, so there is no second one. */
    if (!gn_save_write(&arena, GN_STAGE_SAVE_NAME, (GnSave){SAVE_VERSION, data}))
        stage->saved_count = 0;
}
