/* Silence is a hole in the temporary file. */
#include "capture/sound/wav.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "gnista/syscall.h"
#include "support/file.h"
#include "support/path.h"

#define FRAME_BYTES 4
#define SECONDS_LIMIT (INT64_C(3600) * GN_WAV_HOURS_LIMIT)

struct GnWav {
    const char *path;
    int spool;
    int64_t frames;
};

static bool refuse_length(const GnWav *wav, GnError *err)
{
    return gn_fail(err, "%s: a WAV file can last %d hours, and the run is longer", wav->path,
                   GN_WAV_HOURS_LIMIT);
}

static bool fail_to_spool(const GnWav *wav, GnError *err)
{
    return gn_fail(err, "%s: cannot write a temporary file: %s", wav->path, strerror(errno));
}

GnWavHeader gn_wav_header(uint32_t size)
{
    return (GnWavHeader){
        .riff = {'R', 'I', 'F', 'F'},
        .riff_bytes = (uint32_t)(sizeof(GnWavHeader) - offsetof(GnWavHeader, wave_format)) + size,
        .wave_format = {'W', 'A', 'V', 'E', 'f', 'm', 't', ' '},
        .format_bytes = offsetof(GnWavHeader, data) - offsetof(GnWavHeader, encoding),
        .encoding = 1,
        .channels = 2,
        .rate = GN_CARD_RATE,
        .bytes_a_second = GN_CARD_RATE * FRAME_BYTES,
        .frame_bytes = FRAME_BYTES,
        .sample_bits = 16,
        .data = {'d', 'a', 't', 'a'},
        .data_bytes = size};
}

GnWav *gn_wav_open(const char *path, GnError *err)
{
    if (gn_path_is_folder(path)) {
        gn_error_set(err, "%s: this is a folder, not a file", path);
        return NULL;
    }
    int spool = gn_file_open_temporary(err);
    if (spool < 0) return NULL;
    GnWav *wav = gn_heap_alloc(1, sizeof *wav);
    *wav = (GnWav){path, spool, 0};
    return wav;
}

bool gn_wav_add(GnWav *wav, const GnCardBlock *block, GnError *err)
{
    if (block->number > SECONDS_LIMIT * GN_CARD_RATE / GN_CARD_BLOCK_FRAMES)
        return refuse_length(wav, err);
    wav->frames = (block->number + 1) * GN_CARD_BLOCK_FRAMES;
    return (lseek(wav->spool, block->number * (off_t)sizeof block->samples, SEEK_SET) >= 0 &&
            gn_file_write_all(wav->spool, block->samples, sizeof block->samples)) ||
           fail_to_spool(wav, err);
}

bool gn_wav_finish(GnWav *wav, int64_t ticks, GnError *err)
{
    if (ticks > SECONDS_LIMIT * GN_TICKS_PER_SECOND) return refuse_length(wav, err);
    int64_t frames = gn_clamp64(ticks * GN_CARD_RATE / GN_TICKS_PER_SECOND, wav->frames, INT64_MAX);
    uint32_t size = (uint32_t)(frames * FRAME_BYTES);
    if (ftruncate(wav->spool, size) != 0) return fail_to_spool(wav, err);
    GnWavHeader header = gn_wav_header(size);
    return gn_file_write_joined(wav->path, (GnBytes){(const uint8_t *)&header, sizeof header},
                                wav->spool, err);
}

void gn_wav_close(GnWav *wav)
{
    if (wav) close(wav->spool);
    free(wav);
}
