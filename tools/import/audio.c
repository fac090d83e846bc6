/* libsndfile does the decoding. It is loaded on first use, because with its codecs it is eight
 * shared libraries, which would slow the start of every command. */
#include "tools/import/audio.h"

#include <dlfcn.h>
#include <math.h>
#include <sndfile.h>
#include <string.h>

#include "support/decode.h"
#include "support/heap.h"

#define LIBRARY "libsndfile.so.1"
#define PIECE_FRAMES 4096

typedef struct Library {
    __typeof__(sf_open_virtual) *open_virtual;
    __typeof__(sf_readf_float) *readf_float;
    __typeof__(sf_strerror) *strerror;
    __typeof__(sf_close) *close;
} Library;

typedef struct Source {
    GnBytes file;
    sf_count_t position;
} Source;

static bool load_library(const char *path, Library *out, GnError *err)
{
    void *library = dlopen(LIBRARY, RTLD_NOW);
    if (!library)
        return gn_fail(err, "%s: reading a recording needs libsndfile (on Debian, libsndfile1): %s",
                       path, dlerror());
    *out = (Library){dlsym(library, "sf_open_virtual"), dlsym(library, "sf_readf_float"),
                     dlsym(library, "sf_strerror"), dlsym(library, "sf_close")};
    return true;
}

static sf_count_t source_size(void *user)
{
    return (sf_count_t)((const Source *)user)->file.size;
}

static sf_count_t source_tell(void *user)
{
    return ((const Source *)user)->position;
}

static sf_count_t source_seek(sf_count_t offset, int whence, void *user)
{
    Source *source = user;
    sf_count_t size = source_size(source);
    sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? source->position : size;
    return source->position = base + gn_clamp64(offset, -base, INT64_MAX - base);
}

static sf_count_t source_read(void *to, sf_count_t count, void *user)
{
    Source *source = user;
    count = gn_clamp64(count, 0, source_size(source) - source->position);
    if (count > 0) memcpy(to, source->file.data + source->position, (size_t)count);
    source->position += count;
    return count;
}

static bool refuse_length(const char *path, GnError *err)
{
    return gn_fail(err, "%s: a recording can last %d seconds; cut it, or make it loop", path,
                   GN_AUDIO_SECONDS_LIMIT);
}

/* A stream that was written through a pipe does not state its length. */
static bool states_length(const SF_INFO *info)
{
    return info->frames != SF_COUNT_MAX;
}

static bool check_format(const char *path, const SF_INFO *info, GnError *err)
{
    if (info->channels > 2)
        return gn_fail(err, "%s: it has %d channels; save it as mono or stereo", path,
                       info->channels);
    if (info->samplerate < GN_AUDIO_LOWEST_RATE || info->samplerate > GN_AUDIO_HIGHEST_RATE)
        return gn_fail(err, "%s: its rate is %d Hz, and the limits are %d and %d", path,
                       info->samplerate, GN_AUDIO_LOWEST_RATE, GN_AUDIO_HIGHEST_RATE);
    return !states_length(info) ||
           info->frames <= (sf_count_t)info->samplerate * GN_AUDIO_SECONDS_LIMIT ||
           refuse_length(path, err);
}

/* Files of floats, and Vorbis, can pass full scale. */
static int16_t to_16_bits(float value)
{
    return isnan(value) ? 0 : (int16_t)lrintf(fminf(fmaxf(value * 32768, INT16_MIN), INT16_MAX));
}

static bool read_samples(const char *path, const Library *library, SNDFILE *sound,
                         const SF_INFO *info, GnAudio *out, GnError *err)
{
    size_t limit = (size_t)out->rate * GN_AUDIO_SECONDS_LIMIT, channels = out->channels, room = 0;
    float piece[PIECE_FRAMES * 2];
    for (sf_count_t count; (count = library->readf_float(sound, piece, PIECE_FRAMES)) > 0;) {
        if (out->frames + count > limit) return refuse_length(path, err);
        if (out->frames + count > room) {
            room = 2 * room + PIECE_FRAMES;
            out->samples = gn_heap_resize(out->samples, room * channels, sizeof *out->samples);
        }
        for (size_t i = 0; i < count * channels; i++)
            out->samples[out->frames * channels + i] = to_16_bits(piece[i]);
        out->frames += count;
    }
    if (states_length(info) && out->frames < (size_t)info->frames)
        return gn_fail(err, "%s: damaged: it ends after %zu of its %lld frames", path, out->frames,
                       (long long)info->frames);
    return out->frames > 0 || gn_fail(err, "%s: the recording is empty", path);
}

static void merge_equal_channels(GnAudio *audio)
{
    for (size_t i = 0; i < audio->frames; i++) {
        if (audio->samples[2 * i] != audio->samples[2 * i + 1]) return;
    }
    for (size_t i = 0; i < audio->frames; i++) audio->samples[i] = audio->samples[2 * i];
    audio->channels = 1;
}

bool gn_audio_decode(const char *path, GnBytes file, GnAudio *out, GnError *err)
{
    Library library;
    if (!gn_refuse_lfs_pointer(path, file, err) || !load_library(path, &library, err)) return false;
    SF_VIRTUAL_IO calls = {source_size, source_seek, source_read, NULL, source_tell};
    Source source = {file, 0};
    SF_INFO info = {0};
    SNDFILE *sound = library.open_virtual(&calls, SFM_READ, &info, &source);
    if (!sound)
        return gn_fail(err, "%s: cannot read it as WAV, FLAC or Ogg: %s", path,
                       library.strerror(NULL));
    *out = (GnAudio){.channels = info.channels, .rate = info.samplerate};
    bool read =
        check_format(path, &info, err) && read_samples(path, &library, sound, &info, out, err);
    library.close(sound);
    if (!read)
        free(out->samples);
    else if (out->channels == 2)
        merge_equal_channels(out);
    return read;
}
