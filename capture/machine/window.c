/* The window and the three calls that draw in it. It is opaque: a pixel's top byte is always 0. */
#include "capture/machine/machine_internal.h"
#include "core/mem.h"

#define OPAQUE 0x00FFFFFFu

static int64_t add_saturating(int64_t a, int64_t b)
{
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

static GnRect visible_part(const GnMachine *machine, int64_t x, int64_t y, int64_t w, int64_t h)
{
    GnRect window = {0, 0, machine->size.width, machine->size.height};
    if (w <= 0 || h <= 0) return (GnRect){0, 0, 0, 0};
    return gn_rect_clip(window, x, y, add_saturating(x, w), add_saturating(y, h));
}

static uint32_t *row_at(const GnMachine *machine, GnRect area, int32_t row)
{
    return machine->host.window + (size_t)(area.y + row) * (size_t)machine->size.width + area.x;
}

/* Tells the host of an area that is about to be written. */
static void mark_changed(const GnMachine *machine, GnRect area)
{
    uint8_t *blocks = machine->host.changed_blocks;
    if (!blocks || gn_rect_empty(area)) return;
    size_t width = (size_t)machine->size.width, start = (size_t)area.y * width + (size_t)area.x;
    /* Rows with less than a block between them are one stretch. */
    bool joined = width - (size_t)area.w < GN_WINDOW_BLOCK_PIXELS;
    size_t length = (joined ? (size_t)(area.h - 1) * width : 0) + (size_t)area.w;
    for (int32_t rows = joined ? 1 : area.h; rows > 0; rows--, start += width) {
        size_t first = start / GN_WINDOW_BLOCK_PIXELS,
               last = (start + length - 1) / GN_WINDOW_BLOCK_PIXELS;
        blocks[first] = blocks[last] = 1;
        if (last > first + 1) memset(blocks + first, 1, last - first);
    }
}

static void paint(const GnMachine *machine, GnRect area, uint32_t color)
{
    mark_changed(machine, area);
    for (int32_t y = 0; y < area.h; y++) {
        uint32_t *row = row_at(machine, area, y);
        int32_t x = 0;
        for (; x + 2 <= area.w; x += 2) gn_store64(row + x, (uint64_t)color << 32 | color);
        if (x < area.w) row[x] = color;
    }
}

/* The bytes that drawing `area` reads, from `address` on; `data` is NULL if they are out of reach.
 */
static GnBytes reach_rows(GnMachine *machine, const GnCallArgs *call, uint64_t address, GnRect area,
                          uint64_t pitch)
{
    __uint128_t wide = (__uint128_t)pitch * (uint32_t)(area.h - 1) + (uint64_t)area.w * 4;
    uint64_t size = wide > UINT64_MAX ? UINT64_MAX : (uint64_t)wide;
    return (GnBytes){gn_machine_reach(machine, call, (int64_t)address, size, false), (size_t)size};
}

void gn_machine_resize(GnMachine *machine, GnSize size)
{
    machine->size = size;
    paint(machine, (GnRect){0, 0, size.width, size.height}, GN_WINDOW_COLOR);
}

int64_t gn_machine_fill(GnMachine *machine, const GnCallArgs *call)
{
    int64_t x = call->args[0], y = call->args[1];
    if (machine->is_hidden) return 0;
    if (machine->settings.release == GN_RELEASE_0_2) {
        /* Before 0.5 a fill that starts outside is moved in, and keeps its size. */
        x = gn_clamp64(x, 0, INT64_MAX);
        y = gn_clamp64(y, 0, INT64_MAX);
    }
    GnRect area = visible_part(machine, x, y, call->args[2], call->args[3]);
    if (gn_rect_empty(area)) return 0;
    GN_NOTIFY(machine, drawing, call, area, (GnBytes){NULL, 0}, 0);
    paint(machine, area, (uint32_t)call->args[4] & OPAQUE);
    machine->pending = true;
    return 0;
}

static void blit_row(uint32_t *row, const uint8_t *from, size_t count)
{
    size_t x = 0;
#ifndef GN_NO_SIMD
    typedef uint32_t Four __attribute__((vector_size(16), aligned(1), may_alias));
#pragma GCC unroll 2
    for (; x + 4 <= count; x += 4) {
        Four pixels = *(const Four *)(from + 4 * x), *to = (Four *)(row + x);
        *to = (pixels & OPAQUE) | (*to & (Four)(pixels == 0));
    }
#endif
    for (; x < count; x++) {
        uint32_t pixel = gn_load32(from + 4 * x);
        if (pixel != 0) row[x] = pixel & OPAQUE;
    }
}

int64_t gn_machine_blit(GnMachine *machine, const GnCallArgs *call)
{
    int64_t left = call->args[1], top = call->args[2], w = call->args[3], h = call->args[4];
    if (machine->is_hidden) return 0;
    if (w < 0 || h < 0) return machine->settings.release >= GN_RELEASE_0_7 ? -1 : 0;
    GnRect area = visible_part(machine, left, top, w, h);
    if (gn_rect_empty(area)) return 0;

    uint64_t pitch = (uint64_t)w * 4;
    uint64_t first =
        (uint64_t)call->args[0] + (uint64_t)(area.y - top) * pitch + (uint64_t)(area.x - left) * 4;
    GnBytes source = reach_rows(machine, call, first, area, pitch);
    if (!source.data) return -1;
    GN_NOTIFY(machine, drawing, call, area, source, (size_t)pitch);
    mark_changed(machine, area);
    for (int32_t y = 0; y < area.h; y++)
        blit_row(row_at(machine, area, y), source.data + (size_t)y * pitch, (size_t)area.w);
    machine->pending = true;
    return 0;
}

static void copy_rows(const GnMachine *machine, GnRect area, const uint8_t *from, size_t pitch)
{
    for (int32_t y = 0; y < area.h; y++, from += pitch) {
        uint32_t *row = row_at(machine, area, y);
        int32_t x = 0;
        for (; x + 2 <= area.w; x += 2)
            gn_store64(row + x,
                       gn_load64(from + (size_t)x * 4) & ((uint64_t)OPAQUE << 32 | OPAQUE));
        if (x < area.w) row[x] = gn_load32(from + (size_t)x * 4) & OPAQUE;
    }
}

int64_t gn_machine_present(GnMachine *machine, const GnCallArgs *call)
{
    uint64_t buffer = (uint64_t)call->args[0];
    if (buffer == 0) return machine->is_hidden ? 0 : -1;
    const GnBacking *host = &machine->host;
    if (machine->last_present_tick == machine->now && !host->display_pitch)
        gn_machine_wait(machine, 1);
    if (machine->end) return -1;
    if (machine->is_hidden) {
        machine->last_present_tick = machine->now; /* The program keeps its pace. */
        return 0;
    }

    GnSize size = machine->told_size.width > 0 ? machine->told_size : machine->size;
    size_t pitch = host->display_pitch ? host->display_pitch : (size_t)size.width * 4;
    uint64_t rows = (uint64_t)size.height;
    uint64_t heap_offset = buffer - (uint64_t)machine->heap.base;
    if (heap_offset < machine->heap.mark && (machine->heap.mark - heap_offset) / pitch < rows)
        rows = (machine->heap.mark - heap_offset) / pitch;
    GnRect area = visible_part(machine, 0, 0, size.width, (int64_t)rows);

    GnBytes source = {NULL, 0};
    if (!gn_rect_empty(area)) {
        source = reach_rows(machine, call, buffer, area, pitch);
        if (!source.data) return -1;
    }
    GN_NOTIFY(machine, drawing, call, area, source, pitch);
    machine->last_present_tick = machine->now;
    machine->counts.presents++;
    mark_changed(machine, area);
    bool whole = size.width == machine->size.width && area.h == machine->size.height;
    if (whole && host->display_pitch) {
        uint64_t hash = host->copy_rows_and_hash(host->window, source.data, area.w, area.h, pitch);
        gn_machine_capture(machine, &hash);
    } else if (whole && host->copy_and_hash) {
        uint64_t hash = host->copy_and_hash(host->window, source.data, source.size / 4);
        gn_machine_capture(machine, &hash);
    } else {
        copy_rows(machine, area, source.data, pitch);
        gn_machine_capture(machine, NULL);
    }
    return 0;
}
