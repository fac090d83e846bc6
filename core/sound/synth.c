/* A phase goes once round its 32 bits in each period of a wave. */
#include "core/sound/synth.h"

/* A quarter of the loudest sample, so that four tracks at full volume do not clip. */
#define PEAK 8191
#define HALF_TURN 0x80000000u
#define A4_KEY 69
#define A4_STRIDE ((uint32_t)((UINT64_C(440) << 32) / GN_SOUND_RATE))
#define VIBRATO_HZ 6
#define VIBRATO_STRIDE ((uint32_t)(((uint64_t)VIBRATO_HZ * GN_SLICE_FRAMES << 32) / GN_SOUND_RATE))
#define NOISE_VALUES_SHIFT 4 /* Noise takes a new value 16 times in a period. */

static int32_t triangle(uint32_t phase)
{
    int32_t rising = (int32_t)((phase + HALF_TURN / 2) >> 16);
    return ((rising < 32768 ? rising : 65536 - rising) - 16384) * PEAK / 16384;
}

/* A parabola for each half, bent once more, is within 0.2% of the sine. */
static int32_t sine(uint32_t phase)
{
    int32_t x = (int32_t)(phase >> 16 & 0x7FFF);
    int32_t y = x * (32768 - x) >> 13;
    y += ((y * y >> 15) - y) * 7373 >> 15;
    return (phase < HALF_TURN ? y : -y) * PEAK / 32768;
}

/* A sharp jump has overtones above half the rate, which fold back as notes that are out of tune.
 * So the sample on either side of the jump is rounded off by a parabola. */
static int32_t saw(uint32_t phase, uint32_t stride)
{
    int32_t value = ((int32_t)(phase >> 16) - 32768) * PEAK / 32768;
    uint32_t distance = phase < HALF_TURN ? phase : ~phase;
    if (distance >= stride) return value;
    int32_t nearness = (int32_t)((uint64_t)(stride - distance) * 32768 / stride);
    int32_t rounding = (nearness * nearness >> 15) * PEAK / 32768;
    return phase < HALF_TURN ? value + rounding : value - rounding;
}

static void oscillate(GnSynthTrack *state, const GnTrack *track, uint32_t stride, int16_t *out)
{
    uint32_t phase = state->phase, width = track->duty * (UINT32_MAX / 100);
    /* A square is the difference of two saws. That has no offset, so a narrow one is scaled down.
     */
    int32_t square_scale = 50 * 256 / gn_max(track->duty, 100 - track->duty);
    for (size_t i = 0; i < GN_SLICE_FRAMES; i++, phase += stride) {
        int32_t value;
        switch ((GnWave)track->wave) {
        case GN_WAVE_SQUARE:
            value = (saw(phase - width, stride) - saw(phase, stride)) * square_scale / 256;
            break;
        case GN_WAVE_TRIANGLE: value = triangle(phase); break;
        case GN_WAVE_SAW: value = saw(phase + HALF_TURN, stride); break;
        case GN_WAVE_SINE: value = sine(phase); break;
        default:
            if (phase << NOISE_VALUES_SHIFT < (uint64_t)stride << NOISE_VALUES_SHIFT)
                state->noise = state->noise * 1664525 + 1013904223;
            value = ((int32_t)(state->noise >> 16) - 32768) * PEAK / 32768;
        }
        out[i] = (int16_t)value;
    }
    state->phase = phase;
}

static void release(GnSynthTrack *state, const GnTrack *track)
{
    if (state->part == GN_ENVELOPE_RELEASE) return;
    state->part = GN_ENVELOPE_RELEASE;
    state->release_step = state->level / gn_slices_in(track->release_ms) + 1;
}

static void step_track(GnSynthTrack *state, const GnTrack *track, const GnNote *notes)
{
    if (state->steps_left > 0 && --state->steps_left > 0) return;
    const GnNote *note =
        state->notes_begun < track->note_count ? &notes[state->notes_begun++] : NULL;
    state->steps_left = note ? note->steps : 0;
    if (!note || note->key == GN_NOTE_REST) {
        release(state, track);
        return;
    }
    state->note = note;
    state->part = GN_ENVELOPE_ATTACK;
    state->level = 0;
    state->age = 0;
}

