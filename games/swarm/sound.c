/* What swarm sounds like. It listens to the simulation, which knows nothing of it. */
#include "swarm.h"

enum { BITE_FRAMES = 8, HUM_VOLUME_LIMIT = 100, HUM_REACH = 200, HUM_GLIDE_MS = 150 };

static const char *const TEXTS[EFFECTS] = {
    [HUM] = "step 2000 track saw volume 25 vibrato 25 pan -40 attack 30 bb3:99"
            "          track saw volume 20 vibrato 45 pan 40 attack 30 b3:99",
    [FLASH] = "step 50 track noise volume 70 decay 320 c8>c4:7"
              "        track sine volume 80 decay 280 c5>c7:6",
    [BITE] = "step 30 track square duty 15 volume 55 decay 90 e4>e3:3",
    [KINDLE] = "step 80 track sine decay 600 release 400 c5 e5 g5 c6:6",
    [DAWN] = "step 130 track triangle decay 700 sustain 30 release 500 .:4 g5 a5 c6 e6:2 d6 g6:7"
             "         track sine volume 80 attack 200 release 700 .:4 c4:6 g4:7",
    [DARK] = "step 200 track triangle decay 600 sustain 40 release 400 e4 d4 c4 a3>a2:5"};

void make_sounds(GnArena *arena, Sounds *sounds)
{
    *sounds = (Sounds){.mixer = gn_mixer_make(arena)};
    for (Effect effect = 0; effect < EFFECTS; effect++)
        sounds->effects[effect] = gn_sound_compile(arena, "effect", TEXTS[effect], NULL);
    sounds->hum = gn_mixer_play(sounds->mixer, sounds->effects[HUM],
                                (GnVoiceDesc){.loops = true, .fade_ms = HUM_GLIDE_MS});
}

static void play(const Sounds *sounds, Effect effect, int32_t pitch)
{
    gn_mixer_play(sounds->mixer, sounds->effects[effect], (GnVoiceDesc){.pitch = pitch});
}

/* The midges hum louder the more of them are near, and from the side where most of those are. */
static GnVoiceLevels hum_of(const Game *game)
{
    const uint64_t reach = (uint64_t)HUM_REACH * UNIT;
    int32_t near = 0, side = 0;
    GN_EACH (e, game->pool) {
        if (e->kind != MIDGE || gn_entity_distance_squared(e, game->firefly) > reach * reach)
            continue;
        near++;
        side += (e->x - game->firefly->x) / UNIT;
    }
    return (GnVoiceLevels){.volume =
                               game->outcome == PLAYING ? gn_min(8 * near, HUM_VOLUME_LIMIT) : 0,
                           .pan = side / gn_max(2 * near, 1)};
}

void play_sounds(Sounds *sounds, const Game *game, int64_t ticks)
{
    gn_mixer_set(sounds->mixer, sounds->hum, hum_of(game), HUM_GLIDE_MS);
    if (game->flash == FLASH_FRAMES) play(sounds, FLASH, 0);
    if (game->lit > sounds->lit) play(sounds, KINDLE, 200 * sounds->lit);
    if (game->outcome != sounds->outcome && game->outcome != PLAYING)
        play(sounds, game->outcome == WON ? DAWN : DARK, 0);
    sounds->bite_wait = gn_max(sounds->bite_wait - 1, 0);
    if (game->bitten && sounds->bite_wait == 0) {
        play(sounds, BITE, 0);
        sounds->bite_wait = BITE_FRAMES;
    }
    sounds->lit = game->lit;
    sounds->outcome = game->outcome;
    gn_mixer_update(sounds->mixer, ticks);
}
