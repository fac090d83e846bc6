/* A scripted game written by a test. It starts as a copy of tests/fixtures/garden, whose first
 * scene is replaced by "main": that has the garden's sheet, and runs the script scenes/main.sun. */
#ifndef GN_TESTS_SUPPORT_SCRIPTED_H
#define GN_TESTS_SUPPORT_SCRIPTED_H

#include "tests/support/rig.h"

#define SCRIPTED_GARDEN "tests/fixtures/garden"
#define SCRIPTED_FONT "/usr/share/fonts/truetype/misaki/misaki_gothic.ttf"

/* Starts a new game, with this as its first scene's script. Returns its folder. */
const char *scripted_start(const char *script);

/* Adds or replaces a file. */
void scripted_write(const char *name, const char *text);

/* Adds a copy of a file, or of all that a folder holds. Skips the test if there is none. */
void scripted_copy(const char *name, const char *source);

/* Gives the first scene coins, and a map of two cells of 2x2 pixels with the garden's 8x8 tiles and
 * this layer, as JSON that starts on line 2. */
void scripted_write_map(const char *layer);

/* Packs the game. Returns the error, or else the warnings, a line each; valid until the next call.
 */
const char *scripted_pack(bool *packed);

/* The last pak that was made. */
GnBytes scripted_pak(void);

/* Packs the game and plays it, with a scenario as rig_start takes it, until the game ends or the
 * scenario does. */
Rig *scripted_play(const char *scenario);

/* The same, with this as the save that it starts from. */
Rig *scripted_play_saved(GnBytes save, const char *scenario);

/* The same, for a pak. */
Rig *scripted_play_pak(GnBytes file, const char *scenario);

#endif
