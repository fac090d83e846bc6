/* A game that includes release 0.1's headers one by one, by each path that reached them. */
#include "core/arena.h"
#include "core/assets/records.h"
#include "core/error.h"
#include "core/pathfind.h"
#include "render/shapes.h"
#include <gnista/core/system.h>
#include <gnista/gnista.h>
#include <render/canvas.h>

int gn_main(void)
{
    GnArena arena = gn_system_arena(gn_view_bytes() + 65536);
    GnView *view = gn_view_make(&arena);
    GnCanvas *canvas = gn_canvas_make(&arena, 32, 24);
    gn_canvas_cls(canvas, 0x1D2B53);
    gn_canvas_circfill(canvas, 16, 12, 9, 0xFFA300);
    gn_view_begin(view);
    gn_view_clear(view, 0x102030);
    gn_view_circle(view, 40, 30, 20, canvas ? 0xFFA300 : 0);
    gn_view_present(view);
    return 0;
}
