/* "animations": named cycles of sprites, for a sheet whose file has no tags. They belong to the
 * sheet, as tags do, so every scene and actor that uses the sheet can play them. */
#include <string.h>

#include "tools/pack/packer.h"

#define STEP_LIMIT 4096
#define STEP_MS_LIMIT 65535

static bool read_steps(GnPacker *packer, GnJsonNode node, int32_t sprite_count,
                       GnPackAnimation *animation)
{
    GnJsonNode sprites = gn_json_member(node, "sprites"), ms = gn_json_member(node, "ms");
    if (!gn_json_require(sprites, packer->err)) return false;
    size_t count = animation->step_count = json_array_size(sprites.value);
    if (count < 1 || count > STEP_LIMIT)
        return gn_json_fail(sprites, packer->err, "\"sprites\" takes a list of 1 to %d numbers",
                            STEP_LIMIT);
    bool has_ms_for_each = json_is_array(ms.value);
    if (has_ms_for_each && json_array_size(ms.value) != count)
        return gn_json_fail(ms, packer->err,
                            "\"ms\" takes one number, or one for each of the %zu sprites", count);
    animation->steps = gn_pack_own(packer, gn_heap_alloc(count, sizeof *animation->steps));
    uint32_t end_ms = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t sprite = 0, duration_ms = GN_SHEET_DEFAULT_DURATION_MS;
        if (!gn_json_integer(gn_json_item(sprites, i), 0, sprite_count - 1, &sprite, packer->err) ||
            !gn_json_integer(has_ms_for_each ? gn_json_item(ms, i) : ms, 1, STEP_MS_LIMIT,
                             &duration_ms, packer->err))
            return false;
        end_ms += (uint32_t)duration_ms;
        animation->steps[i] = (GnStepRecord){(uint32_t)sprite, end_ms};
    }
    return true;
}

static bool read_animation(GnPacker *packer, GnJsonNode node, const GnLookRecord *look)
{
    static const char *const valid[] = {"sprites", "ms", "repeat", NULL};
    GnPackSheet *source = &packer->sheets.items[look->sheet];
    GnPackAnimation animation = {.node = node};
    if (!gn_json_object(node, valid, packer->err) ||
        !read_steps(packer, node, gn_pack_sprite_count(packer, look), &animation) ||
        !gn_json_integer(gn_json_member(node, "repeat"), 0, UINT16_MAX, &animation.repeat,
                         packer->err) ||
        !gn_pack_name(packer, GN_NAME_TAG, node.file->path, node.key, &animation.key))
        return false;

    for (size_t i = 0; i < source->sheet.tags.count; i++) {
        const char *tag = source->sheet.tags.items[i].name;
        if (tag && strcmp(tag, node.key) == 0)
            return gn_json_key_fail(node, packer->err, "%s has a tag '%s' already; rename one",
                                    source->path, node.key);
    }
    for (size_t i = 0; i < source->animations.count; i++) {
        const GnPackAnimation *known = &source->animations.items[i];
        if (known->key != animation.key) continue;
        return json_equal(known->node.value, node.value) ||
               gn_json_key_fail(node, packer->err,
                                "%s gives the same sheet another animation '%s'; rename one",
                                known->node.file->path, node.key);
    }
    gn_list_push(&source->animations, animation);
    return true;
}

bool gn_pack_read_animations(GnPacker *packer, GnJsonNode node, const GnLookRecord *look)
{
    if (!node.value) return true;
    if (look->sheet == GN_NO_RECORD)
        return gn_json_key_fail(node, packer->err, "\"animations\" need a \"spritesheet\"");
    if (!gn_json_object(node, NULL, packer->err)) return false;
    for (void *it = json_object_iter(node.value); it; it = json_object_iter_next(node.value, it)) {
        if (!read_animation(packer, gn_json_member(node, json_object_iter_key(it)), look))
            return false;
    }
    return true;
}

void gn_pack_write_animation(GnPacker *packer, const GnPackAnimation *animation,
                             GnAnimationRecord *record)
{
    GnStepRecord last = animation->steps[animation->step_count - 1];
    record->key = animation->key;
    record->final = last.number;
    record->length_ms = (int64_t)last.end_ms * animation->repeat;
    gn_pack_copy(packer, record->steps, animation->steps, animation->step_count);
}
