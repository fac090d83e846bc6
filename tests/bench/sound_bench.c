/* Sixteen voices in general registers, against real time and against SDL_mixer.
 *
 * SDL_mixer mixes only on its device's thread. So the device is a file that takes blocks at once,
 * and each block is timed from the hook that runs before the channels to the one that runs after
 * them. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>

#include "gnista/sound.h"
#include "support/heap.h"
#include "tests/bench/measure.h"
#include "tools/pack/sound_encode.h"

enum { VOICES = 16, BLOCK_FRAMES = 1024, BLOCKS = 400, VOLUME = 25, SOUND_SECONDS = 6 };
#define BLOCK_SECONDS ((double)BLOCK_FRAMES / GN_SOUND_RATE)

typedef struct Timing {
    double start, seconds[BLOCKS];
    size_t count;
    int16_t first[2 * BLOCK_FRAMES];
} Timing;

typedef struct Peer {
    Timing timing;
    SDL_sem *done;
    Mix_Chunk *chunk;
    bool is_timing;
} Peer;

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(Timing *timing)
{
    qsort(timing->seconds, BLOCKS, sizeof *timing->seconds, by_size);
    return timing->seconds[BLOCKS / 2];
}

static void end_block(Timing *timing, const void *samples)
{
    timing->seconds[timing->count] = bench_now() - timing->start;
    if (timing->count++ == 0) memcpy(timing->first, samples, sizeof timing->first);
}

static int32_t pan_of(int voice)
{
    return voice % 2 ? 40 : -40;
}

static double time_ours(const GnSound *sound, int32_t cents_apart, Timing *timing)
{
    void *memory = gn_heap_alloc(gn_mixer_bytes(), 1);
    GnArena arena = gn_arena_over(memory, gn_mixer_bytes());
    GnMixer *mixer = gn_mixer_make(&arena);
    bench_require(sound != NULL, "a sound to play");
    for (int i = 0; i < VOICES; i++)
        gn_mixer_play(mixer, sound,
                      (GnVoiceDesc){VOLUME, pan_of(i), cents_apart * (i + 1), 0, true});
    for (timing->count = 0; timing->count < BLOCKS;) {
        int16_t block[2 * BLOCK_FRAMES];
        timing->start = bench_now();
        gn_mixer_render(mixer, block, BLOCK_FRAMES);
        end_block(timing, block);
    }
    free(memory);
    return median(timing);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): SDL_mixer fixes the types of both hooks. */
static void before_channels(void *user, Uint8 *stream, int size)
{
    (void)stream, (void)size;
    Peer *peer = user;
    /* From here, all the channels start in one block. */
    for (int i = 0; !peer->is_timing && i < VOICES; i++) {
        Mix_PlayChannel(i, peer->chunk, -1);
        Mix_Volume(i, MIX_MAX_VOLUME * VOLUME / 100);
        Mix_SetPanning(i, (Uint8)(255 * gn_min(100 - pan_of(i), 100) / 100),
                       (Uint8)(255 * gn_min(100 + pan_of(i), 100) / 100));
    }
    peer->is_timing = true;
    peer->timing.start = bench_now();
}

static void after_channels(void *user, Uint8 *stream, int size)
{
    (void)size;
    Peer *peer = user;
    if (!peer->is_timing || peer->timing.count == BLOCKS) return;
    end_block(&peer->timing, stream);
    if (peer->timing.count == BLOCKS) SDL_SemPost(peer->done);
}

static double time_peer(const GnAudio *audio, Peer *peer)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "/dev/null", 1);
    setenv("SDL_DISKAUDIODELAY", "0", 1);
    SDL_LogSetOutputFunction(NULL, NULL);
    bench_require(Mix_OpenAudioDevice(GN_SOUND_RATE, AUDIO_S16SYS, 2, BLOCK_FRAMES, NULL, 0) == 0,
                  "SDL_mixer's device");
    peer->done = SDL_CreateSemaphore(0);
    peer->chunk = Mix_QuickLoad_RAW((Uint8 *)audio->samples, (Uint32)audio->frames * 4);
    Mix_AllocateChannels(VOICES);
    Mix_SetPostMix(after_channels, peer);
    Mix_HookMusic(before_channels, peer);
    SDL_SemWait(peer->done);
    Mix_CloseAudio();
    return median(&peer->timing);
}

static GnAudio make_chord(void)
{
    GnAudio audio = {NULL, (size_t)SOUND_SECONDS * GN_SOUND_RATE, 2, GN_SOUND_RATE};
    audio.samples = gn_heap_alloc(2 * audio.frames, sizeof *audio.samples);
    for (size_t i = 0; i < 2 * audio.frames; i++)
        audio.samples[i] = (int16_t)(3000 * sin((double)i * 0.03) + 3000 * sin((double)i * 0.11));
    return audio;
}

static void note_share(const char *work, double seconds)
{
    double percent = 100 * seconds / BLOCK_SECONDS;
    bench_note(work, "%.3f%% of real time; the target is under 1%%%s", percent,
               percent < 1 ? "" : ": MISSED");
}

int main(void)
{
    static _Alignas(16) uint8_t memory[1 << 20];
    static Timing ours;
    static Peer peer;
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnAudio audio = make_chord();
    const GnSound *exact =
        gn_sound_from_samples(&arena, audio.samples, audio.frames, 2, audio.rate);
    GnBuffer packed = {0};
    gn_sound_encode(&audio, &packed);

    double plain = time_ours(exact, 0, &ours), theirs = time_peer(&audio, &peer);
    /* SDL_mixer rounds each voice twice. */
    for (size_t i = 0; i < GN_COUNT(ours.first); i++)
        bench_require(abs(ours.first[i] - peer.timing.first[i]) <= 2 * VOICES, "the same samples");

    bench_heading(
        "Sixteen stereo voices with volume and pan, in general registers, for 1,024 frames");
    bench_faster("recordings", plain, "SDL_mixer", theirs, 1);
    note_share("recordings", plain);
    bench_note("the same in SDL_mixer", "%.3f%% of real time", 100 * theirs / BLOCK_SECONDS);
    note_share("each at its own pitch", time_ours(exact, 37, &ours));
    note_share("the same, packed", time_ours(gn_sound_open(gn_buffer_bytes(&packed)), 37, &ours));
    note_share("synthesised squares",
               time_ours(gn_sound_compile(&arena, "", "track square vibrato 20 c5 e5>g5", NULL), 37,
                         &ours));
    gn_buffer_free(&packed);
    free(audio.samples);
    return 0;
}
