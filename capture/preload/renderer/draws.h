/* SDL_Renderer's draws, for `why`. Both preloaded libraries have them. */
#ifndef GN_CAPTURE_PRELOAD_RENDERER_DRAWS_H
#define GN_CAPTURE_PRELOAD_RENDERER_DRAWS_H

#include <stdbool.h>

/* Whether this thread is within a call that is reported as SDL's, whatever draws for it. */
__attribute__((visibility("hidden"))) bool gn_sdl_draws_are_open(void);

#endif
