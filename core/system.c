/* Each wrapper packs its arguments as moonshot wants them: coordinates sign-extended, colours
 * zero-extended, and pointers as integers. */
#include "gnista/system.h"

static int64_t call(GnCall number, int64_t a, int64_t b, int64_t c)
{
    return gn_syscall(number, a, b, c, 0, 0);
}

static GnRect unpack_size(int64_t packed)
{
    if (packed <= 0) return (GnRect){0, 0, 0, 0};
    return (GnRect){0, 0, (int32_t)(packed >> 16 & 0xFFFF), (int32_t)(packed & 0xFFFF)};
}

GnRect gn_system_window(void)
{
    return unpack_size(call(GN_CALL_WIN_INFO, 0, 0, 0));
}

GnRect gn_system_window_max(void)
{
    return unpack_size(call(GN_CALL_WIN_MAX, 0, 0, 0));
}

void gn_system_fill(GnRect area, uint32_t color)
{
    /* Before 0.5, a fill that starts outside the window is moved in instead of being cut. */
    GnRect r = gn_rect_intersect(area, (GnRect){0, 0, INT32_MAX, INT32_MAX});
    if (!gn_rect_empty(r)) gn_syscall(GN_CALL_FILL, r.x, r.y, r.w, r.h, color);
}

void gn_system_blit(const uint32_t *pixels, GnRect area)
{
    gn_syscall(GN_CALL_BLIT, (int64_t)pixels, area.x, area.y, area.w, area.h);
}

void gn_system_present(const uint32_t *pixels)
{
    call(GN_CALL_PRESENT, (int64_t)pixels, 0, 0);
}

int64_t gn_system_ticks(void)
{
    return call(GN_CALL_TICKS, 0, 0, 0);
}

bool gn_system_sleep(int64_t ticks)
{
    return call(GN_CALL_SLEEP, ticks, 0, 0) == 0;
}

void gn_system_print(const char *text)
{
    call(GN_CALL_PRINT, (int64_t)text, (int64_t)gn_string_length(text), 0);
}

GnArena gn_system_arena(size_t size)
{
    if (size > PTRDIFF_MAX / 2) return gn_arena_over(NULL, 0);
    /* The heap aligns to 8 only. Skipping exactly that keeps the capacity the same on any host. */
    size = gn_align_up(size, GN_ARENA_ALIGNMENT);
    int64_t block = call(GN_CALL_ALLOC, (int64_t)size + 8, 0, 0);
    return gn_arena_over(block > 0 ? (void *)block : NULL, size + 8);
}

bool gn_system_read_file(GnArena *arena, const char *path, GnBytes *out, GnError *err)
{
    int64_t size = call(GN_CALL_READFILE, (int64_t)path, 0, 0);
    if (size < 0) return gn_fail(err, "%s: no such file", path);

    GnMark mark = gn_arena_mark(arena);
    uint8_t *data = gn_arena_alloc(arena, (size_t)size + 1);
    if (!data) return gn_fail(err, "%s: no room in the arena for %zu bytes", path, (size_t)size);
    if (call(GN_CALL_READFILE, (int64_t)path, (int64_t)data, size) != size) {
        gn_arena_rewind(arena, mark);
        return gn_fail(err, "%s: the file changed while it was being read", path);
    }
    *out = (GnBytes){data, (size_t)size};
    return true;
}
