/* The loudspeaker of an exported executable, and of `gnista play`. */
#ifndef GN_PORTS_DESKTOP_SPEAKER_H
#define GN_PORTS_DESKTOP_SPEAKER_H

#include <SDL.h>

#include "capture/machine/card.h"

/* All zeros is one that has not been opened yet. */
typedef struct GnSpeaker {
    SDL_AudioDeviceID device;
    bool has_failed;
} GnSpeaker;

/* Plays a block after those before it. The first opens the device, or says once why it cannot. */
void gn_speaker_play(GnSpeaker *speaker, const GnCardBlock *block);

#endif
