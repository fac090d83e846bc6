/* swarm's simulation: one fixed step a frame. */
#include "swarm.h"

enum { FIREFLY_SPEED = 56, HATCH_FRAMES = 3, HATCH_DISTANCE = 420, LANTERN_HEALING = 40 };

static const GnRect WORLD = {0, 0, (WORLD_WIDTH * UNIT), (WORLD_HEIGHT * UNIT)};

/* The centre and the side are in pixels. Returns NULL if the pool is full. */
static GnEntity *spawn(Game *game, Kind kind, int32_t x, int32_t y, int32_t side)
{
    GnEntity *e = gn_pool_spawn(game->pool);
    if (!e) return NULL;
    e->kind = kind;
    e->x = (x - side / 2) * UNIT;
    e->y = (y - side / 2) * UNIT;
    e->w = e->h = side * UNIT;
    e->is_static = kind == LANTERN;
    return e;
}

void start_round(Game *game)
{
    static const int32_t places[LANTERNS][2] = {
        {800, 400}, {1080, 160}, {240, 200}, {200, 760}, {1040, 800}};
    gn_pool_clear(game->pool);
    *game = (Game){.pool = game->pool,
                   .pairs = game->pairs,
                   .random = game->random,
                   .health = FULL_HEALTH,
                   .charge = FULL_CHARGE};
    for (size_t i = 0; i < LANTERNS; i++) spawn(game, LANTERN, places[i][0], places[i][1], 24);
    game->firefly = spawn(game, FIREFLY, WORLD_WIDTH / 2, WORLD_HEIGHT / 2, 20);
}

static bool is_within(const GnEntity *a, const GnEntity *b, int32_t pixels)
{
    uint64_t reach = (uint64_t)pixels * UNIT;
    return gn_entity_distance_squared(a, b) <= reach * reach;
}

/* Turns the velocity toward a direction, at a speed. The more inertia, the wider the turn. */
static void steer(GnEntity *e, int64_t dx, int64_t dy, int32_t speed, int32_t inertia)
{
    int64_t length = gn_clamp64(gn_square_root((uint64_t)(dx * dx + dy * dy)), 1, INT32_MAX);
    e->vx = (int32_t)((e->vx * (inertia - 1) + dx * speed / length) / inertia);
    e->vy = (int32_t)((e->vy * (inertia - 1) + dy * speed / length) / inertia);
}

/* Sooner or later the pool is full. That is no error: nothing hatches until a slot is free. */
static void hatch(Game *game)
{
    GnEntity *midge = spawn(game, MIDGE, 0, 0, 12);
    if (!midge) return;
    do {
        midge->x = gn_random_range(&game->random, 0, WORLD.w - midge->w);
        midge->y = gn_random_range(&game->random, 0, WORLD.h - midge->h);
    } while (is_within(midge, game->firefly, HATCH_DISTANCE));
    midge->scratch[SPEED] = gn_random_range(&game->random, 22, 38) + 2 * game->lit;
}

int32_t flash_radius(const Game *game)
{
    return FLASH_RADIUS * (FLASH_FRAMES - game->flash + 1) / FLASH_FRAMES;
}

/* A midge chases the firefly, and flees once the meadow is lit. The flash turns it to an ember. */
static void update_midge(Game *game, GnEntity *midge)
{
    const GnEntity *firefly = game->firefly;
    int64_t dx = firefly->x - midge->x, dy = firefly->y - midge->y;
    if (game->flash > 0 && is_within(midge, firefly, flash_radius(game))) {
        midge->kind = EMBER;
        steer(midge, -dx, -dy, 4 * UNIT, 1);
        return;
    }
    steer(midge, dx, dy, game->outcome == WON ? -FIREFLY_SPEED : midge->scratch[SPEED], 8);
    midge->vx += gn_random_range(&game->random, -5, 5);
    midge->vy += gn_random_range(&game->random, -5, 5);
}

/* A flame grows while the firefly is near, and dies down while it is not, until it has caught. */
static void update_lantern(Game *game, GnEntity *lantern)
{
    int32_t *flame = &lantern->scratch[FLAME];
    if (*flame == LANTERN_FRAMES || game->outcome != PLAYING) return;
    *flame = gn_max(*flame + (is_within(lantern, game->firefly, LANTERN_REACH) ? 1 : -1), 0);
    if (*flame < LANTERN_FRAMES) return;
    game->health = gn_min(game->health + LANTERN_HEALING, FULL_HEALTH);
    if (++game->lit == LANTERNS) game->outcome = WON;
}

static void update_firefly(Game *game, const GnInput *input)
{
    bool playing = game->outcome == PLAYING;
    int32_t speed = playing ? FIREFLY_SPEED : 0;
    steer(game->firefly, gn_input_axis_x(input) * UNIT, gn_input_axis_y(input) * UNIT, speed, 4);
    game->flash = gn_max(game->flash - 1, 0);
    game->charge = gn_min(game->charge + 1, FULL_CHARGE);
    if (playing && game->charge == FULL_CHARGE && gn_key_pressed(input, GN_KEY_SPACE)) {
        game->charge = 0;
        game->flash = FLASH_FRAMES;
    }
}

/* Midges jostle each other, and bite. The firefly's slot is the lower, so it comes first. */
static void collide(Game *game)
{
    game->bitten = false;
    gn_pairs_begin(game->pairs);
    for (GnEntity *a, *b; gn_pairs_next(game->pairs, &a, &b);) {
        if (b->kind != MIDGE) continue;
        if (a->kind == MIDGE) gn_entity_resolve(a, b);
        if (a->kind == FIREFLY && game->outcome == PLAYING) game->bitten = true;
    }
    if (game->bitten) game->health = gn_max(game->health - 2, 0);
    if (game->health == 0) game->outcome = LOST;
}

void update(Game *game, const GnInput *input)
{
    if (game->outcome != PLAYING && gn_key_pressed(input, GN_KEY_ENTER)) start_round(game);
    if (game->outcome != WON && game->frame % HATCH_FRAMES == 0) hatch(game);
    game->frame++;
    update_firefly(game, input);
    GN_EACH (e, game->pool) {
        if (e->kind == LANTERN) update_lantern(game, e);
        if (e->kind == MIDGE) update_midge(game, e);
        if (e->kind == EMBER && ++e->scratch[AGE] == EMBER_FRAMES) gn_pool_kill(game->pool, e);
        /* gn_entity_move's limit is meant for whole pixels, and here there is no box to outrun. */
        e->x += e->vx;
        e->y += e->vy;
        gn_entity_confine(e, WORLD);
    }
    collide(game);
}
