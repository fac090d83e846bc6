#include "tests/support/listen.h"

#include <math.h>

#include "tests/support/test.h"

static void keep_block(void *user, const GnCardBlock *block)
{
    Heard *heard = user;
    heard->frames = (size_t)(block->number + 1) * GN_CARD_BLOCK_FRAMES;
    heard->block_count++;
    assert_true(heard->frames <= LISTEN_FRAMES);
    memcpy(heard->samples[heard->frames - GN_CARD_BLOCK_FRAMES], block->samples,
           sizeof block->samples);
}

const Heard *listen_start(const char *scenario)
{
    static Heard heard;
    static GnObserver observer = {.user = &heard, .played = keep_block};
    memset(&heard, 0, sizeof heard);
    heard.rig = rig_start(scenario);
    heard.rig->machine.settings.sound = true;
    gn_machine_observe(&heard.rig->machine, &observer);
    return &heard;
}

double listen_pitch(const int16_t *side, size_t frames)
{
    double first = 0, last = 0;
    int crossings = 0;
    for (size_t i = 1; i < frames; i++) {
        double before = side[2 * i - 2], after = side[2 * i];
        if (before >= 0 || after < 0) continue;
        last = (double)i - after / (after - before);
        if (crossings++ == 0) first = last;
    }
    return crossings < 2 ? 0 : (crossings - 1) * GN_CARD_RATE / (last - first);
}

int32_t listen_peak(const int16_t *side, size_t frames)
{
    int32_t peak = 0;
    for (size_t i = 0; i < frames; i++) peak = gn_max(peak, abs(side[2 * i]));
    return peak;
}

double listen_level(const int16_t *side, size_t frames, double hz)
{
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < frames; i++) {
        double hann = 1 - cos(2 * M_PI * (double)i / (double)frames);
        double angle = 2 * M_PI * hz * (double)i / GN_CARD_RATE;
        real += side[2 * i] * hann * cos(angle);
        imaginary += side[2 * i] * hann * sin(angle);
    }
    return 2 * hypot(real, imaginary) / (double)frames;
}
