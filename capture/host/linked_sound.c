#include "capture/host/linked_sound.h"

#define TICK_NS (1000000000 / GN_TICKS_PER_SECOND)

static void pass_on(GnLinkedSound *sound, int64_t limit)
{
    for (GnCardBlock block; gn_device_mix_take(&sound->mix, limit, &block);)
        gn_machine_play_block(sound->machine, &block);
}

/* The devices have had their turn for the time before this advance, so the blocks that had ended by
 * then are complete. One more is kept open, for a callback that comes a little late. */
static void see_advance(void *user, int64_t ticks, bool is_gap)
{
    GnLinkedSound *sound = user;
    int64_t elapsed = sound->machine->now - sound->machine->settings.first_tick;
    if (!is_gap) pass_on(sound, gn_card_blocks_by(gn_clamp64(elapsed - ticks, 0, elapsed)) - 2);
}

static void see_end(void *user, GnEnd end)
{
    (void)end;
    pass_on(user, INT64_MAX);
}

void gn_linked_sound_attach(GnLinkedSound *sound, GnMachine *machine)
{
    *sound =
        (GnLinkedSound){machine, .observer = {sound, .advanced = see_advance, .ended = see_end}};
    gn_machine_observe(machine, &sound->observer);
}

void gn_linked_sound_add(GnLinkedSound *sound, const GnLinkSound *buffer)
{
    /* Unsigned, since the program's clock wraps after a `clock` of centuries. */
    uint64_t first_ns = (uint64_t)sound->machine->settings.first_tick * TICK_NS;
    int64_t starts_ns = (int64_t)(((uint64_t)buffer->starts_ns - first_ns) & INT64_MAX);
    GnBytes samples = {buffer->bytes, buffer->size <= sizeof buffer->bytes ? buffer->size : 0};
    gn_device_mix_add(&sound->mix, &(GnDeviceBuffer){buffer->device, buffer->rate, buffer->channels,
                                                     buffer->format, starts_ns, samples});
}
