/* From SDL's events to a scenario's actions and the keys of `gnista play` itself. */
#ifndef GN_TOOLS_PLAY_WINDOW_EVENTS_H
#define GN_TOOLS_PLAY_WINDOW_EVENTS_H

#include "ports/desktop/controls.h"
#include "tools/play/window_link.h"

/* All zeros to start with, but for the socket. */
typedef struct GnEventSender {
    int socket;
    GnControls controls;
} GnEventSender;

/* Sends a message, or exits if nobody is listening. */
void gn_events_send(const GnEventSender *sender, GnWindowNews news);

/* Sends what an event means, if anything. */
void gn_events_translate(GnEventSender *sender, const SDL_Event *event);

#endif
