/* For each slice, the frames that it passes over are read into a row for each channel, and the
 * output is drawn as straight lines between them. */
#include "core/sound/sampler.h"

#include "core/mem.h"

#define STRIDE_ONE 65536
#define SPEED_LIMIT 8 /* Frames of the recording for one of the output. */
#define KEPT_FRAMES 2
#define ROW_FRAMES (KEPT_FRAMES + SPEED_LIMIT * GN_SLICE_FRAMES)

static void unpack(const GnSoundPacket *packet, uint32_t first, uint32_t count,
                   GnSoundHistory *history, int16_t *out)
{
    uint32_t predictor = packet->choice / GN_PACKET_SCALES;
    int32_t unit = gn_packet_unit(packet->choice % GN_PACKET_SCALES);
    GnSoundHistory past = *history;
    for (uint32_t i = first; i < first + count; i++) {
        int32_t error = ((packet->errors[i / 2] >> (i % 2 * 4) & 15) ^ 8) - 8;
        int32_t sample = gn_packet_predict(predictor, past) + error * unit;
        if (sample != (int16_t)sample) sample = sample < 0 ? INT16_MIN : INT16_MAX;
        past = (GnSoundHistory){sample, past.last};
        *out++ = (int16_t)sample;
    }
    *history = past;
}

/* Reads frames that all lie within the recording. */
static void read_channel(GnSampler *sampler, const GnSound *sound, uint32_t channel, uint32_t count,
                         int16_t *out)
{
    size_t frame = sampler->next_frame, channels = sound->channels;
    if (sound->kind == GN_SOUND_EXACT) {
        const int16_t *samples = (const int16_t *)gn_sound_data(sound) + frame * channels + channel;
        if (channels == 1)
            memcpy(out, samples, count * sizeof *out);
        else
            for (size_t i = 0; i < count; i++) out[i] = samples[2 * i];
        return;
    }
    const GnSoundPacket *packet =
        (const GnSoundPacket *)gn_sound_data(sound) + frame / GN_PACKET_FRAMES * channels + channel;
    for (uint32_t first = sampler->next_frame % GN_PACKET_FRAMES; count > 0;
         first = 0, packet += channels) {
        uint32_t part = gn_min((int32_t)count, (int32_t)(GN_PACKET_FRAMES - first));
        unpack(packet, first, part, &sampler->history[channel], out);
        out += part;
        count -= part;
    }
}

/* Fills the rows with the two frames that were kept and `count` more, and keeps the last two. */
static void read_rows(GnSampler *sampler, const GnSound *sound, bool loops, uint32_t count,
                      int16_t rows[2][ROW_FRAMES])
{
    uint32_t filled = KEPT_FRAMES, end = KEPT_FRAMES + count;
    while (filled < end && sampler->next_frame < sound->length) {
        uint32_t left = sound->length - sampler->next_frame;
        uint32_t part = end - filled < left ? end - filled : left;
        for (uint32_t c = 0; c < sound->channels; c++)
            read_channel(sampler, sound, c, part, rows[c] + filled);
        filled += part;
        sampler->next_frame += part;
        if (loops && sampler->next_frame == sound->length) {
            sampler->next_frame = 0;
            sampler->history[0] = sampler->history[1] = (GnSoundHistory){0};
        }
    }
    sampler->padding += end - filled;
    for (uint32_t c = 0; c < sound->channels; c++) {
        for (uint32_t i = filled; i < end; i++) rows[c][i] = 0;
        memcpy(rows[c], sampler->between[c], sizeof *sampler->between);
        memcpy(sampler->between[c], rows[c] + count, sizeof *sampler->between);
    }
}

static void stretch(const int16_t *row, uint32_t position, uint32_t stride, int16_t *out)
{
    for (size_t i = 0; i < GN_SLICE_FRAMES; i++, position += stride) {
        const int16_t *pair = row + position / STRIDE_ONE;
        out[i] =
            (int16_t)(pair[0] + ((int64_t)(pair[1] - pair[0]) * (position % STRIDE_ONE) >> 16));
    }
}

void gn_sampler_start(GnSampler *sampler, const GnSound *sound, bool loops, GnGains gains)
{
    int16_t rows[2][ROW_FRAMES];
    *sampler = (GnSampler){.gains = gains};
    read_rows(sampler, sound, loops, KEPT_FRAMES, rows);
}

bool gn_sampler_mix(GnSampler *sampler, const GnSound *sound, bool loops, int32_t pitch,
                    GnGains gains, GnSlice *slice)
{
    uint32_t natural = (sound->pace * STRIDE_ONE + GN_SOUND_RATE / 2) / GN_SOUND_RATE;
    uint32_t stride = gn_clamp((int64_t)gn_transpose(natural, pitch), 1, SPEED_LIMIT * STRIDE_ONE);
    uint32_t end = sampler->fraction + stride * GN_SLICE_FRAMES;
    int16_t rows[2][ROW_FRAMES], stretched[2][GN_SLICE_FRAMES];
    read_rows(sampler, sound, loops, end / STRIDE_ONE, rows);

    bool is_stereo = sound->channels == 2;
    if (stride == STRIDE_ONE && sampler->fraction == 0) {
        gn_slice_add(slice, rows[0], rows[is_stereo], &sampler->gains, gains);
    } else {
        stretch(rows[0], sampler->fraction, stride, stretched[0]);
        if (is_stereo) stretch(rows[1], sampler->fraction, stride, stretched[1]);
        gn_slice_add(slice, stretched[0], stretched[is_stereo], &sampler->gains, gains);
    }
    sampler->fraction = end % STRIDE_ONE;
    return sampler->padding < KEPT_FRAMES;
}
