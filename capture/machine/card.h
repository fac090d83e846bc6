/* The sound card, as moonshot 0.7 drives it. The program fills a queue. About every 46 ms the card
 * takes a block from it, pads that with silence, and plays it after the block now playing.
 *
 * Blocks are numbered from the one that is playing when the run starts, so block N is heard
 * N * GN_CARD_BLOCK_FRAMES / GN_CARD_RATE seconds into the run. */
#ifndef GN_CAPTURE_MACHINE_CARD_H
#define GN_CAPTURE_MACHINE_CARD_H

#include "gnista/base.h"

#define GN_CARD_RATE 22050
#define GN_CARD_BLOCK_FRAMES 1024
#define GN_CARD_QUEUE_BYTES 65536

/* The values of the call `sound_format`. */
typedef enum GnCardFormat { GN_CARD_MONO_8, GN_CARD_MONO_16, GN_CARD_STEREO_16 } GnCardFormat;

typedef struct GnCardBlock {
    int64_t number;
    int16_t samples[GN_CARD_BLOCK_FRAMES][2]; /* Left, then right. */
} GnCardBlock;

/* The card's part of the machine's workspace. */
typedef struct GnCardStore {
    uint8_t queue[GN_CARD_QUEUE_BYTES]; /* A ring. */
    GnCardBlock blocks[2]; /* The one playing and the next, by their numbers' parity. */
} GnCardStore;

typedef struct GnCard {
    GnCardStore *store;
    GnCardFormat format;
    uint32_t first_byte, queued_bytes;
    int64_t playing;     /* The number of the block that is playing. */
    bool is_loud[2];     /* For each of the store's blocks: it is not silent. */
    int64_t bytes_taken; /* From the queue, in all. */
    int32_t idle_calls;  /* Calls of `sound` in a row that queued nothing. */
} GnCard;

/* How many blocks the card has taken between the boot and that reading of the clock. */
int64_t gn_card_blocks_by(int64_t tick);

/* Whether every sample of a block is 0. */
bool gn_card_block_is_silent(const GnCardBlock *block);

#endif
