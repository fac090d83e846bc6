/* game.json: the edition, the screen, the pace, the palette and the buttons. */
#include <string.h>
#include <strings.h>

#include "gnista/keys.h"
#include "support/nearest.h"
#include "support/path.h"
#include "tools/pack/packer.h"

/* PICO-8's sixteen colours, so that its numbers mean the same here. */
static const uint32_t default_palette[] = {
    0x000000, 0x1D2B53, 0x7E2553, 0x008751, 0xAB5236, 0x5F574F, 0xC2C3C7, 0xFFF1E8,
    0xFF004D, 0xFFA300, 0xFFEC27, 0x00E436, 0x29ADFF, 0x83769C, 0xFF77A8, 0xFFCCAA};

static const struct {
    const char *name;
    uint8_t count, codes[3];
} default_buttons[] = {{"left", 2, {GN_KEY_LEFT, GN_KEY_A}},
                       {"right", 2, {GN_KEY_RIGHT, GN_KEY_D}},
                       {"up", 2, {GN_KEY_UP, GN_KEY_W}},
                       {"down", 2, {GN_KEY_DOWN, GN_KEY_S}},
                       {"ok", 3, {GN_KEY_Z, GN_KEY_SPACE, GN_KEY_ENTER}},
                       {"cancel", 2, {GN_KEY_X, GN_KEY_BACKSPACE}},
                       {"pause", 2, {GN_KEY_ESC, GN_KEY_P}}};

#define KEY_ENTRY(constant, name, code) {name, code},
static const struct {
    const char *name;
    uint8_t code;
} keys[] = {GN_KEYS(KEY_ENTRY)};

static bool read_palette(GnPacker *packer, GnJsonNode node)
{
    if (!node.value) {
        gn_pack_copy(packer, packer->game->palette, default_palette, GN_COUNT(default_palette));
        return true;
    }
    size_t count = json_array_size(node.value);
    if (count < 1 || count > GN_PALETTE_LIMIT)
        return gn_json_fail(node, packer->err, "\"palette\" takes a list of 1 to %d colours",
                            GN_PALETTE_LIMIT);
    uint32_t *colors = gn_pack_items(packer, packer->game->palette, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        GnJsonNode item = gn_json_item(node, i);
        const char *text = json_is_string(item.value) ? json_string_value(item.value) : "";
        text += *text == '#';
        if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
            return gn_json_fail(item, packer->err, "a colour is written as \"#ffa300\"");
        colors[i] = (uint32_t)strtoul(text, NULL, 16);
    }
    return true;
}

static bool read_key(GnJsonNode node, uint8_t *code, GnError *err)
{
    GnNearest nearest = {.word = ""};
    if (!gn_json_string(node, &nearest.word, err)) return false;
    for (size_t i = 0; i < GN_COUNT(keys); i++) {
        *code = keys[i].code;
        if (strcasecmp(keys[i].name, nearest.word) == 0) return true;
        gn_nearest_offer(&nearest, keys[i].name);
    }
    if (!gn_nearest_is_close(&nearest))
        return gn_json_fail(node, err, "there is no key '%s'; keys are named as in a scenario",
                            nearest.word);
    return gn_json_fail(node, err, "there is no key '%s'; the nearest is '%s'", nearest.word,
                        nearest.best);
}

static bool read_button(GnPacker *packer, GnJsonNode node, GnButtonRecord *button)
{
    if (!gn_json_array(node, packer->err)) return false;
    size_t count = json_array_size(node.value);
    uint8_t *codes = gn_pack_items(packer, button->codes, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        if (!read_key(gn_json_item(node, i), &codes[i], packer->err)) return false;
    }
    return gn_pack_name(packer, GN_NAME_BUTTON, node.file->path, node.key, &button->key);
}

static bool read_buttons(GnPacker *packer, GnJsonNode node)
{
    if (!gn_json_object(node, NULL, packer->err)) return false;
    size_t count = json_object_size(node.value);
    for (size_t i = 0; i < GN_COUNT(default_buttons); i++)
        count += !json_object_get(node.value, default_buttons[i].name);
    if (count > GN_BUTTON_LIMIT)
        return gn_json_fail(node, packer->err,
                            "a game can have %d buttons, of which %zu are built in",
                            GN_BUTTON_LIMIT, GN_COUNT(default_buttons));

    GnButtonRecord *button = gn_pack_items(packer, packer->game->buttons, GnButtonRecord, count);
    for (size_t i = 0; i < GN_COUNT(default_buttons); i++) {
        const char *name = default_buttons[i].name;
        if (json_object_get(node.value, name)) continue;
        gn_pack_copy(packer, button->codes, default_buttons[i].codes, default_buttons[i].count);
        gn_pack_name(packer, GN_NAME_BUTTON, node.file->path, name, &button++->key);
    }
    for (void *it = json_object_iter(node.value); it; it = json_object_iter_next(node.value, it)) {
        if (!read_button(packer, gn_json_member(node, json_object_iter_key(it)), button++))
            return false;
    }
    return true;
}

