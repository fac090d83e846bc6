/* The voices: starting, fading and ending them, and adding them up. */
#include "core/sound/mixer.h"

#include "core/mem.h"

#define CENT 65536
/* Set in the voices of music, which are numbered apart: effects count 1, 2, 3 whatever it does. */
#define MUSIC_ID 0x80000000u

static GnFineLevels refine(GnVoiceLevels levels)
{
    return (GnFineLevels){
        (int32_t)((int64_t)gn_clamp(levels.volume, 0, GN_VOLUME_LIMIT) * GN_GAIN_ONE / 100),
        gn_clamp(levels.pan, -GN_PAN_LIMIT, GN_PAN_LIMIT) * GN_GAIN_ONE / GN_PAN_LIMIT,
        gn_clamp(levels.pitch, -GN_PITCH_LIMIT, GN_PITCH_LIMIT) * CENT};
}

static GnGains gains_of(const GnMixer *mixer, const GnMixerVoice *voice)
{
    int32_t gain = (int32_t)((int64_t)voice->levels.volume * mixer->volume / 100);
    return gn_gains_pan((GnGains){gain, gain}, voice->levels.pan);
}

static GnMixerVoice *find_voice(GnMixer *mixer, GnVoice id)
{
    for (size_t i = 0; mixer && i < GN_MIXER_VOICES; i++) {
        GnMixerVoice *voice = &mixer->voices[i];
        if (voice->sound && voice->id == id) return voice;
    }
    return NULL;
}

/* A free voice, or else the oldest that was going to end anyway, or NULL. */
static GnMixerVoice *spare_voice(GnMixer *mixer)
{
    GnMixerVoice *oldest = NULL;
    for (size_t i = 0; i < GN_MIXER_VOICES; i++) {
        GnMixerVoice *voice = &mixer->voices[i];
        if (!voice->sound) return voice;
        bool is_older = !oldest || voice->id < oldest->id;
        if (is_older && (!voice->loops || voice->is_stopping)) oldest = voice;
    }
    return oldest;
}

static void start_voice(GnMixer *mixer, GnVoice id, const GnSound *sound, GnVoiceDesc desc)
{
    GnMixerVoice *voice = spare_voice(mixer);
    if (!voice) return;
    memset(voice, 0, sizeof *voice);
    voice->sound = sound;
    voice->id = id;
    voice->loops = desc.loops;
    voice->levels = voice->target =
        refine((GnVoiceLevels){desc.volume != 0 ? desc.volume : 100, desc.pan, desc.pitch});
    if (desc.fade_ms > 0) {
        voice->levels.volume = 0;
        voice->fade_slices = gn_slices_in(desc.fade_ms);
    }
    if (sound->kind != GN_SOUND_TUNE)
        gn_sampler_start(&voice->source.sampler, sound, desc.loops, gains_of(mixer, voice));
}

static void fade(GnMixerVoice *voice)
{
    if (voice->fade_slices == 0) return;
    GnFineLevels *levels = &voice->levels;
    levels->volume += (voice->target.volume - levels->volume) / voice->fade_slices;
    levels->pan += (voice->target.pan - levels->pan) / voice->fade_slices;
    levels->pitch += (voice->target.pitch - levels->pitch) / voice->fade_slices;
    voice->fade_slices--;
}

static void mix_voice(const GnMixer *mixer, GnMixerVoice *voice, GnSlice *slice)
{
    fade(voice);
    const GnSound *sound = voice->sound;
    int32_t pitch = voice->levels.pitch / CENT;
    GnGains gains = gains_of(mixer, voice);
    bool has_more =
        sound->kind == GN_SOUND_TUNE
            ? gn_synth_mix(&voice->source.synth, sound, voice->loops, pitch, gains, slice)
            : gn_sampler_mix(&voice->source.sampler, sound, voice->loops, pitch, gains, slice);
    if (!has_more || (voice->is_stopping && voice->fade_slices == 0)) voice->sound = NULL;
}

static void mix_slice(GnMixer *mixer)
{
    GnSlice slice = {0};
    for (size_t i = 0; i < GN_MIXER_VOICES; i++) {
        if (mixer->voices[i].sound) mix_voice(mixer, &mixer->voices[i], &slice);
    }
    for (size_t i = 0; i < GN_SLICE_FRAMES; i++) {
        for (size_t side = 0; side < 2; side++) {
            int32_t sum = slice.sums[i][side] + (1 << GN_SLICE_EXTRA_BITS) / 2;
            mixer->mixed[i][side] =
                (int16_t)gn_clamp(sum >> GN_SLICE_EXTRA_BITS, INT16_MIN, INT16_MAX);
        }
    }
    mixer->unused_frames = GN_SLICE_FRAMES;
}

size_t gn_mixer_bytes(void)
{
    return gn_align_up(sizeof(GnMixer), GN_ARENA_ALIGNMENT);
}

GnMixer *gn_mixer_make(GnArena *arena)
{
    GnMixer *mixer = gn_arena_new(arena, GnMixer, 1);
    if (mixer) mixer->volume = 100;
    return mixer;
}

GnVoice gn_mixer_play(GnMixer *mixer, const GnSound *sound, GnVoiceDesc desc)
{
    if (!mixer || !sound) return 0;
    /* The number does not depend on which voices are free, since that depends on the card. */
    mixer->last_id = mixer->last_id % INT32_MAX + 1;
    start_voice(mixer, mixer->last_id, sound, desc);
    return mixer->last_id;
}

void gn_mixer_set(GnMixer *mixer, GnVoice voice, GnVoiceLevels levels, int32_t fade_ms)
{
    GnMixerVoice *found = find_voice(mixer, voice);
    if (!found || found->is_stopping) return;
    found->target = refine(levels);
    found->fade_slices = gn_slices_in(fade_ms);
}

void gn_mixer_stop(GnMixer *mixer, GnVoice voice, int32_t fade_ms)
{
    if (mixer && voice == mixer->music_id) mixer->music = NULL;
    GnMixerVoice *found = find_voice(mixer, voice);
    if (!found) return;
    int32_t slices = gn_slices_in(fade_ms);
    found->fade_slices = found->is_stopping ? gn_min(found->fade_slices, slices) : slices;
    found->target.volume = 0;
    found->is_stopping = true;
}

GnVoice gn_mixer_music(GnMixer *mixer, const GnSound *sound, int32_t fade_ms)
{
    if (!mixer) return 0;
    if (sound && sound == mixer->music) return mixer->music_id;
    gn_mixer_stop(mixer, mixer->music_id, fade_ms);
    mixer->music = sound;
    if (!sound) return 0;
    mixer->music_id = (mixer->music_id + 1) | MUSIC_ID;
    start_voice(mixer, mixer->music_id, sound, (GnVoiceDesc){.fade_ms = fade_ms, .loops = true});
    return mixer->music_id;
}

void gn_mixer_set_volume(GnMixer *mixer, int32_t volume)
{
    if (mixer) mixer->volume = gn_clamp(volume, 0, 100);
}

void gn_mixer_render(GnMixer *mixer, int16_t *out, size_t frames)
{
    if (!mixer) memset(out, 0, frames * 2 * sizeof *out);
    while (mixer && frames > 0) {
        if (mixer->unused_frames == 0) mix_slice(mixer);
        size_t count = frames < mixer->unused_frames ? frames : mixer->unused_frames;
        memcpy(out, mixer->mixed[GN_SLICE_FRAMES - mixer->unused_frames], count * 2 * sizeof *out);
        mixer->unused_frames -= count;
        frames -= count;
        out += 2 * count;
    }
}
