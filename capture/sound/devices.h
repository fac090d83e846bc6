/* Turns what a Linux program gives its audio devices into the blocks of a sound card, so that all
 * sound is hashed, played and shown in one form. It uses only integers after reading a sample. */
#ifndef GN_CAPTURE_SOUND_DEVICES_H
#define GN_CAPTURE_SOUND_DEVICES_H

#include "capture/machine/card.h"
#include "gnista/bytes.h"
#include "support/heap.h"

#define GN_SOUND_DEVICE_LIMIT 17

/* One buffer that a device has played. */
typedef struct GnDeviceBuffer {
    int32_t device, rate, channels;
    uint16_t
        format; /* As SDL's: the bits of a sample, and flags for signed, big-endian and float. */
    int64_t starts_ns; /* From the start of the run. */
    GnBytes samples;   /* Interleaved. */
} GnDeviceBuffer;

typedef struct GnDeviceStream {
    int32_t rate;    /* 0 until the device has played. */
    int64_t next_ns; /* When its next buffer starts, unless it is paused first. */
    int64_t frame;   /* The card's frame that is being filled... */
    int64_t sums[2]; /* ...what it has so far... */
    int32_t filled;  /* ...and how much of it that is, out of `rate`. */
} GnDeviceStream;

typedef struct GnOpenBlock {
    int64_t number;
    int32_t (*sums)[2];
} GnOpenBlock;

/* All zeros has heard nothing. */
typedef struct GnDeviceMix {
    GnDeviceStream streams[GN_SOUND_DEVICE_LIMIT];
    GN_LIST(GnOpenBlock) open; /* Those that sound has been added to, in order. */
    int64_t first_open;        /* Earlier blocks have been taken. Sound for them is put off. */
} GnDeviceMix;

/* Adds a buffer. One whose numbers make no sense is left out. */
void gn_device_mix_add(GnDeviceMix *mix, const GnDeviceBuffer *buffer);

/* Takes the next block that has had any sound and is numbered below `limit`. False if there is
 * none, and those blocks are then closed. Taking all of them frees the mix. */
bool gn_device_mix_take(GnDeviceMix *mix, int64_t limit, GnCardBlock *out);

#endif
