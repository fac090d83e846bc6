/* For `why`: OpenGL's draws. When a pixel is watched it is read back before and after each, which
 * is slow but needs no model of what a draw does. Draws into a framebuffer object are not seen; the
 * one that brings its picture to the window is. */
#include "capture/preload/x11/x11.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "capture/preload/renderer/draws.h"

#define NO_PIXEL UINT32_MAX

/* Between glBegin and glEnd nothing may be read, so the two count as one draw. */
static _Thread_local struct {
    bool is_open;
    GLenum mode;
    uint32_t before;
} batch;

typedef struct Point {
    int32_t x, y;
} Point;

/* The watched pixel as OpenGL counts: upwards, in the innermost window that is under it. */
static bool locate(const GnLink *link, Point *out)
{
    if (!gn_display_enter()) return false;
    xcb_connection_t *x = gn_display.x;
    xcb_window_t window = XCB_NONE;
    for (xcb_window_t child = gn_manager_window(); child != XCB_NONE;) {
        xcb_translate_coordinates_reply_t *place = xcb_translate_coordinates_reply(
            x,
            xcb_translate_coordinates(x, gn_display.root, window = child, (int16_t)link->watch_x,
                                      (int16_t)link->watch_y),
            NULL);
        *out = place ? (Point){place->dst_x, place->dst_y} : (Point){-1, -1};
        child = place ? place->child : XCB_NONE;
        free(place);
    }
    GnSize size = window != XCB_NONE ? gn_display_size_of(window) : (GnSize){0, 0};
    gn_display_leave();
    out->y = size.height - 1 - out->y;
    return out->x >= 0 && out->x < size.width && out->y >= 0 && out->y < size.height;
}

/* The windows are asked once for each frame. */
static bool find_pixel(const GnLink *link, Point *out)
{
    static _Thread_local struct {
        int64_t time;
        bool found;
        Point point;
    } last;
    if (!last.found || last.time != gn_clock_peek()) last.found = locate(link, &last.point);
    last.time = gn_clock_peek();
    *out = last.point;
    return last.found;
}

static GLint setting(GLenum name)
{
    GLint value = 0;
    GL(glGetIntegerv)(name, &value);
    return value;
}

/* What a read depends on is set aside, and put back. */
static uint32_t read_window(Point point)
{
    GLint framebuffer = setting(GL_READ_FRAMEBUFFER_BINDING);
    GLint buffer = setting(GL_PIXEL_PACK_BUFFER_BINDING);
    GLint rows = setting(GL_PACK_SKIP_ROWS), pixels = setting(GL_PACK_SKIP_PIXELS);
    uint8_t rgba[4] = {0};
    GL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, 0);
    GL(glBindBuffer)(GL_PIXEL_PACK_BUFFER, 0);
    GL(glPixelStorei)(GL_PACK_SKIP_ROWS, 0);
    GL(glPixelStorei)(GL_PACK_SKIP_PIXELS, 0);
    GL(glReadPixels)(point.x, point.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    GL(glPixelStorei)(GL_PACK_SKIP_PIXELS, pixels);
    GL(glPixelStorei)(GL_PACK_SKIP_ROWS, rows);
    GL(glBindBuffer)(GL_PIXEL_PACK_BUFFER, (GLuint)buffer);
    GL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, (GLuint)framebuffer);
    return (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
}

/* NO_PIXEL unless a pixel is watched, and a draw would now reach the window. */
static uint32_t watched_pixel(void)
{
    const GnLink *link = gn_link();
    if (!link || !link->is_watched || batch.is_open || gn_sdl_draws_are_open()) return NO_PIXEL;
    /* OpenGL ES 1 has none of these settings. */
    const char *version = (const char *)GL(glGetString)(GL_VERSION);
    Point point = {0, 0};
    if (!version || strstr(version, "ES-CM") || setting(GL_DRAW_FRAMEBUFFER_BINDING) != 0 ||
        !find_pixel(link, &point))
        return NO_PIXEL;
    return read_window(point);
}

