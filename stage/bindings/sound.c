/* Bindings for sound. The small player has them too, with no mixer behind them, so that sound does
 * not keep a game from the releases that have none. Scripts see the same results in both. */
#include "stage/bindings/bindings.h"

#define PICO_8_STOP (-1) /* music(-1) */

/* A float argument times `scale`, to the nearest whole number. */
static int32_t scaled(const GnSunCall *call, uint32_t index, GnFixed fallback, int32_t scale)
{
    GnFixed limit = gn_fixed_from_int(1000000);
    GnFixed value = gn_clamp64(gn_sun_float_or(call, index, fallback), -limit, limit);
    return gn_pixel_of(value * scale + GN_FIXED_ONE / 2);
}

/* The volume, pan and semitones that follow the first argument. */
static GnVoiceLevels levels_of(const GnSunCall *call)
{
    return (GnVoiceLevels){scaled(call, 1, GN_FIXED_ONE, 100), scaled(call, 2, 0, 100),
                           scaled(call, 3, 0, 100)};
}

static GnMixer *mixer_of(const GnSunCall *call)
{
    return gn_caller_stage(call)->mixer;
}

static bool names_a_sound(GnSunCall *call)
{
    if (gn_find(gn_game_extras(gn_caller_stage(call)->game)->sounds, gn_sun_key(call, 0)))
        return true;
    gn_call_lacks(call, "the game", "sound", 0);
    return false;
}

static GnSunValue start(GnSunCall *call, bool loops)
{
    GnStage *stage = gn_caller_stage(call);
    if (!names_a_sound(call)) return 0;
    if (!GN_FULL_PLAYER) return stage->silent_voices = stage->silent_voices % INT32_MAX + 1;
    GnVoiceLevels levels = levels_of(call);
    /* In a description, a volume of 0 would select 100. */
    GnVoiceDesc desc = {levels.volume > 0 ? levels.volume : -1, levels.pan, levels.pitch, 0, loops};
    return gn_mixer_play(stage->mixer, gn_game_sound(stage->game, gn_sun_key(call, 0)), desc);
}

GnSunValue gn_bind_sfx(GnSunCall *call)
{
    return start(call, false);
}

GnSunValue gn_bind_sfx_loop(GnSunCall *call)
{
    return start(call, true);
}

GnSunValue gn_bind_sfx_set(GnSunCall *call)
{
    if (GN_FULL_PLAYER)
        gn_mixer_set(mixer_of(call), gn_sun_key(call, 0), levels_of(call),
                     scaled(call, 4, 0, 1000));
    return 0;
}

GnSunValue gn_bind_sfx_stop(GnSunCall *call)
{
    if (GN_FULL_PLAYER)
        gn_mixer_stop(mixer_of(call), gn_sun_key(call, 0), scaled(call, 1, 0, 1000));
    return 0;
}

GnSunValue gn_bind_music(GnSunCall *call)
{
    bool stops = call->count == 0 || gn_sun_int(call, 0) == PICO_8_STOP;
    if ((!stops && !names_a_sound(call)) || !GN_FULL_PLAYER) return 0;
    const GnStage *stage = gn_caller_stage(call);
    const GnSound *sound = stops ? NULL : gn_game_sound(stage->game, gn_sun_key(call, 0));
    int32_t fade_ms = scaled(call, 1, 0, 1000);
    GnVoiceLevels levels = {.volume = scaled(call, 2, GN_FIXED_ONE, 100)};
    gn_mixer_set(stage->mixer, gn_mixer_music(stage->mixer, sound, fade_ms), levels, fade_ms);
    return 0;
}

GnSunValue gn_bind_music_stop(GnSunCall *call)
{
    if (GN_FULL_PLAYER) gn_mixer_music(mixer_of(call), NULL, scaled(call, 0, 0, 1000));
    return 0;
}

GnSunValue gn_bind_sound_volume(GnSunCall *call)
{
    if (GN_FULL_PLAYER) gn_mixer_set_volume(mixer_of(call), scaled(call, 0, 0, 100));
    return 0;
}
