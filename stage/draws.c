/* From a queued draw to the canvas. A draw outlives its actor, so it refers only to records. */
#include "stage/draws.h"

#include "core/mem.h"
#include "gnista/harness.h"

typedef struct Queued {
    GnDraw draw;
    const GnPen *pen;
    const GnLookRecord *look;
    const char *file;
    int32_t line;
    bool own_camera;
} Queued;

static const GnSheetRecord *sheet_of(const GnGameRecord *game, const GnLookRecord *look)
{
    return look->sheet == GN_NO_RECORD ? NULL : &gn_items(game->sheets)[look->sheet];
}

static const GnFontRecord *font_of(const GnGameRecord *game, const GnLookRecord *look, bool small)
{
    if (GN_FULL_PLAYER && small) return gn_font_small();
    return look->font == GN_NO_RECORD ? NULL : &gn_items(game->fonts)[look->font];
}

static void draw_sprite(GnCanvas *canvas, const GnSheetRecord *sheet, const GnDraw *draw)
{
    const int32_t *n = draw->numbers;
    GnPicture picture = gn_picture_of(&sheet->picture);
    GnRect from = {n[0], n[1], n[2], n[3]}, to = {n[4], n[5], n[6], n[7]};
    if (from.w == to.w && from.h == to.h)
        gn_canvas_spr(canvas, picture, from, to.x, to.y, draw->style);
    else
        gn_canvas_sspr(canvas, picture, from, to, draw->style);
}

static void run_in_full_player(GnCanvas *canvas, const GnScene *scene, const Queued *queued)
{
    const GnDraw *draw = &queued->draw;
    const int32_t *n = draw->numbers;
    if (draw->kind == GN_DRAW_TRIFILL) {
        gn_canvas_trifill(canvas, (GnTriangle){n[0], n[1], n[2], n[3], n[4], n[5]}, draw->style);
    } else if (draw->kind == GN_DRAW_ROTATED) {
        GnPicture sheet = gn_picture_of(&sheet_of(scene->stage->game, queued->look)->picture);
        gn_canvas_rspr(canvas, sheet, (GnRect){n[0], n[1], n[2], n[3]}, n[4], n[5],
                       *(const GnTransform *)draw->detail);
    } else {
        canvas->pen.camera_x = scene->scroll_x;
        canvas->pen.camera_y = scene->scroll_y;
        gn_lights_darken(&scene->lights, canvas, *(const GnFixed *)draw->detail, draw->style);
    }
}

static void run(void *target, void *data)
{
    const GnScene *scene = target;
    const Queued *queued = data;
    const GnGameRecord *game = scene->stage->game;
    GnCanvas *canvas = gn_canvas_from(scene->stage->canvas, queued->file, queued->line);
    memcpy(&canvas->pen, queued->pen, gn_pen_size(queued->pen));
    if (!queued->own_camera) {
        canvas->pen.camera_x = scene->scroll_x;
        canvas->pen.camera_y = scene->scroll_y;
    }
    const int32_t *n = queued->draw.numbers;
    uint32_t color = queued->draw.style;
    switch (queued->draw.kind) {
    case GN_DRAW_CLS: gn_canvas_cls(canvas, color); break;
    case GN_DRAW_PSET: gn_canvas_pset(canvas, n[0], n[1], color); break;
    case GN_DRAW_LINE: gn_canvas_line(canvas, n[0], n[1], n[2], n[3], color); break;
    case GN_DRAW_RECT: gn_canvas_rect(canvas, n[0], n[1], n[2], n[3], color); break;
    case GN_DRAW_RECTFILL: gn_canvas_rectfill(canvas, n[0], n[1], n[2], n[3], color); break;
    case GN_DRAW_CIRC: gn_canvas_circ(canvas, n[0], n[1], n[2], color); break;
    case GN_DRAW_CIRCFILL: gn_canvas_circfill(canvas, n[0], n[1], n[2], color); break;
    case GN_DRAW_SPRITE: draw_sprite(canvas, sheet_of(game, queued->look), &queued->draw); break;
    case GN_DRAW_MAP:
        for (int32_t layer = n[6]; layer < n[7]; layer++)
            gn_canvas_map(canvas, scene->map, layer, (GnRect){n[0], n[1], n[2], n[3]}, n[4], n[5],
                          gn_scene_ms(scene));
        break;
    case GN_DRAW_PRINT:
        gn_canvas_text(canvas, queued->draw.detail, n[0], n[1],
                       (GnTextStyle){font_of(game, queued->look, n[6]), color, n[2], n[3],
                                     (GnAlign)n[4], n[5]});
        break;
    default:
        if (GN_FULL_PLAYER) run_in_full_player(canvas, scene, queued);
    }
}

