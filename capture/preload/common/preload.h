/* What an adapter builds on. A preloaded library is this folder and one adapter, sdl2/ or x11/.
 * This folder stands in front of the C library: it gives the program the machine's clock, a home, a
 * process id and random numbers that are the same in every run, and runs its threads in turn
 * (turns.c). The adapter deals with the window, and defines gn_adapter.
 *
 * The library is loaded into every process of the run, such as a script that starts the game. Only
 * the one that claims the link is replayed. The program's functions have no context argument, so
 * each file keeps one global. Times are in nanoseconds on the machine's clock. */
#ifndef GN_CAPTURE_PRELOAD_COMMON_PRELOAD_H
#define GN_CAPTURE_PRELOAD_COMMON_PRELOAD_H

#include <poll.h>

#include "capture/preload/common/link.h"

#define GN_MICROSECOND INT64_C(1000)
#define GN_MILLISECOND (1000 * GN_MICROSECOND)
#define GN_SECOND (1000 * GN_MILLISECOND)
#define GN_TICK (GN_SECOND / GN_TICKS_PER_SECOND)
#define GN_NEVER INT64_MAX

/* In a function that stands in front of another: where it was called from. */
#define GN_CALLER __builtin_return_address(0)

/* A function that is looked up by its name, once. */
#define GN_FOUND_BY(find, name)                \
    ({                                         \
        static void *_Atomic function;         \
        if (!function) function = find(#name); \
        (__typeof__(&(name)))function;         \
    })

/* The C library's own function of that name. Each use leaves a record in one section, so that all
 * can be looked up before there is a second thread: dlsym takes a lock that knows no turns. */
typedef struct GnLookup {
    const char *name;
    void *_Atomic function;
} GnLookup;
#define LIBC(symbol)                                                                     \
    ({                                                                                   \
        __attribute__((section("gn_lookups"))) static GnLookup lookup = {#symbol, NULL}; \
        if (!lookup.function) lookup.function = gn_find_next(#symbol);                   \
        (__typeof__(&(symbol)))lookup.function;                                          \
    })

#pragma GCC visibility push(hidden)

/* What the adapter tells this folder. Every member may be NULL. */
typedef struct GnAdapter {
    /* Called once as the library is loaded, maybe after other libraries' constructors. */
    void (*start)(void);

    /* Libraries, by how their file's name starts; each list ends with NULL. Code in an `outside`
     * library, such as a driver, is left alone: the threads that it starts run free, it waits in
     * real time while its thread keeps the turn, and it gets the real process id and random
     * numbers. Code in a `quiet` one takes turns like the program's, but how often it reads the
     * clock or takes a lock has no effect. */
    const char *const *outside, *const *quiet;

    /* These run on some thread that has the turn, within gn_own_begin, and must not wait. */
    /* Every thread waits, and the clock is about to move. */
    void (*idle)(void);
    /* The time beyond which it must not move in one step, or GN_NEVER. */
    int64_t (*next_stop)(void);
    /* It has moved, or has been asked to move by nothing. */
    void (*advanced)(void);
    /* It has moved because the program kept reading it. */
    void (*polled)(void);

    /* The program has found `function` with dlsym, in a library's handle. Returns what it gets. */
    void *(*looked_up)(const char *name, void *function);
} GnAdapter;

extern const GnAdapter gn_adapter;

/* lookup.c */

/* The function that this library's of that name stands in front of. It ends the process if there
 * is none. */
void *gn_find_next(const char *name);

/* dlsym, unseen by the adapter. */
void *gn_find_in(void *handle, const char *name);

/* This library's own function of that name, or NULL. */
void *gn_find_ours(const char *name);

/* loaded.c */

/* The function of that name in any other library that the program has loaded, or NULL. */
void *gn_find_loaded(const char *name);

/* versions.c */

/* Tells the host, once, which SDL the program has loaded, if any. */
void gn_versions_report_sdl(void);

/* The same for Mesa, given a driver's description of itself, such as "4.5 Mesa 22.3.6". */
void gn_versions_report_mesa(const char *description);

/* caller.c */

typedef enum GnCaller { GN_CALLER_PROGRAM, GN_CALLER_QUIET, GN_CALLER_OUTSIDE } GnCaller;

/* What kind of library holds the address: see GnAdapter. */
GnCaller gn_caller_of(const void *address);

/* Marks the calls that this thread makes in between as ours, whichever library they come from:
 * they count as an outside library's. Pairs may nest. */
void gn_own_begin(void);
void gn_own_end(void);

/* Whether a call from this address is the program's: not ours, nor an outside library's. */
bool gn_is_program(const void *caller);

/* link.c */

/* The link's settings, claimed or not. NULL if this process is part of no run. */
const GnLink *gn_run(void);

/* Makes this the process that is replayed, unless another is. Returns gn_link(). */
GnLink *gn_link_claim(void);

/* The link, or NULL if this process has not claimed it. */
GnLink *gn_link(void);

/* Takes the link for one request, and gives it back. In between, gn_link_ask has it answered.
 * Taking it claims it, and ends the process if that fails. */
GnLink *gn_link_take(void);
void gn_link_ask(int32_t request);
void gn_link_release(void);

/* Adds a warning to the run, unless `*said`. */
void gn_link_warn(bool *said, const char *warning);

/* Ends the run. `why` follows the program's name. */
_Noreturn void gn_link_refuse(const char *why);

/* Reports a call from `caller` that has changed the watched pixel, given as 0x00RRGGBB. */
void gn_link_drew(const char *call, const char *arguments, const void *caller, uint32_t before,
                  uint32_t after);

/* Prints both parts on one line, and ends the process. */
_Noreturn void gn_give_up(const char *why, const char *detail);

/* clock.c */

/* Says that the calling thread has the window. Each of its readings of the clock is a poll. */
void gn_clock_adopt_thread(void);
bool gn_clock_is_window_thread(void);

/* Whether that thread is waiting for something other than the time. */
bool gn_clock_window_is_blocked(void);

/* `duration` from now, as a deadline. */
int64_t gn_clock_after(int64_t duration);

/* The time, with no effect on the machine. */
int64_t gn_clock_peek(void);

/* The time, as a poll that can set the clock going. */
int64_t gn_clock_read(void);

/* Lets time pass, while the other threads take their turns. A free thread sleeps in real time. */
void gn_clock_sleep(int64_t duration);

/* turns.c */

/* Lets every thread that can run do so, and returns with no time passed but what they spend
 * polling. Call it after a request that may have moved the clock, with the link released. */
void gn_turn_offer(void);

/* descriptors.c */

/* poll(), with a deadline on the machine's clock or GN_NEVER. The other threads run meanwhile, and
 * the clock moves a tick at a time. */
int gn_poll_until(struct pollfd *watched, nfds_t count, int64_t deadline);

#pragma GCC visibility pop

#endif