static void begin_step(GnSynth *synth, const GnSound *tune, bool loops)
{
    bool starts_over = loops && synth->steps_begun == tune->length;
    synth->steps_begun = starts_over ? 1 : synth->steps_begun + 1;
    synth->until_step += (int32_t)tune->pace;
    const GnTrack *tracks = gn_sound_data(tune);
    const GnNote *notes = (const GnNote *)(tracks + tune->channels);
    for (uint32_t t = 0; t < tune->channels; notes += tracks[t++].note_count) {
        GnSynthTrack *state = &synth->tracks[t];
        if (starts_over) state->notes_begun = state->steps_left = 0;
        if (synth->steps_begun <= tune->length)
            step_track(state, &tracks[t], notes);
        else
            release(state, &tracks[t]);
    }
}

static void follow_envelope(GnSynthTrack *state, const GnTrack *track)
{
    int32_t sustain = (int32_t)((int64_t)GN_GAIN_ONE * track->sustain / 100);
    if (state->part == GN_ENVELOPE_ATTACK) {
        state->level += GN_GAIN_ONE / gn_slices_in(track->attack_ms) + 1;
        if (state->level >= GN_GAIN_ONE) state->part = GN_ENVELOPE_DECAY;
        state->level = gn_min(state->level, GN_GAIN_ONE);
    } else if (state->part == GN_ENVELOPE_DECAY) {
        int32_t fall = (GN_GAIN_ONE - sustain) / gn_slices_in(track->decay_ms) + 1;
        state->level = gn_max(state->level - fall, sustain);
    } else {
        state->level = gn_max(state->level - state->release_step, 0);
    }
}

/* The note's pitch at this moment, in cents from a4. */
static int32_t cents_of(const GnSynthTrack *state, const GnTrack *track, const GnSound *tune)
{
    const GnNote *note = state->note;
    int32_t cents = (note->key - A4_KEY) * 100;
    if (note->last_key != note->key) {
        int64_t whole = (int64_t)note->steps * tune->pace;
        int64_t past = gn_clamp64((int64_t)state->age * GN_SLICE_FRAMES * 256, 0, whole);
        cents += (int32_t)(past * (note->last_key - note->key) * 100 / whole);
    }
    return cents + sine(state->age * VIBRATO_STRIDE) * track->vibrato / PEAK;
}

/* A note's first slice goes down to silence, so that two equal notes are heard as two. Returns
 * whether there is more to hear. */
static bool mix_track(GnSynthTrack *state, const GnTrack *track, const GnSound *tune, int32_t pitch,
                      GnGains gains, GnSlice *slice)
{
    if (!state->note) return false;
    int64_t level = (int64_t)state->level * state->note->volume / 100;
    gains = (GnGains){(int32_t)(gains.left * level / GN_GAIN_ONE),
                      (int32_t)(gains.right * level / GN_GAIN_ONE)};
    gains = gn_gains_pan(gains, track->pan * GN_GAIN_ONE / GN_PAN_LIMIT);
    if (level > 0 || state->gains.left > 0 || state->gains.right > 0) {
        uint64_t stride = gn_transpose(A4_STRIDE, cents_of(state, track, tune) + pitch);
        int16_t wave[GN_SLICE_FRAMES];
        oscillate(state, track, gn_clamp((int64_t)stride, 1, INT32_MAX), wave);
        gn_slice_add(slice, wave, wave, &state->gains, gains);
    }
    state->age++;
    follow_envelope(state, track);
    return level > 0;
}

bool gn_synth_mix(GnSynth *synth, const GnSound *tune, bool loops, int32_t pitch, GnGains gains,
                  GnSlice *slice)
{
    if (synth->until_step <= 0 && synth->steps_begun <= tune->length)
        begin_step(synth, tune, loops);
    bool is_playing = synth->steps_begun <= tune->length;
    if (is_playing) synth->until_step -= GN_SLICE_FRAMES * 256;
    const GnTrack *tracks = gn_sound_data(tune);
    for (uint32_t t = 0; t < tune->channels; t++)
        is_playing |= mix_track(&synth->tracks[t], &tracks[t], tune, pitch, gains, slice);
    return is_playing;
}