static const char *mode_name(GLenum mode)
{
#define NAME(mode) [mode] = #mode
    static const char *const names[] = {NAME(GL_POINTS),
                                        NAME(GL_LINES),
                                        NAME(GL_LINE_LOOP),
                                        NAME(GL_LINE_STRIP),
                                        NAME(GL_TRIANGLES),
                                        NAME(GL_TRIANGLE_STRIP),
                                        NAME(GL_TRIANGLE_FAN),
                                        NAME(GL_QUADS),
                                        NAME(GL_QUAD_STRIP),
                                        NAME(GL_POLYGON),
                                        NAME(GL_LINES_ADJACENCY),
                                        NAME(GL_LINE_STRIP_ADJACENCY),
                                        NAME(GL_TRIANGLES_ADJACENCY),
                                        NAME(GL_TRIANGLE_STRIP_ADJACENCY),
                                        NAME(GL_PATCHES)};
#undef NAME
    return mode < GN_COUNT(names) ? names[mode] : "?";
}

/* Reports the call if the pixel is no longer `before`, or if the call `covers` it for certain. */
#define REPORT(name, before, covers, ...)                                   \
    do {                                                                    \
        uint32_t after = (before) == NO_PIXEL ? NO_PIXEL : watched_pixel(); \
        if (after == NO_PIXEL || (after == (before) && !(covers))) break;   \
        char text[sizeof gn_link()->draw.arguments];                        \
        snprintf(text, sizeof text, __VA_ARGS__);                           \
        gn_link_drew(name, text, GN_CALLER, before, after);                 \
    } while (0)

