/* A game is a shared object, a moonshot executable, a WebAssembly module, a pak or a folder. The
 * last two are data for the player, which is itself one of the first three. */
#include "capture/suite/game.h"

#include <elf.h>
#include <stdio.h>
#include <string.h>

#include "capture/host/hosts.h"
#include "gnista/pak.h"
#include "support/file.h"
#include "support/inputs.h"
#include "support/nearest.h"
#include "support/path.h"
#include "support/process.h"

#define WEB_PLAYER_FILE "player.wasm"
#define PAK_FILE_LIMIT ((size_t)256 << 20)

typedef enum Kind { KIND_SHARED_OBJECT, KIND_EXECUTABLE, KIND_MODULE, KIND_PAK, KIND_UNKNOWN } Kind;

static const char *const suffixes[] = {".so", ".elf", ".wasm", ".pak"};
static const char *const host_names[] = {NULL, "native", "elf", "qemu", "wasm"};
/* What each host runs. */
static const Kind host_kinds[GN_ON_COUNT] = {
    [GN_ON_ELF] = KIND_EXECUTABLE, [GN_ON_QEMU] = KIND_EXECUTABLE, [GN_ON_WASM] = KIND_MODULE};

const char *gn_on_name(GnOn on)
{
    return host_names[on];
}

void gn_game_options_format(const GnGameOptions *options, GnBuffer *out)
{
    const char *const names[] = {"--game", "--games", "--on"};
    const char *const values[] = {options->game, options->games, host_names[options->on]};
    for (size_t i = 0; i < GN_COUNT(names); i++) {
        if (!values[i]) continue;
        gn_buffer_format(out, " %s ", names[i]);
        gn_shell_quote(out, values[i]);
    }
    if (options->has_timeout) gn_buffer_format(out, " --timeout %g", options->timeout_seconds);
}

static Kind kind_by_name(const char *path)
{
    Kind kind = KIND_SHARED_OBJECT;
    while (kind < KIND_UNKNOWN && !gn_path_has_suffix(path, suffixes[kind])) kind++;
    return kind;
}

/* An ELF header says what a file is; failing that, its name does. */
static Kind kind_of(const char *path)
{
    Elf64_Ehdr header = {0};
    FILE *file = fopen(path, "rbe");
    bool is_elf = file && fread(&header, sizeof header, 1, file) == 1 &&
                  memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
    if (file) fclose(file);
    Kind named = kind_by_name(path);
    if (is_elf && header.e_type == ET_EXEC) return KIND_EXECUTABLE;
    return is_elf && named == KIND_UNKNOWN ? KIND_SHARED_OBJECT : named;
}

static void explain_unknown_name(const char *folder, const char *name, GnOn on, GnError *err)
{
    GnStrings files = {0};
    GnNearest nearest = {.word = name};
    gn_folder_list(folder, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        if (kind_by_name(files.items[i]) == KIND_UNKNOWN) continue;
        *strrchr(files.items[i], '.') = '\0';
        if (strcmp(files.items[i], name) != 0) gn_nearest_offer(&nearest, files.items[i]);
    }
    gn_error_set(err, "there is no game '%s': %s has no %s%s", name, folder, name,
                 suffixes[host_kinds[on]]);
    if (gn_nearest_is_close(&nearest))
        gn_error_set(err, "%s; did you mean '%s'?", err->message, nearest.best);
    else
        gn_error_set(err, "%s; build it, or name its folder with --games", err->message);
    gn_strings_free(&files);
}

static char *look_up(const GnGameOptions *options, const char *name, GnError *err)
{
    char *folder = gn_heap_format("%s", options->games ? options->games : GN_DEFAULT_GAMES);
    char *bundled = gn_path_resource("games");
    bool use_bundled = !options->games && !gn_path_exists(folder) && gn_path_exists(bundled);
    char *found = NULL;
    for (Kind kind = KIND_SHARED_OBJECT; !found && kind < KIND_UNKNOWN; kind++) {
        /* With no host named, a module is never chosen in place of a pak. */
        bool suits =
            options->on == GN_ON_ANY ? kind != KIND_MODULE : kind == host_kinds[options->on];
        if (!suits && kind != KIND_PAK) continue;
        found = gn_heap_format("%s/%s%s", use_bundled ? bundled : folder, name, suffixes[kind]);
        if (gn_path_exists(found)) break;
        free(found);
        found = NULL;
    }
    if (!found) explain_unknown_name(use_bundled ? bundled : folder, name, options->on, err);
    free(bundled);
    free(folder);
    return found;
}

