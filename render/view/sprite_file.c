/* Sprites from the machine's disk. This stands apart so that tools, which answer no system calls,
 * can link the rest. */
#include "gnista/sprite.h"

#include "gnista/system.h"

GnSprite *gn_sprite_load(GnArena *arena, const char *path, GnError *err)
{
    GnMark mark = gn_arena_mark(arena);
    GnBytes file;
    if (!gn_system_read_file(arena, path, &file, err)) return NULL;
    GnSprite *sprite = gn_sprite_parse(arena, path, file, err);
    if (!sprite) gn_arena_rewind(arena, mark);
    return sprite;
}

GnSprite *gn_sprite_load_or_bake(GnArena *arena, const char *path, const GnSpriteArt *art)
{
    GnSprite *sprite = gn_sprite_load(arena, path, NULL);
    return sprite ? sprite : gn_sprite_bake(arena, art);
}
