/* What a linked program plays. Its devices stand in for the machine's sound card: observers hear
 * their blocks as they would the card's. */
#ifndef GN_CAPTURE_HOST_LINKED_SOUND_H
#define GN_CAPTURE_HOST_LINKED_SOUND_H

#include "capture/machine/machine.h"
#include "capture/preload/common/link.h"
#include "capture/sound/devices.h"

typedef struct GnLinkedSound {
    GnMachine *machine;
    GnObserver observer;
    GnDeviceMix mix;
} GnLinkedSound;

/* Starts to follow a machine. `sound` must outlive it. */
void gn_linked_sound_attach(GnLinkedSound *sound, GnMachine *machine);

/* Takes the buffer of a GN_LINK_SOUND request. */
void gn_linked_sound_add(GnLinkedSound *sound, const GnLinkSound *buffer);

#endif
