/* Steer with the arrow keys, and catch the star. assets/assets.json names the art. */
#include <gnista.h>

#include "../build/assets.h"

enum { WIDTH = 256, HEIGHT = 176, SPEED = 2, RADIUS = 12, STAR_SIZE = 24 };
enum { PLAYER = 0x29ADFF, STAR = 0xFFEC27, TEXT = 0xFFF1E8, INK = 0x000000 };

typedef struct Game {
    const GnGameRecord *assets;
    GnMixer *mixer;
    GnMap *map;
    uint32_t walls;
    GnRect field, star;
    GnBody player;
    int32_t score;
    GnRandom random;
} Game;

static GnRect box_of(GnBody body)
{
    return (GnRect){gn_fixed_to_int(body.x), gn_fixed_to_int(body.y), body.w, body.h};
}

static bool start(Game *game, GnArena *arena)
{
    GnBytes pak = {packed_assets, sizeof packed_assets};
    game->assets = gn_pak_open(arena, "assets", pak, NULL);
    game->mixer = gn_mixer_make(arena);
    if (!game->assets || !game->mixer) return false;
    const GnMapRecord *field = gn_game_map(game->assets, gn_name_key("field"));
    game->map = field ? gn_map_make(arena, field) : NULL;
    if (!game->map) return false;

    game->walls = gn_map_flag(game->map, gn_name_key("solid"));
    game->field.w = field->width * field->tile_width;
    game->field.h = field->height * field->tile_height;
    game->player.x = gn_fixed_from_int(48);
    game->player.y = gn_fixed_from_int(88);
    game->player.w = game->player.h = 2 * RADIUS + 1;
    game->star = (GnRect){128, 88, STAR_SIZE, STAR_SIZE};
    game->random = gn_random_seed(1, 1);
    return true;
}

/* One fixed step a frame, so that the same keys always give the same game. */
static void update(Game *game, const GnInput *input)
{
    gn_map_slide(game->map, &game->player, gn_fixed_from_int(SPEED * gn_input_axis_x(input)),
                 gn_fixed_from_int(SPEED * gn_input_axis_y(input)),
                 (GnObstacles){.walls = game->walls});
    if (!gn_rect_empty(gn_rect_intersect(box_of(game->player), game->star))) {
        game->score++;
        const GnSound *sound = gn_game_sound(game->assets, gn_name_key("catch"));
        gn_mixer_play(game->mixer, sound, (GnVoiceDesc){0});
        do {
            game->star.x = gn_random_range(&game->random, 0, game->field.w - STAR_SIZE);
            game->star.y = gn_random_range(&game->random, 0, game->field.h - STAR_SIZE);
        } while (gn_map_overlaps(game->map, game->star, game->walls));
    }
    GN_DECLARE("score", game->score);
}

static void draw(GnCanvas *canvas, const Game *game, int64_t ms)
{
    int32_t x = box_of(game->player).x + RADIUS, y = box_of(game->player).y + RADIUS;
    canvas->pen.camera_x = gn_clamp(x - WIDTH / 2, 0, game->field.w - WIDTH);
    canvas->pen.camera_y = gn_clamp(y - HEIGHT / 2, 0, game->field.h - HEIGHT);
    GnRect cells = {0, 0, game->map->record->width, game->map->record->height};
    gn_canvas_cls(canvas, INK);
    gn_canvas_map(canvas, game->map, 0, cells, 0, 0, ms);

    gn_canvas_circfill(canvas, x, y, RADIUS, PLAYER);
    gn_canvas_rectfill(canvas, x - 5, y - 5, x - 3, y, INK);
    gn_canvas_rectfill(canvas, x + 3, y - 5, x + 5, y, INK);

    GnAtlas star = gn_game_sheet(game->assets, gn_name_key("star"));
    GnRect sprite = gn_atlas_animate(star, gn_name_key("spin"), ms);
    gn_pen_swap(&canvas->pen, 0xFFF1E8, STAR); /* The art is white, and takes its colour here. */
    gn_canvas_spr(canvas, star.picture, sprite, game->star.x, game->star.y, 0);

    gn_pen_reset(&canvas->pen); /* The score stays put while the field scrolls. */
    char score[32];
    gn_format(score, sizeof score, "STARS %d", game->score);
    const GnFontRecord *font = gn_game_font(game->assets, gn_name_key("pixel"));
    gn_canvas_text(canvas, score, 20, 20, (GnTextStyle){.font = font, .color = TEXT, .scale = 2});
}

int gn_main(void)
{
    GnArena arena = gn_system_arena(gn_view_bytes() + (2 << 20)); /* 2 MiB for all the rest. */
    GnView *view = gn_view_make(&arena);
    GnCanvas *canvas = gn_canvas_make(&arena, WIDTH, HEIGHT);
    Game game = {0};
    if (!view || !canvas || !start(&game, &arena)) {
        gn_system_print("the assets do not fit in the arena, or they have no map \"field\"\n");
        return 1;
    }

    GnInput input = {.releases_on_alt = true};
    for (GnLoop loop = gn_loop_start(2);; gn_loop_wait(&loop)) {
        gn_input_poll(&input);
        if (gn_key_pressed(&input, GN_KEY_ESC)) return 0;
        update(&game, &input);
        gn_mixer_update(game.mixer, loop.ticks);

        gn_view_begin(view);
        gn_canvas_place(canvas, view->width, view->height);
        draw(canvas, &game, loop.ticks * 10);
        gn_canvas_show(canvas, view->pixels, view->width);
        gn_view_present(view);
    }
}
