/* A pak's sounds. Each is checked when it is asked for, so a program that plays none has no code
 * for it. */
#include "gnista/records.h"

const GnSound *gn_game_sound(const GnGameRecord *game, uint32_t key)
{
    const GnSoundRecord *record = gn_find(gn_game_extras(game)->sounds, key);
    return record ? gn_sound_open((GnBytes){gn_items(record->bytes), gn_count(record->bytes)})
                  : NULL;
}
