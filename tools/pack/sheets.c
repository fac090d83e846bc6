/* Sprite sheets: their frames as one picture, their tags as timed cycles, and their slices. */
#include <string.h>

#include "tools/import/tags.h"
#include "tools/pack/packer.h"

static const GnAssetKind sheet_files = {
    "sprite sheet", "sprites", {".aseprite", ".ase", ".png", ".spr"}};

/* A ping-pong's cycle goes there and back, and shows neither end twice in a row. */
static bool write_animation(GnPacker *packer, const GnSheet *sheet, const GnSheetTag *tag,
                            int64_t *work, GnAnimationRecord *animation)
{
    bool bounces = gn_tag_bounces(tag), backward = gn_tag_starts_backward(tag);
    GnTagFrames frames = {0};
    bool ok = gn_tag_add_pass(sheet, tag, backward, work, &frames);
    int64_t length = (int64_t)frames.count;
    if (ok && bounces) {
        frames.count--;
        ok = gn_tag_add_pass(sheet, tag, !backward, work, &frames);
    }
    gn_pack_own(packer, frames.items);
    if (!ok) return false;
    GN_ASSERT(length > 0);
    int64_t count = bounces && length > 1 ? 2 * length - 2 : length;
    GnStepRecord *steps = gn_pack_items(packer, animation->steps, GnStepRecord, count);
    int64_t end_ms = 0;
    for (int64_t i = 0; i < count; i++) {
        int32_t frame = frames.items[i];
        end_ms += gn_max(sheet->frames.items[frame].duration_ms, 1);
        steps[i] = (GnStepRecord){(uint32_t)frame, (uint32_t)gn_clamp64(end_ms, 1, UINT32_MAX)};
    }
    if (tag->repeat == 0) return true;
    int64_t last = bounces ? (length - 1) * tag->repeat : length * tag->repeat - 1;
    animation->final = steps[last % count].number;
    animation->length_ms = last / count * end_ms + steps[last % count].end_ms;
    return true;
}

/* The tag @"" is all of the frames. */
static bool write_animations(GnPacker *packer, const GnPackSheet *source, GnSheetRecord *record)
{
    const GnSheet *sheet = &source->sheet;
    GnAnimationRecord *animations = gn_pack_items(packer, record->animations, GnAnimationRecord,
                                                  source->animations.count + sheet->tags.count + 1);
    for (size_t i = 0; i < source->animations.count; i++)
        gn_pack_write_animation(packer, &source->animations.items[i], animations++);
    GnSheetTag whole = {.last = (int32_t)sheet->frames.count - 1};
    int64_t work = 0;
    for (size_t i = 0; i <= sheet->tags.count && packer->size <= GN_PAK_SIZE_LIMIT; i++) {
        const GnSheetTag *tag = i < sheet->tags.count ? &sheet->tags.items[i] : &whole;
        if (!write_animation(packer, sheet, tag, &work, &animations[i]))
            return gn_fail(
                packer->err,
                "%s: its tags, with the repeats inside them, pass the limit of %lld steps",
                source->path, (long long)GN_TAG_WORK_LIMIT);
        if (!gn_pack_name(packer, GN_NAME_TAG, source->path, tag->name ? tag->name : "",
                          &animations[i].key))
            return false;
    }
    return true;
}

static bool write_slice(GnPacker *packer, const GnPackSheet *source, const GnSheetSlice *slice,
                        GnSliceRecord *record)
{
    const GnSheet *sheet = &source->sheet;
    const GnSheetSliceKey *key = &slice->keys.items[0];
    if (slice->keys.count > 1)
        gn_pack_warn(packer,
                     "%s: the slice '%s' changes between frames; only its first shape is used",
                     source->path, slice->name);
    GnRect bounds = gn_rect_intersect(key->bounds, (GnRect){0, 0, sheet->width, sheet->height});
    GnRect whole = {0, 0, bounds.w, bounds.h}, centre = key->centre;
    int64_t cut_x = (int64_t)bounds.x - key->bounds.x, cut_y = (int64_t)bounds.y - key->bounds.y;
    record->centre = !slice->has_centre
                         ? whole
                         : gn_rect_clip(whole, centre.x - cut_x, centre.y - cut_y,
                                        centre.x - cut_x + centre.w, centre.y - cut_y + centre.h);
    record->pivot_x = gn_clamp(key->pivot_x - cut_x, INT32_MIN, INT32_MAX);
    record->pivot_y = gn_clamp(key->pivot_y - cut_y, INT32_MIN, INT32_MAX);
    record->bounds = bounds;
    record->bounds.y += gn_clamp(key->frame, 0, (int32_t)sheet->frames.count - 1) * sheet->height;
    return gn_pack_name(packer, GN_NAME_SLICE, source->path, slice->name, &record->key);
}

