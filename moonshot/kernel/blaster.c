/* A Sound Blaster 16 at its usual settings: port 0x220, line 5 and DMA channel 5.
 *
 * It plays a ring of two blocks for ever, and interrupts after each. The handler fills the half
 * that has just been played from a short queue, to which the machine's own card adds its blocks. */
#include "core/mem.h"
#include "moonshot/kernel/kernel.h"

#define DSP_RESET 0x226
#define DSP_READ 0x22A
#define DSP_WRITE 0x22C /* Reads as DSP_BUSY. */
#define DSP_HAS_BYTE 0x22E
#define DSP_ACKNOWLEDGE 0x22F
#define DSP_BUSY 0x80
#define DSP_READY 0xAA
#define DSP_SET_RATE 0x41
#define DSP_SPEAKER_ON 0xD1
#define DSP_PLAY_16_FOR_EVER 0xB6
#define DSP_SIGNED_STEREO 0x30
#define RESET_POLLS 1000

/* The second DMA controller counts in 16-bit words, and calls channel 5 its channel 1. */
#define DMA_ADDRESS 0xC4
#define DMA_COUNT 0xC6
#define DMA_PAGE 0x8B
#define DMA_MASK 0xD4
#define DMA_MODE 0xD6
#define DMA_LOW_BYTE_NEXT 0xD8
#define DMA_CHANNEL 1
#define DMA_MASKED 0x04
#define DMA_READ_AND_REPEAT 0x58

#define BLOCK_WORDS (2 * GN_CARD_BLOCK_FRAMES)
#define QUEUE_BLOCKS 4

/* kernel.ld aligns it to its size, so it cannot cross one of the DMA controller's pages. */
__attribute__((section(".bss.dma_ring"))) static int16_t ring[2][BLOCK_WORDS];
static int16_t queue[QUEUE_BLOCKS][BLOCK_WORDS];
static uint32_t blocks_added, blocks_taken;
static int64_t blocks_played;
static bool is_flowing;

static void dsp_write(uint8_t value)
{
    while (port_read8(DSP_WRITE) & DSP_BUSY) continue;
    port_write8(DSP_WRITE, value);
}

static bool dsp_reset(void)
{
    port_write8(DSP_RESET, 1);
    for (int i = 0; i < 4; i++) port_read8(DSP_RESET); /* It must be held for 3 microseconds. */
    port_write8(DSP_RESET, 0);
    for (int i = 0; i < RESET_POLLS; i++) {
        if (port_read8(DSP_HAS_BYTE) & DSP_BUSY && port_read8(DSP_READ) == DSP_READY) return true;
    }
    return false;
}

static void dma_write_word(uint16_t port, uint64_t value)
{
    port_write8(DMA_LOW_BYTE_NEXT, 0);
    port_write8(port, (uint8_t)value);
    port_write8(port, (uint8_t)(value >> 8));
}

/* The controller is asked, since an interrupt can be lost. */
static int16_t *idle_half(void)
{
    port_write8(DMA_LOW_BYTE_NEXT, 0);
    uint32_t low = port_read8(DMA_COUNT), high = port_read8(DMA_COUNT);
    return ring[(high << 8 | low) >= BLOCK_WORDS];
}

/* After silence a block waits for one turn, so that the next may come a little late. */
static void refill(void)
{
    port_read8(DSP_ACKNOWLEDGE);
    bool has_block = blocks_taken != blocks_added;
    if (has_block && is_flowing)
        memcpy(idle_half(), queue[blocks_taken++ % QUEUE_BLOCKS], sizeof *ring);
    else
        memset(idle_half(), 0, sizeof *ring);
    is_flowing = has_block;
    /* The timer loses ticks in long calls, and the machine would then make sound too slowly. */
    timer_catch_up(blocks_played++ * GN_CARD_BLOCK_FRAMES * GN_TICKS_PER_SECOND / GN_CARD_RATE);
}

bool blaster_find(void)
{
    return dsp_reset();
}

void blaster_start(void)
{
    port_write8(DMA_MASK, DMA_MASKED | DMA_CHANNEL);
    port_write8(DMA_MODE, DMA_READ_AND_REPEAT | DMA_CHANNEL);
    dma_write_word(DMA_ADDRESS, (uint64_t)ring / 2);
    dma_write_word(DMA_COUNT, 2 * BLOCK_WORDS - 1);
    port_write8(DMA_PAGE, (uint8_t)((uint64_t)ring >> 16 & 0xFE));
    port_write8(DMA_MASK, DMA_CHANNEL);

    cpu_listen(LINE_SOUND, refill);
    const uint8_t commands[] = {DSP_SPEAKER_ON,          DSP_SET_RATE,           GN_CARD_RATE / 256,
                                GN_CARD_RATE % 256,      DSP_PLAY_16_FOR_EVER,   DSP_SIGNED_STEREO,
                                (BLOCK_WORDS - 1) % 256, (BLOCK_WORDS - 1) / 256};
    for (size_t i = 0; i < GN_COUNT(commands); i++) dsp_write(commands[i]);
}

void blaster_add(const GnCardBlock *block)
{
    if (blocks_added - blocks_taken < QUEUE_BLOCKS)
        memcpy(queue[blocks_added++ % QUEUE_BLOCKS], block->samples, sizeof block->samples);
}
