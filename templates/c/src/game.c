/* Steer with the arrow keys, and catch the star. */
#include <gnista.h>

enum { FIELD_WIDTH = 480, FIELD_HEIGHT = 320, SPEED = 4, RADIUS = 12 };
enum { NIGHT = 0x10142A, FIELD = 0x1D2B53, PLAYER = 0x29ADFF, STAR = 0xFFEC27, TEXT = 0xFFF1E8 };

typedef struct Game {
    int32_t x, y, star_x, star_y, score;
    GnRandom random;
} Game;

/* One fixed step a frame, so that the same keys always give the same game. */
static void update(Game *game, const GnInput *input)
{
    game->x = gn_clamp(game->x + SPEED * gn_input_axis_x(input), RADIUS, FIELD_WIDTH - RADIUS);
    game->y = gn_clamp(game->y + SPEED * gn_input_axis_y(input), RADIUS, FIELD_HEIGHT - RADIUS);
    int32_t dx = game->x - game->star_x, dy = game->y - game->star_y;
    if (dx * dx + dy * dy < 3 * RADIUS * RADIUS) {
        game->score++;
        game->star_x = gn_random_range(&game->random, RADIUS, FIELD_WIDTH - RADIUS);
        game->star_y = gn_random_range(&game->random, RADIUS, FIELD_HEIGHT - RADIUS);
    }
    GN_DECLARE("score", game->score);
}

static void draw(GnView *view, const Game *game, int64_t ticks)
{
    GnRect field = {0, 0, FIELD_WIDTH, FIELD_HEIGHT};
    gn_view_follow(view, game->x, game->y, field);
    gn_view_clear(view, NIGHT);
    gn_view_fill(view, field, FIELD);
    gn_view_blend_circle(view, game->star_x, game->star_y, 10 + (int32_t)(ticks / 8 % 6), STAR, 60);
    gn_view_circle(view, game->star_x, game->star_y, 6, STAR);
    gn_view_circle(view, game->x, game->y, RADIUS, PLAYER);

    view->camera_x = view->camera_y = 0; /* The score stays put while the field scrolls. */
    char score[32];
    gn_format(score, sizeof score, "stars: %d", game->score);
    gn_view_text(view, 8, 8, 2, TEXT, score);
}

int gn_main(void)
{
    GnArena arena = gn_system_arena(gn_view_bytes());
    GnView *view = gn_view_make(&arena);
    if (!view) return 1;

    Game game = {.x = 120, .y = 160, .star_x = 240, .star_y = 160, .random = gn_random_seed(1, 1)};
    GnInput input = {.releases_on_alt = true};
    for (GnLoop loop = gn_loop_start(2);; gn_loop_wait(&loop)) {
        gn_input_poll(&input);
        if (gn_key_pressed(&input, GN_KEY_ESC)) return 0;
        update(&game, &input);
        gn_view_begin(view);
        draw(view, &game, loop.ticks);
        gn_view_present(view);
    }
}
