/* bounce: steer a drop of water to ten gems. Each one that you take lights another spark.
 *
 * The view never moves, so the game uses the dirty-box renderer: it only changes entities, and the
 * renderer works out what to blit. The score and the banner are entities too. */
#include "art.h"
#include "sounds.h"

enum { GEMS_TO_WIN = 10, LIVES = 3, SAFE_FRAMES = 75, KINDLE_FRAMES = 40, TOP_SPEED = 5 };
enum { BAR_HEIGHT = 32, GRID = 7, FLOOR_TILE = 32, SPARK_SIDE = 32 };
enum { SMALLEST_WIDTH = 400, SMALLEST_HEIGHT = 340 };

typedef enum Kind { BLOCK, GEM, SPARK, DROP, BAR, BANNER } Kind;

/* The scratch fields. The renderer draws an entity again whenever one of them changes. */
enum {
    FRAME,  /* Of its sprite. */
    COLUMN, /* Its place in the plan, to which a static entity keeps through a resize. */
    ROW,
    TIMER, /* The frames for which it blinks: a new spark is harmless, and a burnt drop safe. */
    GEMS_TAKEN, /* What the bar shows. */
    LIVES_LEFT
};

/* The field is a grid that stretches with the window. '#' is a block, and '.' a place for a gem. */
static const char PLAN[GRID][GRID + 1] = {".......", ".#...#.", "...#...", ".#. .#.",
                                          "...#...", ".#...#.", "......."};

typedef struct Game {
    GnPool *pool;
    GnSprite *sprites[DROP + 1];
    const GnSound *effects[EFFECTS];
    GnMixer *mixer;
    GnInput input;
    GnRandom random;
    GnRect field;
    GnEntity *drop, *gem, *bar, *banner;
    int32_t gems, lives;
} Game;

/* Returns NULL if the pool is full. */
static GnEntity *spawn(Game *game, Kind kind, int32_t w, int32_t h)
{
    GnEntity *e = gn_pool_spawn(game->pool);
    if (!e) return NULL;
    e->kind = kind;
    e->w = w;
    e->h = h;
    e->is_static = kind != SPARK && kind != DROP;
    return e;
}

static void place(const Game *game, GnEntity *e, int32_t column, int32_t row)
{
    e->scratch[COLUMN] = column;
    e->scratch[ROW] = row;
    e->x = game->field.x + game->field.w * (2 * column + 1) / (2 * GRID) - e->w / 2;
    e->y = game->field.y + game->field.h * (2 * row + 1) / (2 * GRID) - e->h / 2;
}

static void place_away_from_drop(Game *game, GnEntity *e)
{
    int32_t column, row;
    do {
        column = gn_random_range(&game->random, 0, GRID - 1);
        row = gn_random_range(&game->random, 0, GRID - 1);
        place(game, e, column, row);
    } while (PLAN[row][column] != '.' || gn_entity_distance_squared(e, game->drop) < 120 * 120);
}

static void light_spark(Game *game)
{
    static const int32_t speeds[] = {-3, -2, -1, 1, 2, 3};
    GnEntity *spark = spawn(game, SPARK, SPARK_SIDE, SPARK_SIDE);
    if (!spark) return;
    place_away_from_drop(game, spark);
    spark->vx = speeds[gn_random_below(&game->random, GN_COUNT(speeds))];
    spark->vy = speeds[gn_random_below(&game->random, GN_COUNT(speeds))];
    spark->scratch[TIMER] = KINDLE_FRAMES;
}

static void start_round(Game *game)
{
    gn_pool_clear(game->pool);
    game->gems = 0;
    game->lives = LIVES;
    game->banner = NULL;
    for (int32_t row = 0; row < GRID; row++) {
        for (int32_t column = 0; column < GRID; column++) {
            if (PLAN[row][column] == '#') place(game, spawn(game, BLOCK, 48, 32), column, row);
        }
    }
    game->bar = spawn(game, BAR, game->field.w, BAR_HEIGHT);
    game->gem = spawn(game, GEM, 24, 24);
    game->drop = spawn(game, DROP, 24, 28);
    place(game, game->drop, GRID / 2, GRID / 2);
    place_away_from_drop(game, game->gem);
    light_spark(game);
    light_spark(game);
}

/* The window can change at any time. One that is too small shows the corner of the field. */
static void fit_to_window(Game *game, GnRect window)
{
    game->field = (GnRect){0, BAR_HEIGHT, gn_max(window.w, SMALLEST_WIDTH),
                           gn_max(window.h, SMALLEST_HEIGHT) - BAR_HEIGHT};
    GN_EACH (e, game->pool) {
        if (e->kind == BAR)
            e->w = game->field.w;
        else if (e->is_static)
            place(game, e, e->scratch[COLUMN], e->scratch[ROW]);
        gn_entity_confine(e, game->field);
    }
}

