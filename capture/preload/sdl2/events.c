/* SDL's queue of events, and the program's waits for it. */
#include "capture/preload/sdl2/sdl2.h"

/* A loop over SDL_PollEvent gets a first round of the events that were queued when it began, and a
 * second of those that came meanwhile. Then it ends, or an event that queues its own successor
 * would keep it going for ever. */
#define ROUNDS_A_LOOP 2

static struct {
    int rounds_begun, left_in_round;
} loop;

void gn_input_push(SDL_Event event)
{
    if (REAL(SDL_EventState)(event.type, SDL_QUERY) == SDL_ENABLE && !gn_compat_push(&event))
        REAL(SDL_PushEvent)(&event);
}

void gn_input_push_window(SDL_WindowEventID what, int32_t first, int32_t second)
{
    gn_input_push((SDL_Event){.window = {SDL_WINDOWEVENT, .windowID = gn_video_window_id(),
                                         .event = (Uint8)what, .data1 = first, .data2 = second}});
}

/* SDL's stamps count from when it started, and SDL_GetTicks here from the machine's zero. */
int SDL_PeepEvents(SDL_Event *events, int numevents, SDL_eventaction action, Uint32 minType,
                   Uint32 maxType)
{
    int count = REAL(SDL_PeepEvents)(events, numevents, action, minType, maxType);
    for (int i = 0; events && action != SDL_ADDEVENT && i < count; i++)
        events[i].common.timestamp = (Uint32)(gn_clock_peek() / GN_MILLISECOND);
    return count;
}

void gn_input_end_loop(void)
{
    loop.rounds_begun = loop.left_in_round = 0;
}

static bool loop_goes_on(void)
{
    if (loop.left_in_round == 0 && loop.rounds_begun++ < ROUNDS_A_LOOP)
        loop.left_in_round = SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    return loop.left_in_round-- > 0;
}

static bool take(SDL_Event *event)
{
    SDL_Event unwanted;
    return SDL_PeepEvents(event ? event : &unwanted, 1, event ? SDL_GETEVENT : SDL_PEEKEVENT,
                          SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;
}

int SDL_PollEvent(SDL_Event *event)
{
    SDL_PumpEvents();
    bool found = (!event || loop_goes_on()) && take(event);
    if (!found) gn_input_end_loop();
    return found;
}

int SDL_WaitEventTimeout(SDL_Event *event, int timeout)
{
    if (timeout == 0) return SDL_PollEvent(event);
    gn_input_end_loop();
    for (int64_t end = timeout < 0 ? GN_NEVER : gn_clock_after(timeout * GN_MILLISECOND);;) {
        SDL_PumpEvents();
        if (take(event)) return 1;
        int64_t now = gn_clock_peek();
        if (now >= end || !REAL(SDL_WasInit)(SDL_INIT_EVENTS)) return 0;
        gn_clock_sleep(SDL_min(end - now, GN_TICK - now % GN_TICK));
    }
}

int SDL_WaitEvent(SDL_Event *event)
{
    return SDL_WaitEventTimeout(event, -1);
}