static bool overflow(GnScene *scene, GnError *err)
{
    scene->queue_full = true;
    return gn_fail(err,
                   "this frame's draws need more than %d KiB; is a `sleep` missing? If not, "
                   "raise the scene's \"draw-memory\"",
                   scene->record->draw_memory / 1024);
}

bool gn_draw_queue(GnActor *actor, const GnSunCall *call, const GnDraw *draw, GnError *err)
{
    GnBrush *brush = &actor->brush;
    GnQueue *queue = actor->scene->queue;
    if (!brush->queued) {
        size_t size = gn_pen_size(&brush->pen);
        void *copy = gn_arena_alloc_at(gn_queue_arena(queue), 1, size, NULL);
        brush->queued = copy ? memcpy(copy, &brush->pen, size) : NULL;
    }
    int32_t layer = draw->kind == GN_DRAW_CLS ? INT32_MIN : brush->layer;
    Queued *queued = brush->queued ? gn_queue_add(queue, layer, run, sizeof *queued) : NULL;
    if (!queued) return overflow(actor->scene, err);
    *queued = (Queued){*draw, brush->queued, actor->look, NULL, 0, brush->own_camera};
#ifdef GN_NO_HARNESS
    (void)call;
#else
    if (call && gn_harness()->note_draw)
        queued->file = gn_sun_call_file(call), queued->line = gn_sun_call_line(call);
#endif
    return true;
}

const void *gn_draw_keep(GnScene *scene, const void *detail, size_t size)
{
    GnArena *arena = gn_queue_arena(scene->queue);
    void *kept = gn_arena_alloc_at(arena, 1, size, NULL);
    /* The queue is left full, so that the draw which wanted this fails and reports it. */
    if (!kept) arena->used = arena->capacity - arena->scratch_used;
    return kept ? memcpy(kept, detail, size) : NULL;
}

bool gn_draw_light(GnActor *actor, GnLight light, GnError *err)
{
    const GnBrush *brush = &actor->brush;
    GnScene *scene = actor->scene;
    if (brush->own_camera) {
        light.x = gn_fixed_sub(light.x, gn_fixed_from_int(brush->pen.camera_x));
        light.y = gn_fixed_sub(light.y, gn_fixed_from_int(brush->pen.camera_y));
    }
    return gn_lights_add(&scene->lights, gn_queue_arena(scene->queue), light, !brush->own_camera) ||
           overflow(scene, err);
}

void gn_draws_clear(GnScene *scene)
{
    gn_queue_clear(scene->queue);
    scene->lights = (GnLights){0};
}

bool gn_draw_scriptless_actor(GnActor *actor, GnError *err)
{
    GnRect from = gn_actor_sprite(actor, actor->record->sprite), box = gn_actor_box(actor);
    GnDraw draw = {.kind = GN_DRAW_SPRITE,
                   .numbers = {from.x, from.y, from.w, from.h, box.x, box.y, from.w, from.h}};
    return gn_rect_empty(from) || gn_draw_queue(actor, NULL, &draw, err);
}

const GnSheetRecord *gn_actor_sheet(const GnActor *actor)
{
    return sheet_of(actor->scene->stage->game, actor->look);
}

const GnFontRecord *gn_actor_font(const GnActor *actor)
{
    return font_of(actor->scene->stage->game, actor->look, actor->brush.small_font);
}

GnRect gn_actor_sprite(const GnActor *actor, int32_t number)
{
    const GnSheetRecord *sheet = gn_actor_sheet(actor);
    int32_t width = actor->look->sprite_width, height = actor->look->sprite_height;
    int32_t columns = sheet ? sheet->picture.width / width : 0;
    if (number < 0 || columns == 0 || number / columns >= sheet->picture.height / height)
        return (GnRect){0, 0, 0, 0};
    return (GnRect){number % columns * width, number / columns * height, width, height};
}
