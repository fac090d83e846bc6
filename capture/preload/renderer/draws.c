/* For `why`: SDL_Renderer's draws. When a pixel is watched it is read back before and after each,
 * which also keeps SDL from saving them up. Draws into a texture are not seen; the copy that brings
 * it to the window is.
 *
 * SDL's types are spelled out, so that this builds without its headers. SDL 3 has kept a few of
 * SDL2's names, with arguments of the same sizes, so one function serves for both. */
#include "capture/preload/renderer/draws.h"

#include <stdio.h>

#include "capture/preload/common/preload.h"

#define NO_PIXEL UINT32_MAX
#define FORMAT_ARGB8888 0x16362004u
#define SDL(name) GN_FOUND_BY(gn_find_loaded, name)

typedef struct Renderer Renderer;
typedef struct Texture Texture;

typedef struct Rect {
    int x, y, w, h;
} Rect;

typedef struct FloatRect {
    float x, y, w, h;
} FloatRect;

typedef struct Surface Surface;

Texture *SDL_GetRenderTarget(Renderer *renderer);
bool SDL_ReadSurfacePixel(Surface *surface, int x, int y, uint8_t *r, uint8_t *g, uint8_t *b,
                          uint8_t *a);
void SDL_DestroySurface(Surface *surface);
void SDL_RenderReadPixels(void); /* The two versions share only its name. */

static _Thread_local bool is_open;

bool gn_sdl_draws_are_open(void)
{
    return is_open;
}

static bool is_sdl2(void)
{
    static int version;
    if (!version) version = gn_find_loaded("SDL_RenderCopy") ? 2 : 3;
    return version == 2;
}

/* SDL2 leaves the place alone if it lies outside the viewport. */
static uint32_t read_sdl2(Renderer *renderer, Rect area)
{
    int (*read)(Renderer *, const Rect *, uint32_t format, void *out, int pitch) =
        (void *)SDL(SDL_RenderReadPixels);
    uint32_t pixel = 0;
    return read(renderer, &area, FORMAT_ARGB8888, &pixel, 4) == 0 ? pixel & 0xFFFFFF : NO_PIXEL;
}

static uint32_t read_sdl3(Renderer *renderer, Rect area)
{
    Surface *(*read)(Renderer *, const Rect *) = (void *)SDL(SDL_RenderReadPixels);
    Surface *surface = read(renderer, &area);
    uint8_t r, g, b;
    bool is_read = surface && SDL(SDL_ReadSurfacePixel)(surface, 0, 0, &r, &g, &b, NULL);
    SDL(SDL_DestroySurface)(surface);
    return is_read ? (uint32_t)r << 16 | (uint32_t)g << 8 | b : NO_PIXEL;
}

/* NO_PIXEL unless a pixel is watched, and a draw could now reach it. */
static uint32_t watched_pixel(Renderer *renderer)
{
    const GnLink *link = gn_link();
    if (!link || !link->is_watched || SDL(SDL_GetRenderTarget)(renderer)) return NO_PIXEL;
    Rect area = {link->watch_x, link->watch_y, 1, 1};
    is_open = true;
    return is_sdl2() ? read_sdl2(renderer, area) : read_sdl3(renderer, area);
}

typedef struct Text {
    char text[80];
} Text;

static Text float_place(const FloatRect *area)
{
    Text out = {"everywhere"};
    if (area)
        snprintf(out.text, sizeof out.text, "x=%g y=%g w=%g h=%g", (double)area->x, (double)area->y,
                 (double)area->w, (double)area->h);
    return out;
}

/* In SDL 3 every area has fractions. */
static Text place(const Rect *area)
{
    if (!area || !is_sdl2()) return float_place((const FloatRect *)area);
    return float_place(
        &(FloatRect){(float)area->x, (float)area->y, (float)area->w, (float)area->h});
}

