/* swarm's start-up and loop. All memory is taken here, once. */
#include "swarm.h"

/* Tells the harness what belongs to the simulation, and what must always hold. */
static void declare(const Game *game)
{
    GN_DECLARE("x", game->firefly->x);
    GN_DECLARE("y", game->firefly->y);
    GN_DECLARE("health", game->health);
    GN_DECLARE("lit", game->lit);
    GN_DECLARE("entities", game->pool->count);
    GN_DECLARE("outcome", game->outcome);
    GN_EXPECT(game->health >= 0 && game->health <= FULL_HEALTH);
    GN_EXPECT(game->firefly->alive);
}

int gn_main(void)
{
    GnArena arena = gn_system_arena(gn_view_bytes() + (256 << 10));
    GnView *view = gn_view_make(&arena);
    Game game = {.pool = gn_pool_make(&arena, (GnPoolDesc){POOL_CAPACITY}),
                 .random = gn_random_seed(2, 1)};
    game.pairs = game.pool ? gn_pairs_make(&arena, game.pool) : NULL;
    Art art;
    if (!view || !game.pairs || !make_art(&arena, &art)) return 1;
    Sounds sounds;
    make_sounds(&arena, &sounds);

    GnInput input = {.releases_on_alt = true};
    start_round(&game);
    for (GnLoop loop = gn_loop_start(2);; gn_loop_wait(&loop)) {
        gn_input_poll(&input);
        if (gn_key_pressed(&input, GN_KEY_ESC)) return 0;
        update(&game, &input);
        declare(&game);
        play_sounds(&sounds, &game, loop.ticks);

        gn_view_begin(view);
        draw(view, &art, &game, loop.ticks);
        gn_view_present(view);
    }
}