/* One step faster toward where the keys point, or one slower if they point nowhere. */
static int32_t steer(int32_t speed, int32_t axis)
{
    return speed + gn_clamp(axis * TOP_SPEED - speed, -1, 1);
}

static void move(Game *game, GnEntity *e)
{
    if (e->scratch[TIMER] > 0) e->scratch[TIMER]--;
    if (e->kind == SPARK && e->scratch[TIMER] > 0) return;
    gn_entity_move(e);
    GN_EACH (other, game->pool) {
        if (other->kind == BLOCK || other->kind == e->kind) gn_entity_resolve(e, other);
    }
    gn_entity_confine(e, game->field);
}

/* An effect comes from the side of the field where the drop is. */
static void sound(const Game *game, Effect effect, int32_t pitch)
{
    GnVoiceDesc desc = {.pan = 120 * game->drop->x / game->field.w - 60, .pitch = pitch};
    gn_mixer_play(game->mixer, game->effects[effect], desc);
}

static void play(Game *game)
{
    GnEntity *drop = game->drop;
    drop->vx = steer(drop->vx, gn_input_axis_x(&game->input));
    drop->vy = steer(drop->vy, gn_input_axis_y(&game->input));
    GN_EACH (e, game->pool) {
        if (!e->is_static) move(game, e);
        /* A graze is forgiven: the spark has to reach the middle of the drop. */
        bool burns = e->kind == SPARK && e->scratch[TIMER] == 0 && gn_entity_centre_inside(drop, e);
        if (burns && drop->scratch[TIMER] == 0) {
            sound(game, BURN, 0);
            game->lives--;
            drop->scratch[TIMER] = SAFE_FRAMES;
        }
    }
    if (gn_entity_hits(drop, game->gem)) {
        sound(game, TAKE, 100 * game->gems); /* Each gem is a semitone higher. */
        game->gems++;
        place_away_from_drop(game, game->gem);
        light_spark(game);
    }
    if (game->lives == 0 || game->gems == GEMS_TO_WIN) {
        sound(game, game->lives > 0 ? WIN : LOSE, 0);
        game->banner = spawn(game, BANNER, 304, 88);
        place(game, game->banner, GRID / 2, GRID / 2);
    }
}

/* Movement counts frames, but animation follows the clock, whatever the scheduler does. */
static void animate(Game *game, int64_t ticks)
{
    GN_EACH (e, game->pool) {
        if (e->kind == SPARK)
            e->scratch[FRAME] = gn_sprite_frame_at(game->sprites[SPARK], ticks, 7);
    }
    game->gem->scratch[FRAME] = gn_sprite_frame_at(game->sprites[GEM], ticks, 30);
    game->drop->scratch[FRAME] = ticks % 200 >= 185; /* Its eyes shut every two seconds. */
    game->bar->scratch[GEMS_TAKEN] = game->gems;
    game->bar->scratch[LIVES_LEFT] = game->lives;
}

static void draw_floor(void *user, GnView *view, GnRect area)
{
    (void)user;
    for (int32_t row = area.y / FLOOR_TILE; row * FLOOR_TILE < area.y + area.h; row++) {
        for (int32_t col = area.x / FLOOR_TILE; col * FLOOR_TILE < area.x + area.w; col++) {
            GnRect tile = {col * FLOOR_TILE, row * FLOOR_TILE, FLOOR_TILE, FLOOR_TILE};
            if ((col + row) % 2 == 0) gn_view_fill(view, tile, 0x1E2238);
        }
    }
}

static void draw_block(GnView *view, GnRect box)
{
    gn_view_fill(view, box, 0x000000);
    gn_view_fill(view, (GnRect){box.x + 2, box.y + 2, box.w - 4, box.h - 4}, 0x3B3F6B);
    gn_view_fill(view, (GnRect){box.x + 2, box.y + 2, box.w - 4, box.h - 12}, 0x666DA8);
    gn_view_fill(view, (GnRect){box.x + 2, box.y + 2, box.w - 4, 2}, 0xA3AAE0);
}