#define SPREAD(...) __VA_ARGS__
/* Reports the call if it changes the pixel, or if it `covers` it for certain. */
#define DRAW(name, covers, parameters, values, ...)                               \
    int name(Renderer *renderer SPREAD parameters);                               \
    int name(Renderer *renderer SPREAD parameters)                                \
    {                                                                             \
        if (is_open) return SDL(name)(renderer SPREAD values);                    \
        uint32_t before = watched_pixel(renderer);                                \
        int result = SDL(name)(renderer SPREAD values);                           \
        uint32_t after = before == NO_PIXEL ? NO_PIXEL : watched_pixel(renderer); \
        is_open = false;                                                          \
        if (after == NO_PIXEL || (after == before && !(covers))) return result;   \
        char text[sizeof gn_link()->draw.arguments];                              \
        snprintf(text, sizeof text, __VA_ARGS__);                                 \
        gn_link_drew(#name, text, GN_CALLER, before, after);                      \
        return result;                                                            \
    }

/* Most come in two kinds, for whole numbers and for fractions. */
#define DRAW_LIST(name) \
    DRAW(name, false, (, const void *items, int count), (, items, count), "count=%d", count)
#define DRAW_KINDS(F, Number, Area, describe)                                                      \
    DRAW(SDL_RenderDrawPoint##F, false, (, Number x, Number y), (, x, y), "x=%g y=%g", (double)x,  \
         (double)y)                                                                                \
    DRAW(SDL_RenderDrawLine##F, false, (, Number x1, Number y1, Number x2, Number y2),             \
         (, x1, y1, x2, y2), "%g,%g to %g,%g", (double)x1, (double)y1, (double)x2, (double)y2)     \
    DRAW(SDL_RenderDrawRect##F, false, (, const Area *area), (, area), "%s", describe(area).text)  \
    DRAW(SDL_RenderFillRect##F, false, (, const Area *area), (, area), "%s", describe(area).text)  \
    DRAW(SDL_RenderCopy##F, false, (, Texture * texture, const Rect *from, const Area *to),        \
         (, texture, from, to), "%s", describe(to).text)                                           \
    DRAW(SDL_RenderCopyEx##F, false,                                                               \
         (, Texture * texture, const Rect *from, const Area *to, double angle, const void *centre, \
          int flip),                                                                               \
         (, texture, from, to, angle, centre, flip), "%s angle=%g", describe(to).text, angle)      \
    DRAW_LIST(SDL_RenderDrawPoints##F)                                                             \
    DRAW_LIST(SDL_RenderDrawLines##F)                                                              \
    DRAW_LIST(SDL_RenderDrawRects##F)                                                              \
    DRAW_LIST(SDL_RenderFillRects##F)

/* clang-format off */
DRAW(SDL_RenderClear, true, (), (), "everywhere")
DRAW_KINDS(, int, Rect, place)
DRAW_KINDS(F, float, FloatRect, float_place)
DRAW(SDL_RenderGeometry, false,
     (, Texture *texture, const void *vertices, int count, const int *indices, int index_count),
     (, texture, vertices, count, indices, index_count), "vertices=%d", count)
DRAW(SDL_RenderGeometryRaw, false,
     (, Texture *texture, const float *xy, int xy_step, const void *colors, int color_step,
      const float *uv, int uv_step, int count, const void *indices, int index_count, int index_size),
     (, texture, xy, xy_step, colors, color_step, uv, uv_step, count, indices, index_count,
      index_size), "vertices=%d", count)

/* SDL 3's own. */
#define COPY , Texture *texture, const FloatRect *from
#define BORDERS float left, float right, float top, float bottom, float scale, const FloatRect *to
#define SAY_PLACE "%s", float_place(to).text
DRAW(SDL_RenderPoint, false, (, float x, float y), (, x, y), "x=%g y=%g", (double)x, (double)y)
DRAW(SDL_RenderLine, false, (, float x1, float y1, float x2, float y2), (, x1, y1, x2, y2),
     "%g,%g to %g,%g", (double)x1, (double)y1, (double)x2, (double)y2)
DRAW(SDL_RenderRect, false, (, const FloatRect *to), (, to), SAY_PLACE)
DRAW_LIST(SDL_RenderPoints)
DRAW_LIST(SDL_RenderLines)
DRAW_LIST(SDL_RenderRects)
DRAW(SDL_RenderTexture, false, (COPY, const FloatRect *to), (, texture, from, to), SAY_PLACE)
DRAW(SDL_RenderTextureRotated, false,
     (COPY, const FloatRect *to, double angle, const void *centre, int flip),
     (, texture, from, to, angle, centre, flip), "%s angle=%g", float_place(to).text, angle)
DRAW(SDL_RenderTextureAffine, false, (COPY, const void *origin, const void *right, const void *down),
     (, texture, from, origin, right, down), "from %s", float_place(from).text)
DRAW(SDL_RenderTextureTiled, false, (COPY, float scale, const FloatRect *to),
     (, texture, from, scale, to), SAY_PLACE)
DRAW(SDL_RenderTexture9Grid, false, (COPY, BORDERS),
     (, texture, from, left, right, top, bottom, scale, to), SAY_PLACE)
DRAW(SDL_RenderDebugText, false, (, float x, float y, const char *words), (, x, y, words),
     "x=%g y=%g", (double)x, (double)y)
/* clang-format on */
