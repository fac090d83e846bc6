/* What a warm cache adds to a passing check of the example games. */
#include <stdlib.h>

#include "support/file.h"
#include "support/path.h"
#include "tests/bench/measure.h"
#include "tests/bench/outside.h"

#define ROUNDS 9

typedef struct Check {
    BenchCommand command;
    const char *cache;
} Check;

static void run_check(void *user)
{
    Check *check = user;
    setenv("GNISTA_CACHE", check->cache, 1);
    bench_run_command(&check->command);
}

int main(void)
{
    GnError err;
    char *folder = gn_folder_make_temporary(&err);
    bench_require(folder != NULL, err.message);
    char *gnista = gn_path_resource("gnista"), *games = gn_path_resource("games");
    char *out = gn_path_join(folder, "out"), *cache = gn_path_join(folder, "cache");
    BenchCommand command = {.words = {gnista, "check", "-j", "1", "--games", games, "--out", out}};
    Check warm = {command, cache}, none = {command, "/dev/null"};
    BenchContender contenders[] = {{run_check, &warm, 0}, {run_check, &none, 0}};
    bench_race(contenders, GN_COUNT(contenders), ROUNDS);
    bench_heading("A passing check of the example games");
    bench_within("with a warm cache", contenders[0].seconds, "no cache", contenders[1].seconds,
                 1.05);
    gn_path_remove(folder, NULL);
    free(cache);
    free(out);
    free(games);
    free(gnista);
    free(folder);
    return 0;
}
