/* The tune compiler and the check of a stored sound, and the mixer on whatever they accept. */
#include <string.h>

#include "core/sound/stored.h"
#include "support/heap.h"
#include "tests/fuzz/fuzz.h"

static void play(GnArena *arena, const GnSound *sound)
{
    if (!sound) return;
    GnMixer *mixer = gn_mixer_make(arena);
    gn_mixer_play(mixer, sound, (GnVoiceDesc){0});
    gn_mixer_play(mixer, sound, (GnVoiceDesc){GN_VOLUME_LIMIT, 30, GN_PITCH_LIMIT, 9, true});
    gn_mixer_play(mixer, sound, (GnVoiceDesc){.pitch = -GN_PITCH_LIMIT, .loops = true});
    static int16_t out[2 * 4096];
    gn_mixer_render(mixer, out, GN_COUNT(out) / 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static _Alignas(16) uint8_t memory[1 << 20];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnError err;
    char *text = memcpy(gn_heap_alloc(size + 1, 1), data, size);
    const GnSound *tune = gn_sound_compile(&arena, "fuzz.tune", text, &err);
    GN_ASSERT(tune ? gn_sound_open(gn_sound_bytes(tune)) == tune : arena.used == 0);
    play(&arena, tune);
    play(&arena, gn_sound_open((GnBytes){(const uint8_t *)text, size}));
    free(text);
    return 0;
}
