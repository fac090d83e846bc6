/* What the parts of the packer share. Scenes are read first, and bring in the files that they name,
 * each once. Those are written afterwards, when it is known what the scripts need of them. */
#ifndef GN_TOOLS_PACK_PACKER_H
#define GN_TOOLS_PACK_PACKER_H

#include "gnista/pak.h"
#include "gnista/sun/compile.h"
#include "gnista/sun/vm.h"
#include "stage/stage.h"
#include "tools/import/sheet.h"
#include "tools/import/tiled.h"

#define GN_DEFAULT_SPRITE_SIDE 8

/* What a @"key" can stand for. */
typedef enum GnNameKind {
    GN_NAME_SCENE,
    GN_NAME_ACTOR,
    GN_NAME_BUTTON,
    GN_NAME_LANGUAGE,
    GN_NAME_STRING,
    GN_NAME_TAG,
    GN_NAME_SLICE,
    GN_NAME_LAYER,
    GN_NAME_FLAG,
    GN_NAME_OBJECT,
    GN_NAME_SOUND,
    GN_NAME_ASSET,
    GN_NAME_KINDS
} GnNameKind;

/* Where files of one kind may lie: in the game's folder or in `folder`, with one of the suffixes.
 */
typedef struct GnAssetKind {
    const char *what, *folder;
    const char *suffixes[8];
} GnAssetKind;

/* An entry of "animations". */
typedef struct GnPackAnimation {
    GnJsonNode node;
    uint32_t key;
    int32_t repeat; /* 0 for ever. */
    GnStepRecord *steps;
    size_t step_count;
} GnPackAnimation;

typedef struct GnPackSheet {
    const char *path;
    GnSheet sheet;
    GN_LIST(GnPackAnimation) animations;
} GnPackSheet;

typedef struct GnPackFont {
    const char *path;
    int32_t size;
    const char *characters; /* Those that it gets besides the game's own. */
    GnJsonNode chosen;      /* Where they are given, if they are; it must then have them all. */
} GnPackFont;

typedef struct GnPackMap {
    const char *path;
    GnTiledMap map;
} GnPackMap;

typedef struct GnPackScript {
    const char *path;
    GnSunProgram program;
    GnSunInstance *instance; /* Never run: it tells which variables are public. */
    bool runs_an_actor;
    bool lacks_font; /* Somewhere it has only the built-in one. */
} GnPackScript;

/* A character that the game shows, and the first place that has it: a string table or a script. */
typedef struct GnPackCharacter {
    uint32_t code_point;
    GnJsonNode node;
    const char *script;
    const GnSunLiteral *literal;
} GnPackCharacter;

typedef struct GnPacker {
    const char *folder;
    GnStrings *warnings;
    size_t cautions; /* How many of the warnings came from gn_pack_caution. */
    GnError *err;
    bool is_for_c; /* The folder has an assets.json in place of a game.json. */

    GnGameRecord *game;     /* The start of the block, which never moves. */
    GnExtrasRecord *extras; /* In the block, after the game. */
    size_t size;            /* Past GN_PAK_SIZE_LIMIT if the game does not fit. */

    GN_LIST(void *) owned;
    GN_LIST(GnJson *) documents;
    json_t *names[GN_NAME_KINDS]; /* Each name, under its key in hex. */
    GN_LIST(GnPackSheet) sheets;
    GN_LIST(GnPackFont) fonts;
    GN_LIST(GnPackMap) maps;
    GN_LIST(GnPackScript) scripts;
    GN_LIST(GnPackCharacter) characters;
    GN_LIST(uint32_t) text_values; /* The keys that files put in public variables. */
    bool *seen_characters;         /* By code point. */
    uint32_t features;             /* The GnFeature bits of the bindings that the scripts call. */
    bool says_without_font;        /* Some script does. */
} GnPacker;

/* Gives a span of the block `count` zeroed items, and returns them to be filled in field by field,
 * so that their padding stays zero. */
#define gn_pack_items(packer, list, Type, count) \
    ((Type *)gn_pack_span(packer, &(list).span, count, sizeof(Type)))
