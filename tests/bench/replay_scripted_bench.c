/* Scripted games as whole commands: how searches among actors scale, and lantern against an earlier
 * release. RELEASED names a checkout of that release, which has been built. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/file.h"
#include "support/path.h"
#include "tests/bench/measure.h"
#include "tests/bench/outside.h"

enum { FEW = 2048, MANY = 8192, FRAMES = 100, LANTERN_FRAMES = 2750, ROUNDS = 7 };

static char *gnista;

static void write_text(const char *folder, const char *name, const char *text)
{
    char *path = gn_heap_format("%s/%s", folder, name);
    bench_require(gn_file_write(path, (GnBytes){(const uint8_t *)text, strlen(text)}, NULL), path);
    free(path);
}

/* A grid of actors, each of which moves and makes the call in every frame. The one "boss" is last.
 */
static void write_game(const char *folder, int32_t count, const char *call)
{
    char text[256];
    write_text(folder, "game/game.json", "{\"scene\": \"s\", \"scene-depth\": 1}");
    write_text(
        folder, "game/scenes/s.json",
        "{\"script\": \"s\", \"max-actors\": 16384, \"actor-definitions\": [\"a\", \"boss\"]}");
    write_text(folder, "game/actors/a.json", "{\"script\": \"a\", \"size\": [8, 8]}");
    write_text(folder, "game/actors/boss.json", "{}");
    snprintf(text, sizeof text,
             "for (int i = 0; i < %d; i++) spawn(@\"a\", i %% 128 * 12, (i >> 7) * 12); "
             "spawn(@\"boss\");",
             count);
    write_text(folder, "game/s.sun", text);
    snprintf(text, sizeof text, "public float x, y; while (true) { x += %s ? 2 : 1; sleep; }",
             call);
    write_text(folder, "game/a.sun", text);
    snprintf(text, sizeof text, "game ./game\nwindow 128 128\nframes %d\n", FRAMES);
    write_text(folder, "a.scn", text);
}

static void race_actors(const char *work, const char *call)
{
    write_game("few", FEW, call);
    write_game("many", MANY, call);
    BenchCommand many = {.words = {gnista, "run", "many/a.scn"}},
                 few = {.words = {gnista, "run", "few/a.scn"}};
    BenchContender race[] = {{bench_run_command, &many, 0}, {bench_run_command, &few, 0}};
    bench_race(race, GN_COUNT(race), ROUNDS);
    bench_within(work, race[0].seconds / FRAMES, "2,048 actors", race[1].seconds / FRAMES, 6);
}

/* Both play the release's own pak and scenario. */
static void race_lantern(const char *released)
{
    char *old = gn_heap_format("%s/build/gnista", released);
    char *games = gn_heap_format("%s/build/games", released);
    char *scenario = gn_heap_format("%s/scenarios/lantern/ending.scn", released);
    const char *compare =
        "cmp <(\"$0\" run \"$2\" --games \"$3\") <(\"$1\" run \"$2\" --games \"$3\")";
    bench_run_command(
        &(BenchCommand){.words = {"bash", "-c", compare, gnista, old, scenario, games}});
    BenchCommand ours = {.words = {gnista, "run", scenario, "--games", games}}, theirs = ours;
    theirs.words[0] = old;
    BenchContender race[] = {{bench_run_command, &ours, 0}, {bench_run_command, &theirs, 0}};
    bench_race(race, GN_COUNT(race), ROUNDS);
    bench_faster("lantern/ending", race[0].seconds / LANTERN_FRAMES, "the release",
                 race[1].seconds / LANTERN_FRAMES, 2);
    free(old);
    free(games);
    free(scenario);
}

int main(void)
{
    gnista = gn_path_resource("gnista");
    unsetenv("GNISTA_BUILD"); /* Each command is to find its own player. */
    char *released = getenv("RELEASED") ? bench_find_peer("RELEASED", "") : NULL;
    char *folder = gn_folder_make_temporary(NULL);
    bench_require(folder && chdir(folder) == 0, "a temporary folder");
    bench_heading("Scripted games, for one frame");
    race_actors("8,192 actors that call touching", "touching(@\"a\") != 0");
    race_actors("8,192 actors that call find", "find(@\"boss\") != 0");
    if (released)
        race_lantern(released);
    else
        bench_note("lantern/ending", "skipped: RELEASED names no built checkout");
    gn_path_remove(folder, NULL);
    free(folder);
    free(released);
    free(gnista);
    return 0;
}
