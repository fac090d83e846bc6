/* The library that is preloaded under an SDL2 program (docs/sdl.md). SDL itself runs on its dummy
 * drivers and its software renderer; the functions here stand in front of those that reach for the
 * world, and ask the SDL host in their place.
 *
 * It does not link against SDL2, and sleeps in a process that has none, such as a script that
 * starts the game. The program's functions have no context argument, so each file keeps one global.
 */
#ifndef GN_CAPTURE_PRELOAD_PRELOAD_H
#define GN_CAPTURE_PRELOAD_PRELOAD_H

#include <SDL.h>

#include "capture/preload/link.h"

#define GN_MILLISECOND INT64_C(1000000)
#define GN_SECOND (1000 * GN_MILLISECOND)
#define GN_TICK (GN_SECOND / GN_TICKS_PER_SECOND)

#define GN_FOUND_BY(find, name)                \
    ({                                         \
        static void *_Atomic function;         \
        if (!function) function = find(#name); \
        (__typeof__(&(name)))function;         \
    })
/* SDL's own function of that name, and the C library's. */
#define REAL(name) GN_FOUND_BY(gn_link_find_sdl, name)
#define LIBC(name) GN_FOUND_BY(gn_link_find_libc, name)

#pragma GCC visibility push(hidden)

/* link.c */

/* Look a function up, for the macros above. */
void *gn_link_find_sdl(const char *name);
void *gn_link_find_libc(const char *name);

/* The link, or NULL if this process is not the one being replayed. */
GnSdlLink *gn_link(void);

/* The same for a function of SDL's, which the program may have loaded since it started. */
GnSdlLink *gn_link_from_sdl(void);

/* Whether a call from this address is made by SDL, or for it, and not by the program. */
bool gn_link_is_sdl(const void *address);

/* Takes the link for one request, and gives it back. In between, gn_link_ask has it answered. */
GnSdlLink *gn_link_take(void);
void gn_link_ask(GnSdlRequest request);
void gn_link_release(void);

/* Warns, unless `*said`, that the program `did` something that can differ from run to run. */
void gn_link_warn(bool *said, const char *did);

/* Ends the run. `why` follows the program's name. */
_Noreturn void gn_link_refuse(const char *why);

/* clock.c. Times are in nanoseconds. */

/* Makes the calling thread the one whose reading and sleeping move the clock. */
void gn_clock_adopt_thread(void);

/* Whether the caller is that thread, and is not within a timer or an audio callback. */
bool gn_clock_is_ours(void);

/* The time, with no effect on the machine. */
int64_t gn_clock_peek(void);

/* The time, as a poll that can set the clock going. */
int64_t gn_clock_read(void);

/* Lets time pass. False, at once, for a thread that has to sleep in real time. */
bool gn_clock_sleep(int64_t duration);

/* Runs the timers and audio callbacks that are due. */
void gn_clock_catch_up(void);

/* Removes every timer. */
void gn_clock_remove_timers(void);

/* Says that the program has started a thread. */
void gn_clock_note_thread(void);

/* audio.c */

/* Plays each device up to the time. */
void gn_audio_play(int64_t now);

/* Whether a device with a callback is playing. */
bool gn_audio_calls_back(void);

/* video.c */

/* The window that is captured, or NULL, and its id, or 0. */
SDL_Window *gn_video_window(void);
Uint32 gn_video_window_id(void);

/* Gives it the size that the host has just answered, and tells the program of a change. */
void gn_video_follow(GnSize size);

/* input.c */

/* Queues an event, unless the program has turned its type off. */
void gn_input_push(SDL_Event event);

/* Queues one about the window. */
void gn_input_push_window(SDL_WindowEventID what, int32_t first, int32_t second);

#pragma GCC visibility pop

#endif
