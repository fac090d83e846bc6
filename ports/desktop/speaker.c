/* Blocks arrive at the pace of the machine's clock, which is neither even nor quite the device's.
 * So a dry device starts again with a little silence in hand, and one that has fallen behind drops
 * a block. */
#include "ports/desktop/speaker.h"

#define DEVICE_FRAMES 512
#define LEAD_FRAMES 1024
#define BACKLOG_BLOCKS 6

static void open_device(GnSpeaker *speaker)
{
    SDL_AudioSpec spec = {GN_CARD_RATE, AUDIO_S16SYS, .channels = 2, .samples = DEVICE_FRAMES};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = SDL_OpenAudioDevice(NULL, false, &spec, NULL, 0);
    speaker->has_failed = speaker->device == 0;
    if (speaker->has_failed)
        fprintf(stderr, "warning: the game's sound cannot be played. SDL2 says: %s\n",
                SDL_GetError());
    else
        SDL_PauseAudioDevice(speaker->device, false);
}

void gn_speaker_play(GnSpeaker *speaker, const GnCardBlock *block)
{
    static const int16_t lead[LEAD_FRAMES][2];
    if (speaker->device == 0 && !speaker->has_failed) open_device(speaker);
    if (speaker->has_failed) return;
    Uint32 queued = SDL_GetQueuedAudioSize(speaker->device);
    if (queued == 0) SDL_QueueAudio(speaker->device, lead, sizeof lead);
    if (queued < BACKLOG_BLOCKS * sizeof block->samples)
        SDL_QueueAudio(speaker->device, block->samples, sizeof block->samples);
}