static void draw_bar(const Game *game, GnView *view, const GnEntity *bar)
{
    gn_view_fill(view, gn_entity_box(bar), 0x000000);
    gn_view_span(view, 0, bar->h - 1, bar->w, 0x3B3F6B);
    for (int32_t i = 0; i < GEMS_TO_WIN; i++) {
        GnSpriteStyle style = {.scale = 2, .fade = i < bar->scratch[GEMS_TAKEN] ? 0 : 215};
        gn_view_sprite_styled(view, game->sprites[GEM], 0, 8 + 26 * i, 5, style);
    }
    for (int32_t i = 0; i < LIVES; i++) {
        GnSpriteStyle style = {.scale = 2, .fade = i < bar->scratch[LIVES_LEFT] ? 0 : 215};
        gn_view_sprite_styled(view, game->sprites[DROP], 0, bar->w - 32 - 28 * i, 1, style);
    }
}

static void draw_banner(const Game *game, GnView *view, GnRect box)
{
    const char *title = game->lives > 0 ? "ALL TEN!" : "STEAMED!", *hint = "space to replay";
    int32_t middle = box.x + box.w / 2;
    GnColor color = game->lives > 0 ? 0x2FD98A : 0xF2641C;
    gn_view_fill(view, box, color);
    gn_view_fill(view, (GnRect){box.x + 2, box.y + 2, box.w - 4, box.h - 4}, 0x000000);
    gn_view_text(view, middle - gn_text_width(title, 4) / 2, box.y + 16, 4, color, title);
    gn_view_text(view, middle - gn_text_width(hint, 2) / 2, box.y + 58, 2, 0xA3AAE0, hint);
}

/* spark.spr may be of any size, so sprites are scaled to their entity and centred on it. */
static void draw_figure(GnView *view, const GnSprite *sprite, const GnEntity *e)
{
    int32_t scale = gn_max(gn_min(e->w / sprite->width, e->h / sprite->height), 1);
    GnSpriteStyle style = {
        .scale = scale,
        .fade = e->scratch[TIMER] % 10 >= 5 ? 170 : 0,
    };
    gn_view_sprite_styled(view, sprite, e->scratch[FRAME],
                          e->x + (e->w - sprite->width * scale) / 2,
                          e->y + (e->h - sprite->height * scale) / 2, style);
}

static void draw_entity(void *user, GnView *view, const GnEntity *e)
{
    const Game *game = user;
    switch ((Kind)e->kind) {
    case BLOCK: draw_block(view, gn_entity_box(e)); break;
    case BAR: draw_bar(game, view, e); break;
    case BANNER: draw_banner(game, view, gn_entity_box(e)); break;
    default: draw_figure(view, game->sprites[e->kind], e);
    }
}

/* Tells the harness what belongs to the simulation, and what must always hold. */
static void declare(const Game *game)
{
    GN_DECLARE("x", game->drop->x);
    GN_DECLARE("y", game->drop->y);
    GN_DECLARE("gems", game->gems);
    GN_DECLARE("lives", game->lives);
    GN_EXPECT(gn_rect_contains(game->field, game->drop->x, game->drop->y));
    GN_EXPECT(game->lives >= 0 && game->gems <= GEMS_TO_WIN);
}

int gn_main(void)
{
    GnArena arena = gn_system_arena(1 << 20);
    Game game = {.pool = gn_pool_make(&arena, (GnPoolDesc){32}),
                 .input = {.releases_on_alt = true},
                 .random = gn_random_seed(7, 1)};
    if (!game.pool) return 1;
    GnDirty *dirty = gn_dirty_make(&arena, (GnDirtyDesc){.pool = game.pool,
                                                         .background = 0x191C30,
                                                         .draw_background = draw_floor,
                                                         .draw_entity = draw_entity,
                                                         .user = &game});
    game.sprites[DROP] = gn_sprite_bake(&arena, &DROP_ART);
    game.sprites[GEM] = gn_sprite_bake(&arena, &GEM_ART);
    game.sprites[SPARK] = gn_sprite_load_or_bake(&arena, "spark.spr", &SPARK_ART);
    if (!dirty || !game.sprites[DROP] || !game.sprites[GEM] || !game.sprites[SPARK]) return 1;
    game.mixer = gn_mixer_make(&arena);
    for (Effect effect = 0; effect < EFFECTS; effect++)
        game.effects[effect] = gn_sound_compile(&arena, "effect", EFFECT_TEXTS[effect], NULL);

    for (GnLoop loop = gn_loop_start(2);; gn_loop_wait(&loop)) {
        gn_input_poll(&game.input);
        if (gn_key_pressed(&game.input, GN_KEY_ESC)) return 0;
        fit_to_window(&game, gn_dirty_begin(dirty));
        if (!game.drop || (game.banner && gn_key_pressed(&game.input, GN_KEY_SPACE)))
            start_round(&game);
        if (!game.banner) play(&game);
        gn_mixer_update(game.mixer, loop.ticks);
        animate(&game, loop.ticks);
        declare(&game);
        gn_dirty_present(dirty);
    }
}
