/* The calls `sound` and `sound_format`, and the card's progress as the clock moves. */
#include "capture/machine/machine_internal.h"

#include "core/mem.h"

/* The card takes its block k at tick k * 102400 / 22050, so 441 blocks last 2,048 ticks. */
#define CYCLE_BLOCKS 441
#define CYCLE_TICKS 2048

int64_t gn_card_blocks_by(int64_t tick)
{
    int64_t cycles = (tick + 1) / CYCLE_TICKS, rest = (tick + 1) % CYCLE_TICKS;
    return cycles * CYCLE_BLOCKS + (rest * CYCLE_BLOCKS - 1 + CYCLE_TICKS) / CYCLE_TICKS;
}

bool gn_card_block_is_silent(const GnCardBlock *block)
{
    for (size_t i = 0; i < GN_CARD_BLOCK_FRAMES; i++) {
        if (block->samples[i][0] != 0 || block->samples[i][1] != 0) return false;
    }
    return true;
}

static uint32_t frame_bytes(const GnCard *card)
{
    return 1u << card->format;
}

/* Frames never straddle the end of the ring, since a change of format starts it over. */
static void take_frame(GnCard *card, int16_t out[2])
{
    const uint8_t *at = card->store->queue + card->first_byte;
    if (card->format == GN_CARD_MONO_8)
        out[0] = (int16_t)((*at - 128) * 256);
    else
        out[0] = (int16_t)gn_load16(at);
    out[1] = (int16_t)(card->format == GN_CARD_STEREO_16 ? gn_load16(at + 2) : out[0]);
    card->first_byte = (card->first_byte + frame_bytes(card)) % GN_CARD_QUEUE_BYTES;
    card->queued_bytes -= frame_bytes(card);
    card->bytes_taken += frame_bytes(card);
}

static void finish_block(GnMachine *machine)
{
    GnCard *card = &machine->card;
    int64_t side = card->playing++ % 2;
    if (card->is_loud[side]) {
        GN_NOTIFY(machine, played, &card->store->blocks[side]);
    }
    card->is_loud[side] = false;
}

static void take_block(GnMachine *machine)
{
    GnCard *card = &machine->card;
    int64_t number = card->playing + 1;
    GnCardBlock *block = &card->store->blocks[number % 2];
    *block = (GnCardBlock){.number = number};
    int32_t frames = 0;
    while (frames < GN_CARD_BLOCK_FRAMES && card->queued_bytes > 0)
        take_frame(card, block->samples[frames++]);
    card->is_loud[number % 2] = !gn_card_block_is_silent(block);
    GN_NOTIFY(machine, took_sound, block, frames);
}

void gn_machine_run_card(GnMachine *machine)
{
    GnCard *card = &machine->card;
    if (!machine->settings.sound) return;
    int64_t due = gn_card_blocks_by(machine->now) - gn_card_blocks_by(machine->settings.first_tick);
    while (card->playing < due &&
           (card->queued_bytes > 0 || card->is_loud[0] || card->is_loud[1])) {
        finish_block(machine);
        take_block(machine);
    }
    card->playing = due; /* The rest of a long sleep is silence, which costs nothing. */
}

void gn_machine_drain_card(GnMachine *machine)
{
    finish_block(machine);
    finish_block(machine);
    GN_NOTIFY(machine, ended, machine->end);
}

void gn_machine_play_block(GnMachine *machine, const GnCardBlock *block)
{
    if (gn_card_block_is_silent(block)) return;
    GN_NOTIFY(machine, took_sound, block, GN_CARD_BLOCK_FRAMES);
    GN_NOTIFY(machine, played, block);
}

static int64_t empty_queue(GnCard *card)
{
    int64_t dropped = card->queued_bytes;
    card->first_byte = card->queued_bytes = 0;
    return dropped;
}

/* What the block now playing has played already cannot be taken back. */
static void silence_blocks(GnMachine *machine)
{
    GnCard *card = &machine->card;
    int64_t side = card->playing % 2, tick = machine->now % CYCLE_TICKS;
    int64_t began = (gn_card_blocks_by(tick) - 1) * GN_CARD_BLOCK_FRAMES;
    int32_t heard =
        gn_clamp(tick * GN_CARD_RATE / GN_TICKS_PER_SECOND - began, 0, GN_CARD_BLOCK_FRAMES - 1);
    GnCardBlock *block = &card->store->blocks[side];
    memset(block->samples[heard], 0, (GN_CARD_BLOCK_FRAMES - heard) * sizeof *block->samples);
    card->is_loud[side] = card->is_loud[side] && !gn_card_block_is_silent(block);
    card->is_loud[1 - side] = false;
}

static int64_t add_to_queue(GnMachine *machine, const GnCallArgs *call)
{
    GnCard *card = &machine->card;
    uint32_t size = gn_clamp(call->args[1], 0, (int32_t)(GN_CARD_QUEUE_BYTES - card->queued_bytes));
    size -= size % frame_bytes(card);
    const uint8_t *from = gn_machine_reach(machine, call, call->args[0], size, false);
    if (!from) return -1;
    uint32_t end = (card->first_byte + card->queued_bytes) % GN_CARD_QUEUE_BYTES;
    uint32_t before_wrap = gn_min((int32_t)size, (int32_t)(GN_CARD_QUEUE_BYTES - end));
    memcpy(card->store->queue + end, from, before_wrap);
    memcpy(card->store->queue, from + before_wrap, size - before_wrap);
    card->queued_bytes += size;
    if (size > 0) card->idle_calls = 0;
    return size;
}

int64_t gn_machine_sound(GnMachine *machine, const GnCallArgs *call)
{
    bool has_buffer = call->args[0] != 0, is_negative = call->args[1] < 0;
    if (!machine->settings.sound || (has_buffer && is_negative)) return -1;
    if (has_buffer) return add_to_queue(machine, call);
    if (!is_negative) return machine->card.queued_bytes;
    silence_blocks(machine);
    return empty_queue(&machine->card);
}

int64_t gn_machine_sound_format(GnMachine *machine, int64_t format)
{
    if (!machine->settings.sound || format < GN_CARD_MONO_8 || format > GN_CARD_STEREO_16)
        return -1;
    machine->card.format = (GnCardFormat)format;
    empty_queue(&machine->card);
    return 0;
}
