/* Scripts. Each @"key" that is passed straight to a binding is held against what the game defines,
 * so a slip in a name stops the packing and not the player. */
#include <string.h>

#include "stage/stage.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/pack/packer.h"

static const GnAssetKind script_files = {"script", "scripts", {".sun"}};

static const struct {
    const char *what, *advice;
    /* The arguments that take such a name, each as " binding/index ". */
    const char *takers;
} kinds[GN_NAME_KINDS] = {
    [GN_NAME_SCENE] = {"scene", "add its file to scenes/", " switchScene/0 pushScene/0 "},
    [GN_NAME_ACTOR] = {"actor", "list it in a scene's \"actor-definitions\"",
                       " spawn/0 find/0 touching/0 "},
    [GN_NAME_BUTTON] = {"button", "add it to \"buttons\" in game.json", " btn/0 btnp/0 "},
    [GN_NAME_LANGUAGE] = {"language", "add its file to strings/", " language/0 "},
    [GN_NAME_STRING] = {"string", "add it to each file in strings/",
                        " say/0 sayWidth/0 sayHeight/0 sayLength/0 "},
    [GN_NAME_SOUND] = {"sound", "add a .tune, .wav, .flac or .ogg file of that name to sounds/",
                       " sfx/0 sfxLoop/0 music/0 "},
    [GN_NAME_TAG] = {"tag", "add it to the sprite sheet, or to \"animations\"", " anim/0 "},
    [GN_NAME_SLICE] = {"slice", "add it to the sprite sheet", " slice/0 panel/0 "},
    [GN_NAME_LAYER] = {"tile layer", "add it to the map, or make it visible",
                       " mapLayer/0 mget/2 mset/3 "},
    [GN_NAME_FLAG] = {"tile flag", "give a tile that class, or a bool property of that name",
                      " fget/1 blocked/4 path/4 slide/2 slide/3 "},
    [GN_NAME_OBJECT] = {"object", "give an object of the map that name",
                        " named/0 placeX/0 placeY/0 placePoints/0 "},
    [GN_NAME_ASSET] = {"asset", "add it to assets.json", ""}};

bool gn_pack_is_passed_to(const GnSunLiteral *literal, const char *takers)
{
    if (!literal->callee) return false;
    char *taker = gn_heap_format(" %s/%u ", literal->callee->name, literal->argument);
    bool found = strstr(takers, taker) != NULL;
    free(taker);
    return found;
}

/* Finds a binding for the loader, and notes those that need more of the pak or the heap. */
static const GnSunBinding *look_up(const void *context, uint32_t key)
{
    GnPacker *packer = *(GnPacker *const *)context;
    const GnSunBinding *found = gn_sun_host_lookup(gn_stage_host(), key);
    if (found) packer->features |= gn_stage_features(found);
    return found;
}

/* As many whole lines of the compiler's errors as fit. */
static bool fail_with(const GnBuffer *errors, GnError *err)
{
    size_t length = errors->size < GN_ERROR_CAPACITY ? errors->size : GN_ERROR_CAPACITY - 1;
    const char *end = memrchr(errors->data, '\n', length);
    return gn_fail(err, "%.*s", (int)(end ? (size_t)(end - errors->data) : length), errors->data);
}

/* Bytecode names its files from the game's folder, so that the pak is the same wherever that lies.
 */
static bool compile(GnPacker *packer, GnPackScript *script)
{
    GnBuffer source = {0};
    if (!gn_file_read(script->path, GN_SUN_MAX_SOURCE_SIZE, &source, packer->err)) return false;
    const char *probe = gn_pack_own(packer, gn_path_join(packer->folder, "x"));
    const char *inner = script->path + strlen(probe) - 1;
    bool compiled = gn_sun_compile_within(packer->folder, inner, gn_buffer_bytes(&source),
                                          gn_stage_host(), &script->program);
    gn_buffer_free(&source);
    return compiled || fail_with(&script->program.errors, packer->err);
}

static bool load(GnPacker *packer, GnPackScript *script)
{
    GnBytes bytecode = gn_buffer_bytes(&script->program.bytecode);
    size_t size = gn_stage_script_size(bytecode.size);
    GnArena arena = gn_arena_over(gn_pack_own(packer, gn_heap_alloc(size, 1)), size);
    const GnSunModule *module =
        gn_sun_load(&arena, script->path, bytecode, look_up, &packer, packer->err);
    if (!module) return false;
    size = gn_sun_block_size(module);
    void *block = gn_pack_own(packer, gn_heap_alloc(size, 1));
    script->instance = gn_sun_start(module, block, size, NULL, packer->err);
    return script->instance != NULL;
}

static bool check_key(GnPacker *packer, const GnSunLiteral *key)
{
    const char *path = key->file;
    if (!gn_pack_check_public(packer, key)) return false;
    if (gn_pack_is_passed_to(key, " print/0 printWidth/0 printHeight/0 "))
        gn_pack_warn(packer, "%s:%d:%d: print shows a key as a number; say shows its string", path,
                     key->line, key->column);
    for (GnNameKind kind = 0; kind < GN_NAME_KINDS; kind++) {
        if (!gn_pack_is_passed_to(key, kinds[kind].takers) ||
            gn_pack_has_name(packer, kind, key->text))
            continue;
        gn_error_set(packer->err, "%s:%d:%d: there is no %s '%s'", path, key->line, key->column,
                     kinds[kind].what, key->text);
        gn_pack_suggest(packer, kind, key->text, kinds[kind].advice);
        return false;
    }
    return true;
}

bool gn_pack_use_script(GnPacker *packer, GnJsonNode node, GnRecordIndex *index)
{
    const char *path;
    if (!gn_pack_find(packer, node, &script_files, &path)) return false;
    if (!path) return true;
    for (*index = 0; (size_t)*index < packer->scripts.count; ++*index) {
        if (strcmp(packer->scripts.items[*index].path, path) == 0) return true;
    }
    gn_list_push(&packer->scripts, (GnPackScript){.path = path});
    GnPackScript *script = &packer->scripts.items[*index];
    return compile(packer, script) && load(packer, script);
}

bool gn_pack_scripts(GnPacker *packer)
{
    GnScriptRecord *records =
        gn_pack_items(packer, packer->game->scripts, GnScriptRecord, packer->scripts.count);
    for (size_t i = 0; i < packer->scripts.count; i++) {
        const GnPackScript *script = &packer->scripts.items[i];
        const GnSunProgram *program = &script->program;
        gn_pack_copy(packer, records[i].bytecode, program->bytecode.data, program->bytecode.size);
        for (size_t n = 0; n < program->literals.count; n++) {
            const GnSunLiteral *literal = &program->literals.items[n];
            if (literal->is_key && !check_key(packer, literal)) return false;
            if (!literal->is_key &&
                !gn_pack_is_passed_to(literal, " log/0 printLn/0 declare/0 expect/1 "))
                gn_pack_use_text(packer, literal->text,
                                 (GnPackCharacter){.script = literal->file, .literal = literal});
            packer->says_without_font |=
                script->lacks_font && gn_pack_is_passed_to(literal, " say/0 ");
        }
    }
    gn_pack_warn_of_traps(packer);
    return true;
}
