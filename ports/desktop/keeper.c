/* A game may save in every frame, and storing waits for the disk. So changes are gathered, and
 * stored at most once a second. Those that fail are tried again. */
#include "ports/desktop/keeper.h"

#include <stdio.h>
#include <string.h>

#include "gnista/records.h"
#include "support/interrupt.h"
#include "support/path.h"

#define STORE_SECONDS 1.0

/* The name is for the user to recognise. The number tells two projects' `game` folders apart. It
 * leaves the suffix out, so that NAME.so and NAME.elf share their saves. */
char *gn_keeper_home(const char *game_path)
{
    char *real = realpath(game_path, NULL);
    if (!real) return NULL;
    const char *name = gn_path_name(real), *suffix = strrchr(name, '.');
    if (suffix && suffix != name && !gn_path_is_folder(real)) real[suffix - real] = '\0';
    char *own = gn_heap_format("%.200s-%08x", name, gn_name_key(real)), *home = gn_saves_home(own);
    free(own);
    free(real);
    return home;
}

bool gn_keeper_open(GnKeeper *keeper, const char *folder, GnError *err)
{
    *keeper = (GnKeeper){.folder = gn_heap_format("%s", folder)};
    if (!gn_saves_load(folder, &keeper->start, err)) return false;
    keeper->has_told = keeper->start.count > 0;
    if (keeper->has_told) fprintf(stderr, "starting from the saves in %s\n", folder);
    return true;
}

void gn_keeper_hear(GnKeeper *keeper, const char *path, const GnBytes *contents)
{
    if (keeper->folder) gn_saves_put(&keeper->unstored, path, contents);
}

static void store(GnKeeper *keeper)
{
    GnError err;
    bool stored = gn_saves_store(&keeper->unstored, keeper->folder, &err);
    if (stored) gn_saves_free(&keeper->unstored);
    if (stored && !keeper->has_told) fprintf(stderr, "saves are kept in %s\n", keeper->folder);
    if (!stored && !keeper->has_failed) fprintf(stderr, "a save was not kept: %s\n", err.message);
    keeper->has_told |= stored;
    keeper->has_failed = !stored;
    keeper->next_store = gn_seconds_now() + STORE_SECONDS;
}

void gn_keeper_poll(GnKeeper *keeper)
{
    if (keeper->unstored.count > 0 && gn_seconds_now() >= keeper->next_store) store(keeper);
}

bool gn_keeper_close(GnKeeper *keeper)
{
    if (keeper->unstored.count > 0) store(keeper);
    bool ok = !keeper->has_failed;
    gn_saves_free(&keeper->unstored);
    gn_saves_free(&keeper->start);
    free(keeper->folder);
    *keeper = (GnKeeper){0};
    return ok;
}