static char *find(const GnGameOptions *options, const GnScenario *scenario, GnError *err)
{
    const char *name = options->game ? options->game : scenario->paths.game;
    char *path = options->game ? gn_heap_format("%s", name) : gn_path_beside(scenario->path, name);
    bool bare = !strchr(name, '/') && name[0] != '.' && kind_by_name(name) == KIND_UNKNOWN;
    bool exists = gn_path_exists(path);
    char *found = bare && !(options->game && exists) ? look_up(options, name, err) : NULL;
    if (!found && exists) return path;
    if (!bare) gn_error_set(err, "there is no game at %s", path);
    free(path);
    return found;
}

/* The build of that kind which lies beside another of the same game. */
static bool choose_sibling(GnGame *game, Kind kind, const char *problem, GnError *err)
{
    const char *path = game->path;
    Kind named = kind_by_name(path);
    size_t stem = strlen(path) - (named < KIND_PAK ? strlen(suffixes[named]) : 0);
    game->substitute = gn_heap_format("%.*s%s", (int)stem, path, suffixes[kind]);
    game->spec.program = game->substitute;
    return gn_path_exists(game->substitute) ||
           gn_fail(err, "%s: %s, and there is no %s beside it", path, problem, game->substitute);
}

static bool choose_host(GnGame *game, Kind kind, GnOn on, GnError *err)
{
    static const GnHost *const hosts[] = {&gn_host_native, &gn_host_elf, &gn_host_wasm};
    game->spec.host = on == GN_ON_QEMU   ? &gn_host_qemu
                      : on == GN_ON_WASM ? &gn_host_wasm
                                         : hosts[kind];
    if (on == GN_ON_QEMU && kind != KIND_EXECUTABLE)
        return choose_sibling(game, KIND_EXECUTABLE,
                              kind == KIND_MODULE ? "moonshot cannot run WebAssembly"
                                                  : "moonshot cannot run a shared object",
                              err);
    if (on == GN_ON_WASM && kind != KIND_MODULE)
        return choose_sibling(game, KIND_MODULE, "the web needs WebAssembly", err);
    return true;
}

/* Where the web port was left out of the build, that is why a module is missing. */
static bool has_web_port(GnError *err)
{
    char *player = gn_path_resource(WEB_PLAYER_FILE);
    bool found = gn_path_exists(player) ||
                 gn_fail(err,
                         "this gnista was built without clang, lld or Binaryen, so it has no %s: "
                         "run `make deps WITH=web` in its source, and build it again",
                         player);
    free(player);
    return found;
}

static bool load_data(GnGame *game, const GnScriptedGames *scripted, GnError *err)
{
    if (gn_path_is_folder(game->path))
        return scripted->pack(game->path, &game->pak, &game->warnings, err);
    size_t size;
    return gn_file_read(game->path, PAK_FILE_LIMIT, &game->pak, err) &&
           gn_pak_measure(game->path, gn_buffer_bytes(&game->pak), &size, err);
}

/* A pak does not say where it came from, so NAME.pak is taken to be from games/NAME or NAME. */
static char *find_scripts(const char *path)
{
    if (gn_path_is_folder(path)) return gn_path_from(".", path);
    static const char *const parents[] = {"games/", ""};
    const char *name = gn_path_name(path);
    for (size_t i = 0; i < GN_COUNT(parents); i++) {
        char *folder = gn_heap_format("%s%.*s", parents[i], (int)strcspn(name, "."), name);
        if (gn_path_has_file(folder, "game.json")) return folder;
        free(folder);
    }
    return NULL;
}

static bool choose_player(GnGame *game, const GnScriptedGames *scripted, Kind kind, GnError *err)
{
    bool has_sound = gn_call_exists(GN_CALL_SOUND, game->spec.plan->settings.release);
    const char *need =
        kind == KIND_EXECUTABLE ? scripted->full_player_need(game->spec.pak, has_sound) : NULL;
    const char *executable = need ? scripted->full_player : scripted->small_player;
    game->full_player_need = need;
    game->substitute =
        gn_path_resource((const char *[]){"player.so", executable, WEB_PLAYER_FILE}[kind]);
    game->spec.program = game->substitute;
    return !need || game->spec.plan->settings.release != GN_RELEASE_0_2 ||
           gn_fail(err,
                   "%s: '%s' needs the full player, which is too large for moonshot 0.2 and 0.3; "
                   "it suits 0.4 and later",
                   game->path, need);
}