void *gn_pack_span(GnPacker *packer, GnRecordSpan *span, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Gives a span a copy of `count` items. */
#define gn_pack_copy(packer, list, items, count) \
    gn_pack_span_copy(packer, &(list).span, items, count, sizeof *(list).type)
void gn_pack_span_copy(GnPacker *packer, GnRecordSpan *span, const void *items, size_t count,
                       size_t size);

/* Fails if the records so far are too large; their spans are then not to be read. */
bool gn_pack_fits(const GnPacker *packer);

/* Takes over a block of the heap, to free it at the end, and returns it. */
void *gn_pack_own(GnPacker *packer, void *block) __attribute__((returns_nonnull));

/* Reads a JSON file that holds an object with these keys (NULL for any). It lasts to the end. */
bool gn_pack_read_object(GnPacker *packer, const char *path, const char *const *keys,
                         GnJsonNode *out);

/* Fails unless a path that the packer made leads to a file within the game's folder. */
bool gn_pack_check_file(GnPacker *packer, const char *path);

/* The files of a kind below its folder, by their paths from there. */
bool gn_pack_list_files(GnPacker *packer, const GnAssetKind *kind, GnStrings *files);

/* The names of the JSON files below a folder of the game, less their suffix. */
bool gn_pack_list(GnPacker *packer, const char *folder, GnStrings *names);

/* The name of a JSON file that is given with or without its folder and its suffix. */
const char *gn_pack_plain_name(GnPacker *packer, const char *folder, const char *name);

/* Finds the file that a string names. `path` is NULL if the value is absent. */
bool gn_pack_find(GnPacker *packer, GnJsonNode node, const GnAssetKind *kind, const char **path);

/* Adds a warning, unless it has been given already. */
void gn_pack_warn(GnPacker *packer, const char *format, ...) GN_PRINTF(2, 3);

/* The same, at a value's place. */
void gn_pack_warn_at(GnPacker *packer, GnJsonNode node, const char *format, ...) GN_PRINTF(3, 4);

/* The same for a warning that the first edition lacked. --strict lets those pass in a game of
 * that edition, so that a build that passed goes on passing. */
void gn_pack_caution(GnPacker *packer, const char *format, ...) GN_PRINTF(2, 3);

/* Records a name that `path` defines, and gives its key. Fails if another has the same key. */
bool gn_pack_name(GnPacker *packer, GnNameKind kind, const char *path, const char *name,
                  uint32_t *key);

/* Whether a name of this kind is defined. */
bool gn_pack_has_name(const GnPacker *packer, GnNameKind kind, const char *name);

/* Adds "; did you mean ...?" to the error if a name of this kind is near, and else `advice`. */
void gn_pack_suggest(GnPacker *packer, GnNameKind kind, const char *name, const char *advice);

/* Each brings in the file that a value names, and gives its index; an absent one changes nothing.
 */
bool gn_pack_use_map(GnPacker *packer, GnJsonNode node, GnRecordIndex *index);
bool gn_pack_use_script(GnPacker *packer, GnJsonNode node, GnRecordIndex *index);

/* Reads an object's "spritesheet", "sprite-size" and "animations". `look` starts as what it
 * inherits. */
bool gn_pack_read_sprites(GnPacker *packer, GnJsonNode owner, GnLookRecord *look);

/* How many sprites a look that has a sheet cuts it into. */
int32_t gn_pack_sprite_count(const GnPacker *packer, const GnLookRecord *look);

/* Adds "animations" to a look's sheet; and writes one of them. */
bool gn_pack_read_animations(GnPacker *packer, GnJsonNode node, const GnLookRecord *look);
void gn_pack_write_animation(GnPacker *packer, const GnPackAnimation *animation,
                             GnAnimationRecord *record);

/* Reads an object's "font" and "font-size", if it has them. `font` gives the characters. */
bool gn_pack_read_font(GnPacker *packer, GnJsonNode owner, GnPackFont font, GnRecordIndex *index);

/* Reads `[width, height]`, each from 1 to `limit`. An absent value changes nothing. */
bool gn_pack_read_size(GnPacker *packer, GnJsonNode node, int32_t limit, int32_t *width,
                       int32_t *height);

/* Notes the characters of a text, for the fonts. `use` says where it stands. */
void gn_pack_use_text(GnPacker *packer, const char *text, GnPackCharacter use);

/* Writes the actors that a scene's map places. `sized` tells which definitions give a "size". */
void gn_pack_spawns(GnPacker *packer, GnSceneRecord *scene, const GnActorRecord *actors,
                    const bool *sized, const char *scene_path);

/* Writes the objects of an asset's map that have a class, with their properties. */
void gn_pack_objects(GnPacker *packer, GnAssetRecord *asset);

/* Makes a starting value for a public variable: `number`, or the key of `text` unless that is NULL.
 * Fails if the script has no such variable or it cannot hold the value. */
bool gn_pack_value(GnPacker *packer, GnRecordIndex script, const char *name, double number,
                   const char *text, GnValueRecord *out, GnError *err);

/* Whether a literal goes straight to one of some arguments, each written as " binding/index ". */
bool gn_pack_is_passed_to(const GnSunLiteral *literal, const char *takers);

/* Fails if a key names a variable, an array or a function that no script has made public. */
bool gn_pack_check_public(GnPacker *packer, const GnSunLiteral *key);

/* Passes on the compiler's warnings, and adds those that take all the scripts to find. */
void gn_pack_warn_of_traps(GnPacker *packer);

/* The steps, in order. `settings` is game.json, or assets.json, which has assets for scenes. */
bool gn_pack_settings(GnPacker *packer, GnJsonNode *settings);
bool gn_pack_languages(GnPacker *packer, GnJsonNode settings);
bool gn_pack_scenes(GnPacker *packer, GnJsonNode settings);
bool gn_pack_assets(GnPacker *packer, GnJsonNode settings);
bool gn_pack_sheets(GnPacker *packer);
bool gn_pack_maps(GnPacker *packer);
bool gn_pack_sounds(GnPacker *packer);
bool gn_pack_scripts(GnPacker *packer);
bool gn_pack_fonts(GnPacker *packer);

#endif
