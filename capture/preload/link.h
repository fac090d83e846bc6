/* How an SDL2 program's preloaded library (capture/preload/) reaches the machine, which lives in
 * the SDL host's process. Both map one GnSdlLink. The library fills in a request and sends a byte
 * over a socket; the host answers in place and sends one back, so only one of them runs at once. */
#ifndef GN_CAPTURE_PRELOAD_LINK_H
#define GN_CAPTURE_PRELOAD_LINK_H

#include <stdatomic.h>

#include "capture/machine/plan.h"

/* In the program's environment: the descriptors of the memory and of the socket. */
#define GN_SDL_LINK_VARIABLE "GNISTA_SDL_LINK"
/* The input that one answer carries. Any more comes with the next. */
#define GN_SDL_INPUT_BATCH 64
/* A pixel that the program has not drawn since a resize. Its top byte does not show. */
#define GN_SDL_UNDRAWN (0x5A000000u | GN_WINDOW_COLOR)

typedef enum GnSdlRequest {
    GN_SDL_TICKS,   /* The program reads a clock. */
    GN_SDL_SLEEP,   /* For `ticks`, which may be 0. */
    GN_SDL_PUMP,    /* It looks for events. The answer fills in `size` and `input`. */
    GN_SDL_PRESENT, /* `pixels` are a frame, of the `size` last answered. */
    GN_SDL_RESIZE,  /* It would like its window to be `size`. The answer says what it gets. */
    GN_SDL_WARN,    /* `text` says what it did that can differ from run to run. */
    GN_SDL_REFUSE   /* `text` says why it cannot be replayed. There is no answer. */
} GnSdlRequest;

typedef struct GnSdlLink {
    atomic_int owner; /* The first process that had SDL2 loaded; 0 until then. */
    GnSize screen;
    _Atomic int64_t now; /* The machine's clock, as of the last answer. */

    GnSdlRequest request;
    int64_t ticks;
    GnSize size;
    bool window_is_fixed; /* As of the last frame, it lacks SDL_WINDOW_RESIZABLE. */
    char text[256];
    size_t input_count;
    GnAction input[GN_SDL_INPUT_BATCH];
    uint32_t pixels[]; /* Room for a whole screen. */
} GnSdlLink;

#endif