static bool write_sheet(GnPacker *packer, const GnPackSheet *source, GnSheetRecord *record)
{
    const GnSheet *sheet = &source->sheet;
    size_t area = (size_t)sheet->width * (size_t)sheet->height;
    record->picture.width = sheet->width;
    record->picture.height = sheet->height * (int32_t)sheet->frames.count;
    uint32_t *pixels =
        gn_pack_items(packer, record->picture.pixels, uint32_t, area * sheet->frames.count);
    for (size_t i = 0; i < sheet->frames.count; i++)
        memcpy(pixels + i * area, sheet->frames.items[i].image.pixels, area * sizeof *pixels);

    GnSliceRecord *slices =
        gn_pack_items(packer, record->slices, GnSliceRecord, sheet->slices.count);
    for (size_t i = 0; i < sheet->slices.count; i++) {
        if (!write_slice(packer, source, &sheet->slices.items[i], &slices[i])) return false;
    }
    return write_animations(packer, source, record);
}

static bool use_sheet(GnPacker *packer, GnJsonNode node, GnRecordIndex *index)
{
    GnPackSheet source = {0};
    if (!gn_pack_find(packer, node, &sheet_files, &source.path)) return false;
    if (!source.path) return true;
    for (*index = 0; (size_t)*index < packer->sheets.count; ++*index) {
        if (strcmp(packer->sheets.items[*index].path, source.path) == 0) return true;
    }
    if (!gn_sheet_read(source.path, &source.sheet, packer->err)) return false;
    gn_list_push(&packer->sheets, source);
    for (size_t i = 0; i < source.sheet.warnings.count; i++)
        gn_pack_warn(packer, "%s", source.sheet.warnings.items[i]);
    for (size_t i = 0; i < source.sheet.cautions.count; i++)
        gn_pack_caution(packer, "%s", source.sheet.cautions.items[i]);
    return true;
}

static bool read_sprite_size(GnPacker *packer, GnJsonNode owner, GnLookRecord *look)
{
    GnJsonNode node = gn_json_member(owner, "sprite-size");
    if (look->sheet == GN_NO_RECORD)
        return !node.value ||
               gn_json_key_fail(node, packer->err, "there is no \"spritesheet\" to cut");
    const GnSheet *sheet = &packer->sheets.items[look->sheet].sheet;
    if (json_object_get(owner.value, "spritesheet")) {
        int32_t side = sheet->frames.count > 1 ? INT32_MAX : GN_DEFAULT_SPRITE_SIDE;
        look->sprite_width = gn_min(side, sheet->width);
        look->sprite_height = gn_min(side, sheet->height);
    }
    if (!gn_pack_read_size(packer, node, GN_IMAGE_SIDE_LIMIT, &look->sprite_width,
                           &look->sprite_height))
        return false;
    return (look->sprite_width <= sheet->width && look->sprite_height <= sheet->height) ||
           gn_json_fail(node, packer->err, "a sprite cannot be larger than its %dx%d sheet",
                        sheet->width, sheet->height);
}

bool gn_pack_read_sprites(GnPacker *packer, GnJsonNode owner, GnLookRecord *look)
{
    return use_sheet(packer, gn_json_member(owner, "spritesheet"), &look->sheet) &&
           read_sprite_size(packer, owner, look) &&
           gn_pack_read_animations(packer, gn_json_member(owner, "animations"), look);
}

int32_t gn_pack_sprite_count(const GnPacker *packer, const GnLookRecord *look)
{
    const GnSheet *sheet = &packer->sheets.items[look->sheet].sheet;
    int32_t rows = sheet->height * (int32_t)sheet->frames.count / look->sprite_height;
    return sheet->width / look->sprite_width * rows;
}

bool gn_pack_sheets(GnPacker *packer)
{
    GnSheetRecord *records =
        gn_pack_items(packer, packer->game->sheets, GnSheetRecord, packer->sheets.count);
    for (size_t i = 0; i < packer->sheets.count; i++) {
        if (!write_sheet(packer, &packer->sheets.items[i], &records[i])) return false;
    }
    return true;
}
