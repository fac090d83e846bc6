/* The pak reader, and the stage on whatever it accepts. An input that starts as a pak has its size
 * and checksum put right, which reaches the decompressor. Any other is taken as a block of records,
 * which is where a change is likeliest to survive. */
#include <string.h>

#include "capture/host/route.h"
#include "gnista/assets.h"
#include "stage/stage.h"
#include "support/heap.h"
#include "tests/fuzz/fuzz.h"

#define MEMORY_LIMIT (4 << 20)
#define SCREEN_LIMIT (128 * 128)

typedef GN_LIST(void *) Blocks;

/* Each arena is a block of its own, so that a sanitiser sees its edges. */
static GnArena take(void *user, size_t size)
{
    Blocks *blocks = user;
    if (size > MEMORY_LIMIT) return (GnArena){0};
    gn_list_push(blocks, gn_heap_alloc(size, 1));
    return gn_arena_over(blocks->items[blocks->count - 1], size);
}

static int64_t ignore(void *user, const GnCallArgs *call)
{
    (void)user, (void)call;
    return 0;
}

static void find_assets(const GnGameRecord *game)
{
    const GnExtrasRecord *extras = gn_game_extras(game);
    for (uint32_t i = 0; i < gn_count(extras->named_sheets); i++)
        gn_atlas_animate(gn_game_sheet(game, gn_items(extras->named_sheets)[i].key), 0, 150);
    for (uint32_t i = 0; i < gn_count(extras->named_fonts); i++) {
        const GnFontRecord *font = gn_game_font(game, gn_items(extras->named_fonts)[i].key);
        if (font) gn_font_glyph(font, 'A');
    }
    for (uint32_t i = 0; i < gn_count(extras->named_maps); i++) {
        const GnMapRecord *map = gn_game_map(game, gn_items(extras->named_maps)[i].key);
        if (map) gn_map_size(map);
    }
}

static void play(const GnGameRecord *game, Blocks *blocks)
{
    if (!game || game->width * game->height > SCREEN_LIMIT) return;
    find_assets(game);
    GnError err;
    GnStage *stage =
        gn_stage_make(game, (GnStageDesc){take, blocks, .instruction_limit = 2000}, &err);
    uint32_t window[40 * 30];
    GnInput input = {0};
    gn_syscall_route(ignore, NULL);
    for (int frame = 0; stage && frame < 3; frame++) {
        memset(input.keys, frame == 0 ? 0xFF : 0, sizeof input.keys);
        gn_stage_place(stage, 40, 30);
        if (!gn_stage_update(stage, &input, frame)) break;
        gn_stage_draw(stage, window);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Blocks blocks = {0};
    GnError err;
    GnPakHeader *header = memcpy(gn_heap_alloc(size, 1), data, size);
    GnBytes copy = {(const uint8_t *)header, size};
    if (size >= sizeof *header && memcmp(data, GN_PAK_MAGIC, sizeof header->magic) == 0) {
        header->packed_size = (uint32_t)(size - sizeof *header);
        header->checksum = gn_pak_checksum(copy);
        GnArena arena = take(&blocks, gn_align_up(header->block_size, GN_ARENA_ALIGNMENT));
        play(gn_pak_open(&arena, "fuzz.pak", copy, &err), &blocks);
    } else {
        play(gn_records_check(copy, &err), &blocks);
    }
    for (size_t i = 0; i < blocks.count; i++) free(blocks.items[i]);
    free(blocks.items);
    free(header);
    return 0;
}
