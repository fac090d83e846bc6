/* Plays the game that is linked into the suite, in this process, so that the sanitizers see it. */
#ifndef GN_TESTS_GAMES_PLAY_H
#define GN_TESTS_GAMES_PLAY_H

#include "tests/support/rig.h"

typedef struct Play {
    Rig *rig;
    GnBuffer declared; /* " name=value" for all that was declared, in order. */
} Play;

/* Runs `frames` whole frames under a scenario's other lines, and then presses Esc. The game must
 * exit with 0 and break no invariant. The result lasts until the next call. */
const Play *play(int64_t frames, const char *format, ...) GN_PRINTF(2, 3);

/* The value that was last declared under a name. */
int64_t play_value(const Play *played, const char *name);

/* A scenario file's events alone, valid until the next call. */
const char *play_events_of(const char *path);

#endif
