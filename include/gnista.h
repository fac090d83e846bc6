/* gnista's public header: the only one that a game includes. docs/c-api.md is the tour. */
#ifndef GNISTA_H
#define GNISTA_H

#include "gnista/arena.h"
#include "gnista/assets.h"
#include "gnista/canvas.h"
#include "gnista/collision.h"
#include "gnista/dirty.h"
#include "gnista/format.h"
#include "gnista/harness.h"
#include "gnista/input.h"
#include "gnista/loop.h"
#include "gnista/pairs.h"
#include "gnista/pak.h"
#include "gnista/pool.h"
#include "gnista/queue.h"
#include "gnista/random.h"
#include "gnista/root.h"
#include "gnista/save.h"
#include "gnista/shapes.h"
#include "gnista/slide.h"
#include "gnista/sound.h"
#include "gnista/sprite.h"
#include "gnista/system.h"
#include "gnista/text.h"
#include "gnista/tilemap.h"
#include "gnista/view.h"

/* Each draw tells pixel history which line of the game it stands on. */
#ifndef GN_NO_HARNESS
#define GN_HERE(view) gn_view_from(view, __FILE__, __LINE__)
#define gn_view_clear(view, ...) gn_view_clear(GN_HERE(view), __VA_ARGS__)
#define gn_view_span(view, ...) gn_view_span(GN_HERE(view), __VA_ARGS__)
#define gn_view_fill(view, ...) gn_view_fill(GN_HERE(view), __VA_ARGS__)
#define gn_view_blend(view, ...) gn_view_blend(GN_HERE(view), __VA_ARGS__)
#define gn_view_circle(view, ...) gn_view_circle(GN_HERE(view), __VA_ARGS__)
#define gn_view_blend_circle(view, ...) gn_view_blend_circle(GN_HERE(view), __VA_ARGS__)
#define gn_view_meter(view, ...) gn_view_meter(GN_HERE(view), __VA_ARGS__)
#define gn_view_text(view, ...) gn_view_text(GN_HERE(view), __VA_ARGS__)
#define gn_view_sprite(view, ...) gn_view_sprite(GN_HERE(view), __VA_ARGS__)
#define gn_view_sprite_styled(view, ...) gn_view_sprite_styled(GN_HERE(view), __VA_ARGS__)
#define gn_view_tilemap(view, ...) gn_view_tilemap(GN_HERE(view), __VA_ARGS__)
#define gn_view_triangle(view, ...) gn_view_triangle(GN_HERE(view), __VA_ARGS__)
#define gn_view_darkness(view, ...) gn_view_darkness(GN_HERE(view), __VA_ARGS__)
#define gn_view_print(view, ...) gn_view_print(GN_HERE(view), __VA_ARGS__)
#define gn_view_sprite_rotated(view, ...) gn_view_sprite_rotated(GN_HERE(view), __VA_ARGS__)
#define GN_CANVAS_HERE(canvas) gn_canvas_from(canvas, __FILE__, __LINE__)
#define gn_canvas_cls(canvas, ...) gn_canvas_cls(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_pset(canvas, ...) gn_canvas_pset(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_line(canvas, ...) gn_canvas_line(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_rect(canvas, ...) gn_canvas_rect(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_rectfill(canvas, ...) gn_canvas_rectfill(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_circ(canvas, ...) gn_canvas_circ(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_circfill(canvas, ...) gn_canvas_circfill(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_spr(canvas, ...) gn_canvas_spr(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_sspr(canvas, ...) gn_canvas_sspr(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_map(canvas, ...) gn_canvas_map(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_text(canvas, ...) gn_canvas_text(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_rspr(canvas, ...) gn_canvas_rspr(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_trifill(canvas, ...) gn_canvas_trifill(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_darkness(canvas, ...) gn_canvas_darkness(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#define gn_canvas_print(canvas, ...) gn_canvas_print(GN_CANVAS_HERE(canvas), __VA_ARGS__)
#endif

#endif
