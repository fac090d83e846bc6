/* The adapter that is preloaded under an SDL2 program (docs/sdl.md). SDL itself runs on its dummy
 * drivers and its software renderer; the functions here stand in front of those that reach for the
 * world, and ask the host in their place.
 *
 * It does not link against SDL2. The first process that has SDL2 loaded claims the link. */
#ifndef GN_CAPTURE_PRELOAD_SDL2_SDL2_H
#define GN_CAPTURE_PRELOAD_SDL2_SDL2_H

#include <SDL.h>

#include "capture/preload/common/preload.h"

/* SDL's own function of that name. */
#define REAL(name) GN_FOUND_BY(gn_sdl_find, name)

#pragma GCC visibility push(hidden)

/* adapter.c */

/* The shared SDL2's function of that name. It ends the run if there is none. */
void *gn_sdl_find(const char *name);

/* Whether the address lies in the shared SDL2. */
bool gn_sdl_holds(const void *address);

/* callbacks.c */

/* A thread that calls the program back. Zeros are one that has not started. */
typedef struct GnWorker {
    void (*work)(struct GnWorker *worker);
    bool is_called, is_busy;
} GnWorker;

/* Has the worker's thread do `work` in its next turn, unless it is still at it. */
void gn_worker_call(GnWorker *worker, const char *name, void (*work)(GnWorker *));

/* Calls the workers that are due. */
void gn_callbacks_wake(void);

/* The same, and then gives them and every other thread a turn. */
void gn_callbacks_catch_up(void);

/* See GnAdapter.next_stop. */
int64_t gn_callbacks_next_stop(void);

/* timers.c */

void gn_timers_wake(void);

/* When a timer can next be called, or GN_NEVER. */
int64_t gn_timers_next(void);

void gn_timers_remove_all(void);

/* audio.c */

/* Plays each device up to the time. */
void gn_audio_wake(void);

/* When a device's callback can next be called, or GN_NEVER. */
int64_t gn_audio_next(void);

/* video.c */

/* The window that is captured, or NULL, and its id, or 0. */
SDL_Window *gn_video_window(void);
Uint32 gn_video_window_id(void);

/* Gives it the size that the host has just answered, and tells the program of a change. */
void gn_video_follow(GnSize size);

/* mouse.c */

/* Carries out an action, if it is the mouse's. */
void gn_mouse_perform(const GnAction *action);

/* compat.c */

/* Queues the event if SDL2 is sdl2-compat and cannot, and says whether it did. */
bool gn_compat_push(const SDL_Event *event);

/* events.c */

/* Says that the next SDL_PollEvent begins a loop. */
void gn_input_end_loop(void);

/* Queues an event, unless the program has turned its type off. */
void gn_input_push(SDL_Event event);

/* Queues one about the window. */
void gn_input_push_window(SDL_WindowEventID what, int32_t first, int32_t second);

#pragma GCC visibility pop

#endif