static bool open_path(GnGame *game, const GnGameOptions *options, GnError *err)
{
    GnOn on = options->on;
    Kind kind = gn_path_is_folder(game->path) ? KIND_PAK : kind_of(game->path);
    if (kind == KIND_UNKNOWN)
        return gn_fail(err, "%s: a game is a .so, a moonshot .elf, a .wasm, a .pak or a folder",
                       game->path);
    game->spec.program = game->path;
    if (kind == KIND_PAK) {
        if (!load_data(game, options->scripted, err)) return false;
        kind = host_kinds[on];
        game->spec.pak = gn_buffer_bytes(&game->pak);
        game->spec.scripts = game->scripts = find_scripts(game->path);
        if (!choose_player(game, options->scripted, kind, err)) return false;
    }
    return choose_host(game, kind, on, err);
}

static bool fail_at(GnGame *game, GnPlace place, GnError *err)
{
    const GnScenario *scenario = game->spec.scenario;
    game->refused_line = gn_place_own_line(place);
    return gn_fail(err, "%s:%d:%d: %s", place.path ? place.path : scenario->path, place.line,
                   place.column, err->message);
}

bool gn_game_open(const GnGameOptions *options, const GnScenario *scenario, GnGame *out,
                  GnError *err)
{
    *out = (GnGame){.spec = {.scenario = scenario,
                             .plan = &scenario->plan,
                             .timeout_seconds = options->timeout_seconds}};
    if (scenario->has_timeout && !options->has_timeout)
        out->spec.timeout_seconds = scenario->timeout_seconds;
    if (scenario->paths.files) {
        out->spec.files = out->files = gn_path_beside(scenario->path, scenario->paths.files);
        if (!gn_path_is_folder(out->files)) {
            gn_error_set(err, "there is no folder %s", out->files);
            return fail_at(out, scenario->files_place, err);
        }
    }
    const GnHost *host = out->spec.host = gn_host_of(scenario);
    if (host && !host->find_program) return true;
    if (host) {
        out->spec.program = out->substitute = host->find_program(scenario, err);
        return out->substitute || fail_at(out, scenario->program_place, err);
    }
    if (!options->game && !scenario->paths.game)
        return gn_fail(err, "%s:1:1: the scenario names no game: add `game NAME`, or pass --game",
                       scenario->path);
    if (options->on == GN_ON_WASM && !has_web_port(err)) return false;
    out->path = find(options, scenario, err);
    if (!out->path) return !options->game && fail_at(out, scenario->program_place, err);
    return open_path(out, options, err);
}

static void note_beside(const GnScenario *scenario, const char *name)
{
    char *path = gn_path_beside(scenario->path, name);
    gn_input_note(path);
    free(path);
}

/* Notes whatever stands between the separators, in case it is a path. */
static void note_parts(const GnScenario *scenario, const char *text, const char *separators)
{
    while (*text) {
        size_t length = strcspn(text, separators);
        char *part = gn_heap_format("%.*s", (int)length, text);
        note_beside(scenario, part);
        free(part);
        text += length + (text[length] != '\0');
    }
}

void gn_game_note_inputs(const GnGame *game)
{
    const GnScenario *scenario = game->spec.scenario;
    if (game->path) gn_input_note(game->path);
    if (game->substitute) gn_input_note(game->substitute);
    if (scenario->paths.font) note_beside(scenario, scenario->paths.font);
    for (size_t i = 0; i < scenario->paths.program.count; i++)
        note_beside(scenario, scenario->paths.program.items[i]);
    for (size_t i = 0; i < scenario->environment.count; i++)
        note_parts(scenario, scenario->environment.items[i], "=");
    if (!scenario->command) return;
    note_parts(scenario, scenario->command, " \t<>|&;()=`");
    note_parts(scenario, scenario->command, "'\"");
}

void gn_game_close(GnGame *game)
{
    free(game->path);
    free(game->substitute);
    free(game->files);
    free(game->scripts);
    gn_buffer_free(&game->pak);
    gn_strings_free(&game->warnings);
    *game = (GnGame){0};
}
