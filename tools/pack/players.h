/* What a pak asks of whoever runs it: its title, and which of the two moonshot players it needs,
 * the small one that every release loads or the full one. */
#ifndef GN_TOOLS_PACK_PLAYERS_H
#define GN_TOOLS_PACK_PLAYERS_H

#include "gnista/bytes.h"

#define GN_SMALL_PLAYER_FILE "player.elf"
#define GN_FULL_PLAYER_FILE "player-full.elf"

/* The name of a binding or setting that the game uses and the small player lacks, or NULL if there
 * is none. A damaged pak gives NULL too, and is left for the player to refuse. Sounds count only if
 * they are wanted, since the small player runs without them. */
const char *gn_player_need(GnBytes pak, bool wants_sound);

/* The game's "title", for free(); NULL if it has none, or the pak is damaged. */
char *gn_pak_title(GnBytes pak);

#endif
