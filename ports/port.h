/* What every shipped game runs in: the simulated machine, live input, and a tape of that input.
 *
 * A port adds only what needs its system. It watches the machine with an observer of its own, whose
 * `advanced` shows the window, waits until that tick is due, and puts input in the inbox. The input
 * then fires as `at tick` events, just as a scenario's would. Real time never reaches the game, so
 * the tape replays exactly; a computer that cannot keep up only plays more slowly. */
#ifndef GN_PORTS_PORT_H
#define GN_PORTS_PORT_H

#include "capture/machine/machine.h"
#include "ports/bundle.h"
#include "ports/inbox.h"
#include "ports/root.h"

#define GN_PORT_TAPE_BYTES ((size_t)16 << 20)
#define GN_PORT_STEP_EVENTS 32

/* All zeros to start with. It is large, and little of it is touched. */
typedef struct GnPort {
    GnBundleHead head;
    GnRoot root; /* Add saves between opening and starting. */
    GnInbox inbox;
    GnMachine machine;
    GnObserver observer;

    GnEvent events[GN_PORT_STEP_EVENTS]; /* All fire before the clock advances again. */
    int64_t click_frame, click_due;      /* After a click, input waits for a frame or this tick. */

    size_t tape_size;
    int64_t tape_end; /* The tick at which the tape was found full, or 0. */
    char tape[GN_PORT_TAPE_BYTES];
} GnPort;

/* Reads a bundle, which must outlive the port. */
bool gn_port_open(GnPort *port, GnBytes bundle, GnError *err);

/* The machine that the game will have. */
GnSettings gn_port_settings(const GnPort *port);

/* Starts the machine. The host gives its memory and what else it likes, except the files; its
 * callbacks get the port as their `user`. */
void gn_port_start(GnPort *port, GnBacking host, GnObserver *observer);

/* Writes the play so far as a scenario, piece by piece. It is for the port's `advanced`, or else
 * for when the game `has_stopped`, by its own will or in a crash. It allocates nothing. */
void gn_port_report(const GnPort *port, bool has_stopped, void (*write)(void *user, GnBytes text),
                    void *user);

#endif
