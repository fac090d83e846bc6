/* Finds and starts a scenario's SDL2 program, in surroundings that are the same on every run. */
#ifndef GN_CAPTURE_HOST_SDL_LAUNCH_H
#define GN_CAPTURE_HOST_SDL_LAUNCH_H

#include <sys/types.h>

#include "capture/run/run.h"

/* The path of the scenario's program, for free(). NULL if there is none, or if its file shows that
 * it cannot be replayed. */
char *gn_sdl_find_program(const GnScenario *scenario, GnError *err);

/* Starts the session's program under the preloaded library, which gets the two descriptors. It
 * ends the run if it cannot. */
pid_t gn_sdl_launch(GnSession *session, int memory, int socket);

#endif
