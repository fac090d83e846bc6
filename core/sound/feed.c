/* Keeps the sound card's queue from running dry, with as little in it as will do.
 *
 * moonshot loses ticks, so the clock cannot say how much has been played: the queue's depth does.
 * The card takes a whole block at a time, so the queue must hold a block and also all that plays
 * until the next update. That time is taken to be the longest of the game's latest frames. */
#include "core/sound/mixer.h"
#include "gnista/syscall.h"

#define QUEUE_BYTES 65536
#define FORMAT_STEREO_16 2
#define PIECE_FRAMES 512
/* A frame may be this much longer than those before it without a hole in the sound. */
#define SPARE_TICKS 1
/* One long stall must not delay every sound after it, so a frame counts as at most twice the one
 * before and this much more. It is also the guess at the very first. */
#define GROWTH_TICKS 12

static int64_t call(GnCall number, int64_t a, int64_t b)
{
    return gn_syscall(number, a, b, 0, 0, 0);
}

/* 0.2 and 0.3 have no sound, and 0.4 and 0.5 have one format and no call to choose it. */
static GnFeedFormat choose_format(void)
{
    if (call(GN_CALL_SOUND, 0, 0) < 0) return GN_FEED_NO_CARD;
    return call(GN_CALL_SOUND_FORMAT, FORMAT_STEREO_16, 0) == 0 ? GN_FEED_STEREO_16
                                                                : GN_FEED_MONO_8;
}

/* Notes the length of the frame that has just ended, and gives the ticks to provide for. */
static int32_t expect_ticks(GnFeed *feed, int64_t ticks)
{
    int64_t length = ticks - feed->last_ticks;
    feed->last_ticks = ticks;
    if (feed->frame_count++ == 0) return GROWTH_TICKS;

    int32_t before = feed->frame_ticks[(feed->frame_count - 1) % GN_FEED_MEMORY], longest = 0;
    feed->frame_ticks[feed->frame_count % GN_FEED_MEMORY] =
        (uint8_t)gn_clamp(length, 0, gn_min(before * 2 + GROWTH_TICKS, UINT8_MAX));
    for (size_t i = 0; i < GN_FEED_MEMORY; i++) longest = gn_max(longest, feed->frame_ticks[i]);
    return longest + SPARE_TICKS;
}

/* In place: the bytes are written behind the samples that are read. */
static void make_mono_8(int16_t *samples, size_t frames)
{
    uint8_t *bytes = (uint8_t *)samples;
    for (size_t i = 0; i < frames; i++)
        bytes[i] = (uint8_t)gn_min((samples[2 * i] + samples[2 * i + 1] + 65536 + 256) / 512, 255);
}

void gn_mixer_update(GnMixer *mixer, int64_t ticks)
{
    if (!mixer) return;
    GnFeed *feed = &mixer->feed;
    if (feed->format == GN_FEED_UNKNOWN) feed->format = choose_format();
    if (feed->format == GN_FEED_NO_CARD) return;

    bool is_stereo = feed->format == GN_FEED_STEREO_16;
    int32_t frame_bytes = is_stereo ? 4 : 1, block_frames = is_stereo ? 1024 : 2048;
    int32_t wanted = block_frames + expect_ticks(feed, ticks) * GN_SOUND_RATE / GN_TICKS_PER_SECOND;
    int32_t queued = gn_clamp(call(GN_CALL_SOUND, 0, 0), 0, QUEUE_BYTES) / frame_bytes;
    for (int32_t missing = gn_min(wanted, QUEUE_BYTES / frame_bytes) - queued; missing > 0;) {
        int16_t piece[2 * PIECE_FRAMES];
        int32_t frames = gn_min(missing, PIECE_FRAMES);
        gn_mixer_render(mixer, piece, frames);
        if (!is_stereo) make_mono_8(piece, frames);
        call(GN_CALL_SOUND, (int64_t)piece, (int64_t)frames * frame_bytes);
        missing -= frames;
    }
}
