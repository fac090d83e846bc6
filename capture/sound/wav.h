/* What a run's sound card played, as a WAV file: 22,050 Hz, 16 bits, stereo. Blocks wait in a
 * temporary file, so memory does not grow with the run. */
#ifndef GN_CAPTURE_SOUND_WAV_H
#define GN_CAPTURE_SOUND_WAV_H

#include "capture/machine/card.h"
#include "gnista/errors.h"

/* The format counts bytes in 32 bits, which is 13 hours and a half. */
#define GN_WAV_HOURS_LIMIT 13

typedef struct GnWav GnWav;

typedef struct GnWavHeader {
    char riff[4];
    uint32_t riff_bytes;
    char wave_format[8];
    uint32_t format_bytes;
    uint16_t encoding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t frame_bytes, sample_bits;
    char data[4];
    uint32_t data_bytes;
} GnWavHeader;

/* What stands before `size` bytes of samples. */
GnWavHeader gn_wav_header(uint32_t size);

/* Starts a file that will be written to `path`, which must outlive it. NULL on failure. */
GnWav *gn_wav_open(const char *path, GnError *err);

/* Puts a block in its place. What no block covers is silence. */
bool gn_wav_add(GnWav *wav, const GnCardBlock *block, GnError *err);

/* Writes the file, whole or not at all. It lasts for `ticks`, or to the end of its last block. */
bool gn_wav_finish(GnWav *wav, int64_t ticks, GnError *err);

/* Frees it, finished or not. NULL is fine. */
void gn_wav_close(GnWav *wav);

#endif
