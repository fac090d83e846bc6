/* A run's private X server. It listens on no network, leaves no file behind, and lets in only those
 * who have the run's cookie. It ends with the run's process, however that ends. */
#ifndef GN_CAPTURE_HOST_XVFB_H
#define GN_CAPTURE_HOST_XVFB_H

#include "capture/preload/xvfb/idle.h"
#include "capture/run/session.h"

typedef struct GnXvfb {
    char display[16]; /* For DISPLAY. */
    char *authority;  /* For XAUTHORITY: a file in the session's scratch folder. */
    /* See capture/preload/xvfb/idle.h. Both stay open in the programs that we start. */
    int idle_socket, clock_memory;
    const void *pixels; /* The screen as it stands, in the machine's format... */
    size_t pitch;       /* ...with this many bytes from row to row. */
    const GnXvfbClock *shared;
} GnXvfb;

/* Starts a server with the plan's screen, and waits until it is ready. `library` is what to put in
 * its LD_PRELOAD. It ends the run if it cannot. */
GnXvfb gn_xvfb_start(GnSession *session, const char *library);

/* Moves this process to the processor whose cache holds the screen, before it reads that. */
void gn_xvfb_follow(const GnXvfb *server);

#endif
