/* What `gnista export --linux` has put at the end of this executable (see ports/bundle.h). */
#ifndef GN_PORTS_DESKTOP_CARGO_H
#define GN_PORTS_DESKTOP_CARGO_H

#include "gnista/buffer.h"
#include "gnista/errors.h"

typedef struct GnCargo {
    GnBuffer file; /* The whole executable. */
    GnBytes bundle;
    int (*entry)(void); /* The game's gn_main. */
} GnCargo;

/* Finds the bundle, and loads the game's code. */
bool gn_cargo_load(GnCargo *cargo, GnError *err);

#endif
