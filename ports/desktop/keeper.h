/* Keeps what a game writes while it is played, so that it is there the next time. */
#ifndef GN_PORTS_DESKTOP_KEEPER_H
#define GN_PORTS_DESKTOP_KEEPER_H

#include "capture/saves/saves.h"

/* All zeros keeps nothing. */
typedef struct GnKeeper {
    char *folder;
    GnSaves start;    /* What the folder held when play began. */
    GnSaves unstored; /* What the game has changed since the folder was last written. */
    double next_store;
    bool has_told, has_failed;
} GnKeeper;

/* The usual folder for the game at that path, for free(); NULL if the user has no data folder. */
char *gn_keeper_home(const char *game_path);

/* Reads the saves in a folder, which need not exist yet. Close the keeper either way. */
bool gn_keeper_open(GnKeeper *keeper, const char *folder, GnError *err);

/* The game has written a file, or has removed it if `contents` is NULL. */
void gn_keeper_hear(GnKeeper *keeper, const char *path, const GnBytes *contents);

/* Stores the changes, unless it did a moment ago. It is cheap to call often. */
void gn_keeper_poll(GnKeeper *keeper);

/* Stores what is left, and frees the keeper. False if something could not be stored, which it has
 * said on standard error. */
bool gn_keeper_close(GnKeeper *keeper);

#endif
