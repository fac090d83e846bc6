/* Paks: a frozen one still plays, and a damaged one is refused. */
#include "gnista/keys.h"
#include "gnista/pak.h"
#include "support/file.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"
#include "tools/pack/pack.h"

/* tests/fixtures/garden, as version 1 packed it. The fuzz seed beside it is the same game unpacked,
 * with a few glyphs of Num Kadoma's free Misaki font. */
#define FROZEN "tests/compat/pak/garden-1.pak"
#define WALK "frames 30\nat frame 1 key right down\nat frame 20 key esc tap\nat frame 25 key z tap"

static uint8_t memory[1 << 16];

static GnBuffer read_frozen(void)
{
    GnBuffer file = {0};
    assert_true(gn_file_read(FROZEN, SIZE_MAX, &file, NULL));
    return file;
}

static const char *refusal(GnBytes file)
{
    static GnError err;
    GnArena arena = gn_arena_over(memory, sizeof memory);
    assert_null(gn_pak_open(&arena, "a.pak", file, &err));
    assert_int_equal(arena.used, 0);
    return err.message;
}

TEST(a_frozen_pak_plays_as_its_folder_does)
{
    scripted_start("");
    scripted_copy(".", SCRIPTED_GARDEN);
    uint64_t expected[30];
    const GnFrame *frames = scripted_play(WALK)->frames.items;
    for (size_t i = 0; i < GN_COUNT(expected); i++) expected[i] = frames[i].hash;
    GnBuffer file = read_frozen();
    Rig *rig = scripted_play_pak(gn_buffer_bytes(&file), WALK);
    assert_string_equal(gn_buffer_text(&rig->log), "");
    for (size_t i = 0; i < GN_COUNT(expected); i++)
        assert_int_equal(rig->frames.items[i].hash, expected[i]);
    gn_buffer_free(&file);
}

/* Packed with "edition": 2 and "fps": 60 from a script that logs f"{time():.3}" in each frame. */
TEST(a_frozen_pak_of_version_2_keeps_its_extras)
{
    GnBuffer file = {0};
    assert_true(gn_file_read("tests/compat/pak/clock-2.pak", SIZE_MAX, &file, NULL));
    GnArena arena = gn_arena_over(memory, sizeof memory);
    const GnGameRecord *game = gn_pak_open(&arena, "a.pak", gn_buffer_bytes(&file), NULL);
    assert_non_null(game);
    assert_int_equal(gn_game_extras(game)->edition, 2);
    Rig *rig = scripted_play_pak(gn_buffer_bytes(&file), "frames 3");
    assert_string_equal(gn_buffer_text(&rig->log), "0.000\n0.017\n0.033\n");
    gn_buffer_free(&file);
}

TEST(any_changed_byte_and_any_cut_is_refused)
{
    GnBuffer file = read_frozen();
    for (size_t i = 0; i < file.size; i++) {
        ((uint8_t *)file.data)[i] ^= 0x10;
        const char *cause = i < 8        ? "not a pak"
                            : i < 12     ? "pack it again"
                            : i / 4 == 4 ? "it should have"
                                         : "checksum";
        assert_contains(refusal(gn_buffer_bytes(&file)), cause);
        ((uint8_t *)file.data)[i] ^= 0x10;
        assert_contains(refusal((GnBytes){(uint8_t *)file.data, i}), "a.pak: ");
    }
    gn_buffer_free(&file);
}

TEST(the_player_says_why_it_cannot_start)
{
    Rig *rig = scripted_play_pak((GnBytes){0}, "frames 1");
    assert_string_equal(rig->log.data, "game.pak: no such file\n");
    assert_int_equal(rig->machine.end, GN_END_BAD_EXIT);
    scripted_start("");
    scripted_write("scenes/main.json", "{\"draw-memory\": 16384}");
    assert_contains(scripted_play("frames 1")->log.data, "the heap has no room");
}

/* Each spoils one field of sound records, and names their kind. */
static const char *spoil(GnGameRecord *game, int which)
{
    GnMapRecord *map = (GnMapRecord *)gn_items(game->maps);
    GnSceneRecord *scene = (GnSceneRecord *)gn_items(game->scenes);
    GnSheetRecord *sheet = (GnSheetRecord *)gn_items(game->sheets);
    GnStringRecord *string = (GnStringRecord *)gn_items(gn_items(game->languages)->strings);
    GnSliceRecord *slice = (GnSliceRecord *)gn_items(sheet->slices);
    const GnTileRecord *water = &gn_items(map->tiles)[3];
    GnStepRecord *ripple = (GnStepRecord *)gn_items(water->animation.steps);
    switch (which) {
    case 0: return game->width = 0, "game";
    case 1: return game->palette.span.offset = -64, "game";
    case 2: return game->palette.span.offset++, "game";
    case 3: return game->scripts.span.offset = INT32_MAX - 7, "script";
    case 4: return string->text.span.count--, "language";
    case 5: return sheet->picture.height++, "sprite sheet";
    case 6:
        return *(uint32_t *)gn_items(gn_items(map->layers)->cells) = gn_count(map->tiles), "map";
    case 7: return map->height++, "map";
    case 8: return scene->look.sheet = (int32_t)gn_count(game->sheets), "scene";
    case 9: return scene->look.sprite_width = 0, "scene";
    case 10: /* A span over bytes that belong to others. */
        ((GnScriptRecord *)gn_items(game->scripts))->bytecode.span =
            (GnRecordSpan){(int32_t)((char *)game - (const char *)gn_items(game->scripts)),
                           (uint32_t)game->scripts.span.offset};
        return "script";
    case 11: return ripple[1].number = gn_count(map->tiles), "map";
    case 12: return slice->centre.w = slice->bounds.w - slice->centre.x + 1, "sprite sheet";
    case 13: return slice->centre.h = slice->bounds.h - slice->centre.y + 1, "sprite sheet";
    case 14: return *(uint8_t *)gn_items(gn_items(game->buttons)->codes) = GN_KEY_LIMIT, "game";
    default: return NULL;
    }
}

TEST(unsound_records_are_refused_behind_a_good_checksum)
{
    GnBuffer file = read_frozen();
    for (int which = 0;; which++) {
        GnArena arena = gn_arena_over(memory, sizeof memory);
        GnGameRecord *game = (GnGameRecord *)gn_pak_open(&arena, "", gn_buffer_bytes(&file), NULL);
        require(game);
        const char *kind = spoil(game, which);
        if (!kind) break;
        GnBuffer spoilt = {0};
        gn_pack_block((GnBytes){(uint8_t *)game, arena.used}, 1, &spoilt);
        assert_contains(refusal(gn_buffer_bytes(&spoilt)), kind);
        gn_buffer_free(&spoilt);
    }
    gn_buffer_free(&file);
}
