/* Making sprites: from pixels, from a file, and from art in the source. */
#include "gnista/sprite.h"

#include "core/mem.h"
#include "render/view/internal.h"

static bool is_within_limits(int64_t width, int64_t height, int64_t frame_count)
{
    return width > 0 && width <= GN_SPRITE_SIDE_LIMIT && height > 0 &&
           height <= GN_SPRITE_SIDE_LIMIT && frame_count > 0 &&
           frame_count <= GN_SPRITE_PIXEL_LIMIT / (width * height);
}

/* Counts the runs of a row, and stores them unless `out` is NULL. */
static uint32_t find_runs(const GnColor *row, int32_t width, int32_t y, GnRun *out)
{
    uint32_t count = 0;
    for (int32_t x = 0; x < width; x++) {
        int32_t start = x;
        while (x < width && row[x] != 0) x++;
        if (x == start) continue;
        if (out) out[count] = (GnRun){(uint16_t)start, (uint16_t)y, (uint16_t)(x - start)};
        count++;
    }
    return count;
}

GnSprite *gn_sprite_make(GnArena *arena, int32_t width, int32_t height, int32_t frame_count,
                         const GnColor *pixels)
{
    if (!is_within_limits(width, height, frame_count)) return NULL;
    size_t rows = (size_t)height * (size_t)frame_count, run_count = 0;
    for (size_t row = 0; row < rows; row++)
        run_count += find_runs(pixels + row * width, width, 0, NULL);

    GnMark mark = gn_arena_mark(arena);
    GnSprite *sprite = gn_arena_new(arena, GnSprite, 1);
    GnRun *runs = gn_arena_new(arena, GnRun, run_count);
    uint32_t *first_run = gn_arena_new(arena, uint32_t, rows + 1);
    bool *opaque = gn_arena_new(arena, bool, frame_count);
    if (!sprite || !runs || !first_run || !opaque) {
        gn_arena_rewind(arena, mark);
        return NULL;
    }
    for (size_t frame = 0, row = 0; row < rows; frame++) {
        opaque[frame] = true;
        for (int32_t y = 0; y < height; y++, row++) {
            GnRun *first = runs + first_run[row];
            uint32_t count = find_runs(pixels + row * width, width, y, first);
            first_run[row + 1] = first_run[row] + count;
            if (count != 1 || first->length != width) opaque[frame] = false;
        }
    }
    *sprite = (GnSprite){width, height, frame_count, pixels, runs, first_run, opaque};
    return sprite;
}

static bool check_file(const char *name, GnBytes file, GnError *err)
{
    if (file.size < GN_SPR_HEADER_BYTES)
        return gn_fail(err, "%s: a sprite's header needs %d bytes, found %zu", name,
                       GN_SPR_HEADER_BYTES, file.size);
    long long width = (long long)gn_load64(file.data), height = (long long)gn_load64(file.data + 8);
    long long frames = (long long)gn_load64(file.data + 16);
    if (!is_within_limits(width, height, frames))
        return gn_fail(err,
                       "%s: the header says %lld frames of %lldx%lld; a sprite has at least one "
                       "frame, sides of 1 to %d, and at most %d pixels",
                       name, frames, width, height, GN_SPRITE_SIDE_LIMIT, GN_SPRITE_PIXEL_LIMIT);
    size_t needed = GN_SPR_HEADER_BYTES + (size_t)(width * height * frames) * sizeof(GnColor);
    if (file.size < needed)
        return gn_fail(err, "%s: %lld frames of %lldx%lld need %zu bytes, found %zu", name, frames,
                       width, height, needed, file.size);
    return true;
}

GnSprite *gn_sprite_parse(GnArena *arena, const char *name, GnBytes file, GnError *err)
{
    if (!check_file(name, file, err)) return NULL;
    GnMark mark = gn_arena_mark(arena);
    const void *pixels = file.data + GN_SPR_HEADER_BYTES;
    if ((uintptr_t)pixels % sizeof(GnColor) != 0) {
        void *aligned = gn_arena_alloc(arena, file.size - GN_SPR_HEADER_BYTES);
        pixels = aligned ? memcpy(aligned, pixels, file.size - GN_SPR_HEADER_BYTES) : NULL;
    }
    int32_t width = (int32_t)gn_load32(file.data), height = (int32_t)gn_load32(file.data + 8);
    int32_t frames = (int32_t)gn_load32(file.data + 16);
    GnSprite *sprite = pixels ? gn_sprite_make(arena, width, height, frames, pixels) : NULL;
    if (!sprite) {
        gn_arena_rewind(arena, mark);
        gn_error_set(err, "%s: no room in the arena for the sprite", name);
    }
    return sprite;
}

GnSprite *gn_sprite_bake(GnArena *arena, const GnSpriteArt *art)
{
    if (!is_within_limits(art->width, art->height, 1)) return NULL;
    size_t length = gn_string_length(art->text);
    GnMark mark = gn_arena_mark(arena);
    GnColor *pixels = gn_arena_new(arena, GnColor, length);
    if (!pixels) return NULL;
    for (size_t i = 0; i < length; i++) {
        size_t index = (size_t)(art->text[i] - '0');
        if (index < GN_COUNT(art->palette))
            pixels[i] = art->palette[index] != 0 ? art->palette[index] : GN_BLACK;
    }
    int32_t frames = gn_clamp((int64_t)length / art->width / art->height, 0, INT32_MAX);
    GnSprite *sprite = gn_sprite_make(arena, art->width, art->height, frames, pixels);
    if (!sprite) gn_arena_rewind(arena, mark);
    return sprite;
}

int32_t gn_sprite_frame_at(const GnSprite *sprite, int64_t ticks, int32_t frame_ticks)
{
    int32_t frame = (int32_t)(ticks / gn_max(frame_ticks, 1) % sprite->frame_count);
    return frame < 0 ? frame + sprite->frame_count : frame;
}
