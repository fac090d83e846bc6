/* For each packet, the predictor that fits the original best is chosen. Then a few scales are tried
 * by decoding as the mixer will, so that no error builds up. */
#include "tools/pack/sound_encode.h"

#include <stdlib.h>

#include "core/sound/stored.h"

#define LARGEST_ERROR 7
#define SCALES_TRIED 4

typedef struct Attempt {
    GnSoundPacket packet;
    GnSoundHistory history; /* After the packet. */
    int64_t noise;
} Attempt;

/* Also gives the largest error that it leaves. */
static uint32_t choose_predictor(const int32_t *samples, GnSoundHistory history, int32_t *largest)
{
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    for (uint32_t predictor = 0; predictor < GN_PACKET_PREDICTORS; predictor++) {
        GnSoundHistory past = history;
        int64_t energy = 0;
        int32_t peak = 0;
        for (size_t i = 0; i < GN_PACKET_FRAMES; i++) {
            int32_t error = abs(samples[i] - gn_packet_predict(predictor, past));
            energy += (int64_t)error * error;
            peak = gn_max(peak, error);
            past = (GnSoundHistory){samples[i], past.last};
        }
        if (energy >= least) continue;
        least = energy;
        best = predictor;
        *largest = peak;
    }
    return best;
}

static Attempt attempt(const int32_t *samples, GnSoundHistory past, uint32_t predictor,
                       uint32_t scale)
{
    Attempt result = {.packet.choice = (uint8_t)(predictor * GN_PACKET_SCALES + scale)};
    int32_t unit = gn_packet_unit(scale);
    for (size_t i = 0; i < GN_PACKET_FRAMES; i++) {
        int32_t guess = gn_packet_predict(predictor, past), miss = samples[i] - guess;
        int32_t error = gn_clamp((miss + (miss < 0 ? -unit : unit) / 2) / unit, -LARGEST_ERROR - 1,
                                 LARGEST_ERROR);
        past = (GnSoundHistory){gn_clamp(guess + error * unit, INT16_MIN, INT16_MAX), past.last};
        result.noise += (int64_t)(samples[i] - past.last) * (samples[i] - past.last);
        result.packet.errors[i / 2] |= (uint8_t)((error & 15) << i % 2 * 4);
    }
    result.history = past;
    return result;
}

static Attempt encode_packet(const int32_t *samples, GnSoundHistory history)
{
    int32_t largest = 0;
    uint32_t predictor = choose_predictor(samples, history, &largest), scale = 0;
    while (scale + 2 < GN_PACKET_SCALES && gn_packet_unit(scale) * LARGEST_ERROR < largest) scale++;
    Attempt best = attempt(samples, history, predictor, ++scale);
    for (int tried = 1; tried < SCALES_TRIED && scale > 0; tried++) {
        Attempt finer = attempt(samples, history, predictor, --scale);
        if (finer.noise < best.noise) best = finer;
    }
    return best;
}

void gn_sound_encode(const GnAudio *audio, GnBuffer *out)
{
    bool is_exact = audio->frames <= (size_t)GN_EXACT_SOUND_SECONDS * GN_SOUND_RATE;
    size_t channels = audio->channels;
    GnSound header = {is_exact ? GN_SOUND_EXACT : GN_SOUND_PACKED, audio->channels,
                      (uint32_t)audio->frames, GN_SOUND_RATE};
    gn_buffer_add(out, &header, sizeof header);
    if (is_exact) {
        gn_buffer_add(out, audio->samples, audio->frames * channels * sizeof *audio->samples);
        return;
    }
    GnSoundHistory histories[2] = {{0}};
    for (size_t first = 0; first < audio->frames; first += GN_PACKET_FRAMES) {
        for (size_t channel = 0; channel < channels; channel++) {
            int32_t samples[GN_PACKET_FRAMES];
            for (size_t i = 0; i < GN_PACKET_FRAMES; i++) {
                size_t frame = first + i < audio->frames ? first + i : audio->frames - 1;
                samples[i] = audio->samples[frame * channels + channel];
            }
            Attempt best = encode_packet(samples, histories[channel]);
            histories[channel] = best.history;
            gn_buffer_add(out, &best.packet, sizeof best.packet);
        }
    }
}
