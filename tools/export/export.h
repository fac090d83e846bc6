/* A game as one file that needs no gnista: a port (ports/), the game's code and its bundle. */
#ifndef GN_TOOLS_EXPORT_EXPORT_H
#define GN_TOOLS_EXPORT_EXPORT_H

#include "capture/suite/game.h"
#include "ports/bundle.h"

/* What the user has chosen. All zeros leaves everything to the game. */
typedef struct GnExportOptions {
    const char *name, *title, *files;
    GnSize window;
} GnExportOptions;

/* Makes the bundle of a game that is open. `out` starts empty, and then starts with its head. */
bool gn_export_bundle(const GnGame *game, const GnExportOptions *options, GnBuffer *out,
                      GnError *err);

/* Each makes the whole file, from a bundle and the path of the game's code. `out` starts empty. */
bool gn_export_page(const char *code, GnBytes bundle, GnBuffer *out, GnError *err);
bool gn_export_executable(const char *code, GnBytes bundle, GnBuffer *out, GnError *err);

#endif
