/* A windowed sinc filter. It is ours, and in integers, because goldens hash the result: a library's
 * floating-point filter rounds differently from one processor to the next. */
#include "gnista/fixed.h"
#include "gnista/sound.h"
#include "support/heap.h"
#include "tools/import/audio.h"

/* The places between two frames for which there are weights. For every usual rate they are exact.
 */
#define PHASES 882
#define ZERO_CROSSINGS 24 /* On each side. */
#define PASSED_PERCENT 92 /* Of the frequencies that the lower of the two rates can hold. */
#define WEIGHT_BITS 24

typedef struct Filter {
    GnFixed cutoff; /* Zero crossings a frame. */
    int32_t reach;  /* Frames on each side. */
    int32_t *weights[PHASES];
} Filter;

/* The sinc under a Blackman window, at `x` zero crossings from its middle. */
static GnFixed kernel(GnFixed x)
{
    if (x == 0) return GN_FIXED_ONE;
    if (gn_fixed_abs(x) >= gn_fixed_from_int(ZERO_CROSSINGS)) return 0;
    GnFixed angle = gn_fixed_mul(x, GN_FIXED_PI), turn = angle / ZERO_CROSSINGS;
    GnFixed window =
        (42 * GN_FIXED_ONE + 50 * gn_fixed_cos(turn) + 8 * gn_fixed_cos(2 * turn)) / 100;
    return gn_fixed_mul(gn_fixed_div(gn_fixed_sin(angle), angle), window);
}

static const int32_t *weights_at(Filter *filter, size_t phase)
{
    if (filter->weights[phase]) return filter->weights[phase];
    int32_t *weights = filter->weights[phase] =
        gn_heap_alloc(2 * (size_t)filter->reach, sizeof *weights);
    for (int32_t i = 0; i < 2 * filter->reach; i++) {
        GnFixed distance =
            gn_fixed_from_int(i + 1 - filter->reach) - GN_FIXED_ONE * (int64_t)phase / PHASES;
        GnFixed weight =
            gn_fixed_mul(kernel(gn_fixed_mul(distance, filter->cutoff)), filter->cutoff);
        weights[i] = (int32_t)(weight >> (32 - WEIGHT_BITS));
    }
    return weights;
}

/* One channel by itself, with its first and last samples repeated `reach` times. */
static int16_t *padded_channel(const GnAudio *audio, size_t channel, size_t reach)
{
    int16_t *row = gn_heap_alloc(audio->frames + 2 * reach, sizeof *row);
    for (size_t i = 0; i < audio->frames + 2 * reach; i++) {
        size_t frame = gn_clamp64((int64_t)(i - reach), 0, (int64_t)audio->frames - 1);
        row[i] = audio->samples[frame * audio->channels + channel];
    }
    return row;
}

static int16_t weigh(const int16_t *samples, const int32_t *weights, int32_t count)
{
    int64_t sum = 1 << (WEIGHT_BITS - 1);
    for (int32_t i = 0; i < count; i++) sum += (int64_t)samples[i] * weights[i];
    return (int16_t)gn_clamp(sum >> WEIGHT_BITS, INT16_MIN, INT16_MAX);
}

void gn_audio_resample(GnAudio *audio)
{
    if (audio->rate == GN_SOUND_RATE) return;
    size_t rate = audio->rate, channels = audio->channels;
    Filter filter = {.cutoff = GN_FIXED_ONE * PASSED_PERCENT / 100 *
                               gn_min(audio->rate, GN_SOUND_RATE) / audio->rate};
    filter.reach = (int32_t)(gn_fixed_from_int(ZERO_CROSSINGS) / filter.cutoff) + 1;

    size_t frames = (audio->frames * GN_SOUND_RATE + rate - 1) / rate;
    int16_t *samples = gn_heap_alloc(frames * channels, sizeof *samples);
    for (size_t channel = 0; channel < channels; channel++) {
        int16_t *row = padded_channel(audio, channel, filter.reach);
        for (size_t i = 0; i < frames; i++) {
            size_t place = i * rate * PHASES / GN_SOUND_RATE;
            samples[i * channels + channel] = weigh(
                row + place / PHASES + 1, weights_at(&filter, place % PHASES), 2 * filter.reach);
        }
        free(row);
    }
    for (size_t i = 0; i < PHASES; i++) free(filter.weights[i]);
    free(audio->samples);
    *audio = (GnAudio){samples, frames, audio->channels, GN_SOUND_RATE};
}
