/* A Linux program's audio buffers, as the card's blocks. */
#include "capture/sound/devices.h"
#include "tests/support/test.h"

enum { U8 = 0x0008, S8 = 0x8008, S16 = 0x8010, S16_BIG = 0x9010, S32 = 0x8020, F32 = 0x8120 };
#define MS INT64_C(1000000)
#define BYTES(array) ((GnBytes){(const uint8_t *)(array), sizeof(array)})

static int16_t heard[4 * GN_CARD_RATE][2];

static void take_all(GnDeviceMix *mix)
{
    memset(heard, 0, sizeof heard);
    for (GnCardBlock block; gn_device_mix_take(mix, INT64_MAX, &block);)
        memcpy(heard[block.number * GN_CARD_BLOCK_FRAMES], block.samples, sizeof block.samples);
}

TEST(every_format_gives_the_same_samples)
{
    const uint8_t u8[] = {192, 0}, s8[] = {64, 128}, big[] = {64, 0, 128, 0};
    const int16_t s16[] = {16384, -32768};
    const int32_t s32[] = {1 << 30, INT32_MIN};
    const float f32[] = {0.5f, -7.0f};
    const GnDeviceBuffer buffers[] = {
        {.format = U8, .samples = BYTES(u8)},   {.format = S8, .samples = BYTES(s8)},
        {.format = S16, .samples = BYTES(s16)}, {.format = S16_BIG, .samples = BYTES(big)},
        {.format = S32, .samples = BYTES(s32)}, {.format = F32, .samples = BYTES(f32)}};
    for (size_t i = 0; i < GN_COUNT(buffers); i++) {
        GnDeviceMix mix = {0};
        gn_device_mix_add(
            &mix, &(GnDeviceBuffer){1, GN_CARD_RATE, 2, buffers[i].format, 0, buffers[i].samples});
        take_all(&mix);
        assert_memory_equal(heard[0], s16, sizeof s16);
    }
}

TEST(a_second_at_any_rate_lasts_a_second_with_no_seams)
{
    const int32_t rates[] = {8000, 44100, 48000};
    int16_t samples[100];
    for (size_t i = 0; i < GN_COUNT(samples); i++) samples[i] = 1000;
    for (size_t r = 0; r < GN_COUNT(rates); r++) {
        GnDeviceMix mix = {0};
        for (int64_t i = 0; i < rates[r] / 100; i++)
            gn_device_mix_add(&mix,
                              &(GnDeviceBuffer){1, rates[r], 1, S16, i * (100000 * MS / rates[r]),
                                                BYTES(samples)});
        take_all(&mix);
        for (size_t i = 0; i <= GN_CARD_RATE; i++)
            assert_int_equal(heard[i][1], i < GN_CARD_RATE ? 1000 : 0);
    }
}

TEST(devices_add_up_in_any_order_and_a_pause_is_silence)
{
    GnDeviceMix mix = {0};
    const int16_t loud[] = {30000}, soft[] = {10, 30};
    gn_device_mix_add(&mix, &(GnDeviceBuffer){1, GN_CARD_RATE, 1, S16, 2000 * MS, BYTES(loud)});
    gn_device_mix_add(&mix, &(GnDeviceBuffer){2, 44100, 1, S16, 1000 * MS, BYTES(soft)});
    gn_device_mix_add(&mix, &(GnDeviceBuffer){2, GN_CARD_RATE, 1, S16, 2000 * MS, BYTES(loud)});
    gn_device_mix_add(&mix, &(GnDeviceBuffer){99, GN_CARD_RATE, 1, S16, 0, BYTES(loud)});
    take_all(&mix);
    assert_int_equal(heard[0][0], 0);
    assert_int_equal(heard[GN_CARD_RATE][0], 20);
    assert_int_equal(heard[2 * GN_CARD_RATE][0], 32767);
}

TEST(sound_that_comes_too_late_is_put_off_and_not_lost)
{
    GnDeviceMix mix = {0};
    const int16_t samples[] = {5};
    assert_false(gn_device_mix_take(&mix, 3, &(GnCardBlock){0}));
    gn_device_mix_add(&mix, &(GnDeviceBuffer){1, GN_CARD_RATE, 1, S16, 0, BYTES(samples)});
    take_all(&mix);
    assert_int_equal(heard[3 * GN_CARD_BLOCK_FRAMES][0], 5);
}
