/* How a library that is preloaded under a program reaches the machine, which lives in the host's
 * process (capture/host/linked.h). Both map one GnLink. The library fills in a request and sends a
 * byte over a socket; the host answers in place and sends one back, so only one of them runs at
 * once. */
#ifndef GN_CAPTURE_PRELOAD_COMMON_LINK_H
#define GN_CAPTURE_PRELOAD_COMMON_LINK_H

#include <stdatomic.h>

#include "capture/machine/plan.h"

/* In the program's environment: the descriptors of the memory and of the socket. */
#define GN_LINK_VARIABLE "GNISTA_LINK"
/* The input that one answer carries. Any more comes with the next. */
#define GN_LINK_INPUT_BATCH 64
#define GN_LINK_SOUND_BYTES 65536
#define GN_LINK_THREAD_LIMIT 1024
/* A pixel that the program has not drawn since a resize. Its top byte does not show. */
#define GN_LINK_UNDRAWN (0x5A000000u | GN_WINDOW_COLOR)

typedef enum GnLinkRequest {
    GN_LINK_TICKS,    /* The program reads a clock. */
    GN_LINK_SLEEP,    /* For `ticks`, which may be 0. */
    GN_LINK_PUMP,     /* It looks for events. The answer fills in `size` and `input`. */
    GN_LINK_PRESENT,  /* `pixels` are a frame, of the `size` last answered. */
    GN_LINK_RESIZE,   /* It would like its window to be `size`. The answer says what it gets. */
    GN_LINK_SOUND,    /* It has played `sound`. */
    GN_LINK_DREW,     /* `draw` has changed the watched pixel. */
    GN_LINK_VERSION,  /* `text` names a library that draws, and its version. */
    GN_LINK_WARN,     /* `text` is a warning. */
    GN_LINK_REFUSE,   /* `text` says why it cannot be replayed. There is no answer. */
    GN_LINK_DEADLOCK, /* None of `threads` can ever go on. There is no answer. */
    GN_LINK_ADAPTER   /* This and later numbers mean what one adapter and its host agree on. */
} GnLinkRequest;

/* X(constant, what a thread in that state does) */
#define GN_WAITS(X)                             \
    X(NOTHING, "is ready to run")               \
    X(TIME, "sleeps")                           \
    X(MUTEX, "waits for a mutex")               \
    X(RWLOCK, "waits for a read-write lock")    \
    X(CONDITION, "waits on a condition")        \
    X(SEMAPHORE, "waits on a semaphore")        \
    X(BARRIER, "waits at a barrier")            \
    X(ONCE, "waits for a one-time set-up")      \
    X(FUTEX, "waits on a futex")                \
    X(THREAD, "waits for the end of a thread")  \
    X(DESCRIPTOR, "waits on a file descriptor") \
    X(CHILD, "waits for a child process")       \
    X(SIGNAL, "waits for a signal")             \
    X(CALLBACK, "waits for its next callback")

#define GN_WAIT_ENUM(constant, phrase) GN_WAIT_##constant,
typedef enum GnWaitKind { GN_WAITS(GN_WAIT_ENUM) GN_WAIT_KIND_COUNT } GnWaitKind;
#undef GN_WAIT_ENUM

/* A thread that takes turns, as the host describes it when the program is stuck. */
typedef struct GnLinkThread {
    int32_t number; /* From 1, in order of creation; 0 for a free slot. */
    int32_t id;     /* The system's. */
    GnWaitKind waits_for;
    int32_t awaited; /* The number of the thread that holds the mutex or is to end, or 0. */
} GnLinkThread;

/* Samples in the format that the program chose, interleaved. */
typedef struct GnLinkSound {
    int32_t device, rate, channels;
    uint16_t format;   /* An SDL_AudioFormat. */
    int64_t starts_ns; /* On the program's clock. */
    size_t size;
    uint8_t bytes[GN_LINK_SOUND_BYTES];
} GnLinkSound;

typedef struct GnLinkDraw {
    char call[64], arguments[192];
    char module[1024]; /* The file of the code that made the call, or empty... */
    uint64_t offset;   /* ...and the call's address as that file counts them. */
    uint32_t before, after;
} GnLinkDraw;

typedef struct GnLink {
    atomic_int owner;    /* The process that is replayed; 0 until one claims the link. */
    _Atomic int64_t now; /* The machine's clock, as of the last answer. */

    /* What the scenario and the listener ask for. */
    GnSize screen;
    char home[4096];
    bool threads_are_free;
    uint64_t thread_order; /* The seed for the order of turns, or 0 for the plain order. */
    bool wants_sound, is_watched;
    int32_t watch_x, watch_y;

    int32_t request; /* A GnLinkRequest. */
    int64_t ticks;
    GnSize size;
    bool window_is_fixed; /* As of the last frame, its user cannot resize it. */
    char text[512];
    size_t input_count;
    GnAction input[GN_LINK_INPUT_BATCH];
    GnLinkSound sound;
    GnLinkDraw draw;

    int32_t running; /* The number of the thread whose turn it is. */
    GnLinkThread threads[GN_LINK_THREAD_LIMIT];

    _Alignas(64) uint8_t adapter[4096]; /* For a struct of the adapter's own. */
    uint32_t pixels[];                  /* Room for a whole screen. */
} GnLink;

#endif
