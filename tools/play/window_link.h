/* What `gnista play` and its window say to each other. The window is a program of its own, so the
 * command needs no SDL2, and a game that hangs does not freeze it. Messages are whole packets on a
 * socket, and the picture lies in shared memory. */
#ifndef GN_TOOLS_PLAY_WINDOW_LINK_H
#define GN_TOOLS_PLAY_WINDOW_LINK_H

#include "capture/machine/card.h"
#include "capture/machine/plan.h"

/* The program's name, and its arguments: SOCKET MEMORY WIDTH HEIGHT SCREEN_WIDTH SCREEN_HEIGHT. */
#define GN_WINDOW_PROGRAM "gnista-window"
#define GN_WINDOW_TEXT_CAPACITY 256

/* To the window: show what the memory holds. The next waits for GN_WINDOW_READY. */
typedef struct GnWindowOrder {
    GnSize size;
    bool fit; /* The window should take the picture's size. */
    char title[GN_WINDOW_TEXT_CAPACITY];
} GnWindowOrder;

/* All that goes to the window. A packet's size tells which it is. */
typedef union GnWindowPacket {
    GnWindowOrder order;
    GnCardBlock sound; /* To be played now. There is no answer. */
} GnWindowPacket;

_Static_assert(sizeof(GnWindowOrder) != sizeof(GnCardBlock), "a packet is known by its size");

typedef enum GnWindowNewsKind {
    GN_WINDOW_READY,  /* It has opened, or has taken a picture. */
    GN_WINDOW_FAILED, /* It could not open: see `text`. */
    GN_WINDOW_INPUT,  /* For the game: see `action`. */
    GN_WINDOW_CLOSE,  /* Never sent: the program just ends. */
    /* The keys of `gnista play` itself, F5 to F9. */
    GN_WINDOW_PAUSE,
    GN_WINDOW_STEP,
    GN_WINDOW_FAST,
    GN_WINDOW_TAKE_OVER,
    GN_WINDOW_MARK
} GnWindowNewsKind;

/* From the window. */
typedef struct GnWindowNews {
    GnWindowNewsKind kind;
    GnAction action;
    char text[GN_WINDOW_TEXT_CAPACITY];
} GnWindowNews;

#endif
