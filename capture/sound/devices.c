/* Each of the card's frames is the mean of the stretch of the device's sound that it covers. Every
 * sample counts, whatever the rate, and a device at the card's own rate comes out unchanged. */
#include "capture/sound/devices.h"

#include <string.h>

#define FORMAT_BITS 0x00FF
#define FORMAT_FLOAT 0x0100
#define FORMAT_BIG_ENDIAN 0x1000
#define FORMAT_SIGNED 0x8000
#define SECOND_NS 1000000000
#define SEAM_NS 100000 /* Buffers that lie this close follow one another. */

static int32_t read_sample(const uint8_t *at, uint16_t format)
{
    size_t size = (format & FORMAT_BITS) / 8;
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint32_t)at[format & FORMAT_BIG_ENDIAN ? i : size - 1 - i] << (24 - 8 * i);
    if (!(format & FORMAT_FLOAT))
        return (int16_t)((format & FORMAT_SIGNED ? bits : bits ^ 0x80000000u) >> 16);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (value > -1 && value < 1) return (int32_t)(value * 32768);
    return value > 0 ? INT16_MAX : value < 0 ? INT16_MIN : 0;
}

static int32_t (*open_block(GnDeviceMix *mix, int64_t number))[2]
{
    size_t index = mix->open.count;
    while (index > 0 && mix->open.items[index - 1].number > number) index--;
    if (index > 0 && mix->open.items[index - 1].number == number)
        return mix->open.items[index - 1].sums;
    GnOpenBlock block = {number, gn_heap_alloc(GN_CARD_BLOCK_FRAMES, sizeof *block.sums)};
    gn_list_push(&mix->open, block);
    memmove(&mix->open.items[index + 1], &mix->open.items[index],
            (mix->open.count - 1 - index) * sizeof block);
    mix->open.items[index] = block;
    return block.sums;
}

static void finish_frame(GnDeviceMix *mix, GnDeviceStream *stream)
{
    int32_t left = (int32_t)(stream->sums[0] / stream->rate),
            right = (int32_t)(stream->sums[1] / stream->rate);
    if (left != 0 || right != 0) {
        int32_t *sum = open_block(
            mix, stream->frame / GN_CARD_BLOCK_FRAMES)[stream->frame % GN_CARD_BLOCK_FRAMES];
        sum[0] += left;
        sum[1] += right;
    }
    stream->frame++;
    stream->sums[0] = stream->sums[1] = stream->filled = 0;
}

/* A device's frame is GN_CARD_RATE units long, and the card's is `rate`. */
static void add_frame(GnDeviceMix *mix, GnDeviceStream *stream, const int32_t sides[2])
{
    for (int32_t left = GN_CARD_RATE; left > 0;) {
        int32_t part = gn_min(left, stream->rate - stream->filled);
        stream->sums[0] += (int64_t)sides[0] * part;
        stream->sums[1] += (int64_t)sides[1] * part;
        stream->filled += part;
        left -= part;
        if (stream->filled == stream->rate) finish_frame(mix, stream);
    }
}

static bool makes_sense(const GnDeviceBuffer *buffer)
{
    int32_t bits = buffer->format & FORMAT_BITS;
    return buffer->device >= 0 && buffer->device < GN_SOUND_DEVICE_LIMIT && buffer->rate > 0 &&
           buffer->channels > 0 && buffer->starts_ns >= 0 &&
           (bits == 8 || bits == 16 || bits == 32);
}

void gn_device_mix_add(GnDeviceMix *mix, const GnDeviceBuffer *buffer)
{
    if (!makes_sense(buffer)) return;
    GnDeviceStream *stream = &mix->streams[buffer->device];
    int64_t start = buffer->starts_ns;
    if (stream->rate != buffer->rate || llabs(start - stream->next_ns) > SEAM_NS)
        *stream =
            (GnDeviceStream){buffer->rate, .frame = start / SECOND_NS * GN_CARD_RATE +
                                                    start % SECOND_NS * GN_CARD_RATE / SECOND_NS};
    stream->frame = gn_clamp64(stream->frame, mix->first_open * GN_CARD_BLOCK_FRAMES, INT64_MAX);

    size_t sample_bytes = (buffer->format & FORMAT_BITS) / 8, channels = buffer->channels;
    int64_t frames = (int64_t)(buffer->samples.size / (sample_bytes * channels));
    const uint8_t *at = buffer->samples.data;
    for (int64_t i = 0; i < frames; i++) {
        /* Further channels are added to the two sides in turn. */
        int32_t sides[2] = {0, 0};
        for (size_t c = 0; c < channels; c++, at += sample_bytes)
            sides[c % 2] += read_sample(at, buffer->format);
        if (channels == 1) sides[1] = sides[0];
        add_frame(mix, stream, sides);
    }
    stream->next_ns = start + frames * SECOND_NS / buffer->rate;
}

bool gn_device_mix_take(GnDeviceMix *mix, int64_t limit, GnCardBlock *out)
{
    if (mix->open.count == 0 || mix->open.items[0].number >= limit) {
        mix->first_open = gn_clamp64(limit, mix->first_open, INT64_MAX / 2 / GN_CARD_BLOCK_FRAMES);
        return false;
    }
    GnOpenBlock block = mix->open.items[0];
    out->number = block.number;
    for (size_t i = 0; i < GN_CARD_BLOCK_FRAMES; i++) {
        for (size_t side = 0; side < 2; side++)
            out->samples[i][side] = (int16_t)gn_clamp(block.sums[i][side], INT16_MIN, INT16_MAX);
    }
    free(block.sums);
    memmove(mix->open.items, mix->open.items + 1, --mix->open.count * sizeof block);
    if (mix->open.count == 0) {
        free(mix->open.items);
        memset(&mix->open, 0, sizeof mix->open);
    }
    return true;
}