#define DRAW(name, parameters, arguments, ...)     \
    void name parameters                           \
    {                                              \
        uint32_t before = watched_pixel();         \
        GL(name) arguments;                        \
        REPORT(#name, before, false, __VA_ARGS__); \
    }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

void glClear(GLbitfield mask)
{
    uint32_t before = watched_pixel();
    GL(glClear)(mask);
    REPORT("glClear", before, (mask & GL_COLOR_BUFFER_BIT) && !setting(GL_SCISSOR_TEST),
           "mask=0x%x", mask);
}

void glBegin(GLenum mode)
{
    batch.before = watched_pixel();
    batch.mode = mode;
    batch.is_open = true;
    GL(glBegin)(mode);
}

void glEnd(void)
{
    GL(glEnd)();
    batch.is_open = false;
    REPORT("glEnd", batch.before, false, "%s", mode_name(batch.mode));
}

#define ARRAYS GLenum mode, GLint first, GLsizei count
#define ELEMENTS GLenum mode, GLsizei count, GLenum type, const void *indices
#define RANGE GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type, const void *indices
#define LISTS GLenum mode, const GLsizei *counts, GLenum type, const void *const *indices
#define CORNERS(type) type x1, type y1, type x2, type y2
#define SAY_ARRAYS "%s first=%d count=%d", mode_name(mode), first, count
#define SAY_COUNT "%s count=%d", mode_name(mode), count
#define SAY_INSTANCES "%s count=%d instances=%d", mode_name(mode), count, instances
#define SAY_DRAWS "%s draws=%d", mode_name(mode), draws
#define SAY_CORNERS "%g,%g to %g,%g", (double)x1, (double)y1, (double)x2, (double)y2
#define DRAW_INSTANCED(suffix)                                           \
    DRAW(glDrawArraysInstanced##suffix, (ARRAYS, GLsizei instances),     \
         (mode, first, count, instances), SAY_INSTANCES)                 \
    DRAW(glDrawElementsInstanced##suffix, (ELEMENTS, GLsizei instances), \
         (mode, count, type, indices, instances), SAY_INSTANCES)
#define DRAW_BLIT(suffix)                                                                      \
    DRAW(glBlitFramebuffer##suffix,                                                            \
         (GLint a, GLint b, GLint c, GLint d, CORNERS(GLint), GLbitfield mask, GLenum filter), \
         (a, b, c, d, x1, y1, x2, y2, mask, filter), SAY_CORNERS)

/* clang-format off */
DRAW(glDrawArrays, (ARRAYS), (mode, first, count), SAY_ARRAYS)
DRAW(glDrawElements, (ELEMENTS), (mode, count, type, indices), SAY_COUNT)
DRAW(glDrawElementsBaseVertex, (ELEMENTS, GLint base), (mode, count, type, indices, base),
     SAY_COUNT)
DRAW(glDrawRangeElements, (RANGE), (mode, start, end, count, type, indices), SAY_COUNT)
DRAW(glDrawRangeElementsBaseVertex, (RANGE, GLint base),
     (mode, start, end, count, type, indices, base), SAY_COUNT)
DRAW_INSTANCED()
DRAW_INSTANCED(ARB)
DRAW_INSTANCED(EXT)
DRAW(glDrawArraysInstancedBaseInstance, (ARRAYS, GLsizei instances, GLuint from),
     (mode, first, count, instances, from), SAY_INSTANCES)
DRAW(glDrawElementsInstancedBaseInstance, (ELEMENTS, GLsizei instances, GLuint from),
     (mode, count, type, indices, instances, from), SAY_INSTANCES)
DRAW(glDrawElementsInstancedBaseVertex, (ELEMENTS, GLsizei instances, GLint base),
     (mode, count, type, indices, instances, base), SAY_INSTANCES)
DRAW(glDrawElementsInstancedBaseVertexBaseInstance,
     (ELEMENTS, GLsizei instances, GLint base, GLuint from),
     (mode, count, type, indices, instances, base, from), SAY_INSTANCES)
DRAW(glMultiDrawArrays, (GLenum mode, const GLint *firsts, const GLsizei *counts, GLsizei draws),
     (mode, firsts, counts, draws), SAY_DRAWS)
DRAW(glMultiDrawElements, (LISTS, GLsizei draws), (mode, counts, type, indices, draws), SAY_DRAWS)
DRAW(glMultiDrawElementsBaseVertex, (LISTS, GLsizei draws, const GLint *bases),
     (mode, counts, type, indices, draws, bases), SAY_DRAWS)
DRAW(glDrawArraysIndirect, (GLenum mode, const void *command), (mode, command),
     "%s", mode_name(mode))
DRAW(glDrawElementsIndirect, (GLenum mode, GLenum type, const void *command),
     (mode, type, command), "%s", mode_name(mode))
DRAW(glMultiDrawArraysIndirect, (GLenum mode, const void *commands, GLsizei draws, GLsizei stride),
     (mode, commands, draws, stride), SAY_DRAWS)
DRAW(glMultiDrawElementsIndirect,
     (GLenum mode, GLenum type, const void *commands, GLsizei draws, GLsizei stride),
     (mode, type, commands, draws, stride), SAY_DRAWS)
DRAW(glDrawTransformFeedback, (GLenum mode, GLuint id), (mode, id), "%s", mode_name(mode))
DRAW_BLIT()
DRAW_BLIT(EXT)
DRAW(glBlitNamedFramebuffer,
     (GLuint from, GLuint to, GLint a, GLint b, GLint c, GLint d, CORNERS(GLint), GLbitfield mask,
      GLenum filter),
     (from, to, a, b, c, d, x1, y1, x2, y2, mask, filter), SAY_CORNERS)
DRAW(glClearBufferfv, (GLenum kind, GLint buffer, const GLfloat *value), (kind, buffer, value),
     "buffer=%d", buffer)
DRAW(glClearNamedFramebufferfv, (GLuint target, GLenum kind, GLint buffer, const GLfloat *value),
     (target, kind, buffer, value), "buffer=%d", buffer)
DRAW(glCallList, (GLuint list), (list), "list=%u", list)
DRAW(glCallLists, (GLsizei count, GLenum type, const void *lists), (count, type, lists),
     "count=%d", count)
DRAW(glRectd, (CORNERS(GLdouble)), (x1, y1, x2, y2), SAY_CORNERS)
DRAW(glRectf, (CORNERS(GLfloat)), (x1, y1, x2, y2), SAY_CORNERS)
DRAW(glRecti, (CORNERS(GLint)), (x1, y1, x2, y2), SAY_CORNERS)
DRAW(glRects, (CORNERS(GLshort)), (x1, y1, x2, y2), SAY_CORNERS)
DRAW(glDrawPixels, (GLsizei w, GLsizei h, GLenum format, GLenum type, const void *pixels),
     (w, h, format, type, pixels), "w=%d h=%d", w, h)
DRAW(glCopyPixels, (GLint x, GLint y, GLsizei w, GLsizei h, GLenum type), (x, y, w, h, type),
     "x=%d y=%d w=%d h=%d", x, y, w, h)
DRAW(glBitmap,
     (GLsizei w, GLsizei h, GLfloat x, GLfloat y, GLfloat dx, GLfloat dy, const GLubyte *bits),
     (w, h, x, y, dx, dy, bits), "w=%d h=%d", w, h)
DRAW(glAccum, (GLenum operation, GLfloat value), (operation, value), "value=%g", (double)value)
/* clang-format on */

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