/* The first edition, and a rate that is a whole number of ticks, need no extras. */
static bool read_edition(GnPacker *packer, GnJsonNode node)
{
    int32_t edition = 1;
    if (!gn_json_integer(node, 1, GN_LATEST_EDITION, &edition, packer->err)) return false;
    packer->extras->edition = edition > 1 ? edition : 0;
    return true;
}

static bool read_pace(GnPacker *packer, GnJsonNode root)
{
    GnJsonNode ticks = gn_json_member(root, "frame-ticks"), rate = gn_json_member(root, "fps");
    if (ticks.value && rate.value)
        return gn_json_key_fail(rate, packer->err, "give \"fps\" or \"frame-ticks\", not both");
    int32_t *step_ticks = &packer->game->step_ticks, fps = 0;
    *step_ticks = 3;
    if (!gn_json_integer(ticks, 1, GN_GAME_STEP_LIMIT, step_ticks, packer->err) ||
        !gn_json_integer(rate, 1, GN_GAME_FPS_LIMIT, &fps, packer->err))
        return false;
    if (fps > 0) *step_ticks = (100 + fps / 2) / fps;
    if (fps * *step_ticks != 100) packer->extras->fps = fps;
    return true;
}

static bool read_title(GnPacker *packer, GnJsonNode node)
{
    const char *title = NULL;
    if (!node.value) return true;
    if (!gn_json_string(node, &title, packer->err)) return false;
    size_t length = 0;
    while ((uint8_t)title[length] >= ' ') length++;
    if (title[length] != '\0' || length == 0 || length > GN_TITLE_LIMIT)
        return gn_json_fail(node, packer->err, "\"title\" takes one line of 1 to %d bytes",
                            GN_TITLE_LIMIT);
    gn_pack_copy(packer, packer->extras->title, title, length + 1);
    return true;
}

static bool read_saved(GnPacker *packer, GnJsonNode node)
{
    if (node.value && !gn_json_array(node, packer->err)) return false;
    size_t count = json_array_size(node.value);
    if (count == 0) return true;
    if (count > GN_SAVED_LIMIT)
        return gn_json_fail(node, packer->err, "\"saved\" takes at most %d names", GN_SAVED_LIMIT);
    uint32_t *saved = gn_pack_items(packer, packer->extras->saved, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        GnJsonNode item = gn_json_item(node, i);
        const char *name = "";
        if (!gn_json_string(item, &name, packer->err)) return false;
        saved[i] = gn_name_key(name);
        for (size_t k = 0; k < i; k++) {
            if (saved[k] == saved[i])
                return gn_json_fail(item, packer->err, "'%s' is already saved, as '%s'", name,
                                    json_string_value(json_array_get(node.value, k)));
        }
    }
    return true;
}

static const char *json_path(GnPacker *packer, const char *name)
{
    char *path = gn_pack_own(packer, gn_path_join(packer->folder, name));
    gn_path_match_suffix(path, strlen(".json"));
    return path;
}

/* Reads game.json, or else assets.json, which leaves all that this file reads at its default. */
static bool read_root(GnPacker *packer, GnJsonNode *root)
{
    static const char *const game_keys[] = {
        "scene",       "size",    "frame-ticks", "seed",  "palette", "buttons", "language",
        "scene-depth", "edition", "fps",         "saved", "title",   NULL};
    static const char *const asset_keys[] = {"sheets", "fonts", "maps", "language", NULL};
    const char *game = json_path(packer, "game.json");
    const char *assets = json_path(packer, "assets.json");
    if (!gn_path_is_folder(packer->folder))
        return gn_fail(packer->err, "%s: there is no such folder", packer->folder);
    if (gn_path_exists(game)) return gn_pack_read_object(packer, game, game_keys, root);
    if (!gn_path_exists(assets))
        return gn_fail(packer->err,
                       "%s: a game's folder has a game.json, such as {\"scene\": \"title\"}; a C "
                       "game's art has an assets.json",
                       packer->folder);
    packer->is_for_c = true;
    return gn_pack_read_object(packer, assets, asset_keys, root);
}

bool gn_pack_settings(GnPacker *packer, GnJsonNode *settings)
{
    if (!read_root(packer, settings)) return false;
    GnError *err = packer->err;
    GnGameRecord *game = packer->game;
    GnJsonNode root = *settings;
    int32_t seed = 1, scene_depth = 4;
    game->width = game->height = 128;
    bool read = gn_pack_read_size(packer, gn_json_member(root, "size"), GN_GAME_SIDE_LIMIT,
                                  &game->width, &game->height) &&
                read_edition(packer, gn_json_member(root, "edition")) && read_pace(packer, root) &&
                gn_json_integer(gn_json_member(root, "scene-depth"), 1, GN_SCENE_DEPTH_LIMIT,
                                &scene_depth, err) &&
                gn_json_integer(gn_json_member(root, "seed"), INT32_MIN, INT32_MAX, &seed, err);
    game->scene_depth = (int16_t)scene_depth;
    game->seed = (uint32_t)seed;
    return read && read_title(packer, gn_json_member(root, "title")) &&
           read_saved(packer, gn_json_member(root, "saved")) &&
           read_palette(packer, gn_json_member(root, "palette")) &&
           read_buttons(packer, gn_json_member(root, "buttons"));
}
