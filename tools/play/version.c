/* Files are polled, which works on every file system and for every way of saving. */
#include "tools/play/version.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "capture/rules/rules.h"
#include "support/file.h"
#include "support/interrupt.h"
#include "support/path.h"
#include "tools/pack/players.h"

#define PROGRAM_FILE_LIMIT ((size_t)1 << 30)
#define LOOK_SECONDS 0.1
/* Looking at a large folder may take this share of the time, and no more. */
#define LOOK_SHARE 0.05
#define LOG_TAIL_BYTES 500

static bool copy_program(GnVersion *version, GnError *err)
{
    GnRunSpec *spec = &version->game.spec;
    version->folder = gn_folder_make_temporary(err);
    if (!version->folder) return false;
    version->copy = gn_path_join(version->folder, gn_path_name(spec->program));
    GnBuffer program = {0};
    bool ok = gn_file_read(spec->program, PROGRAM_FILE_LIMIT, &program, err) &&
              gn_file_write(version->copy, gn_buffer_bytes(&program), err);
    gn_buffer_free(&program);
    spec->program = version->copy;
    return ok;
}

bool gn_version_open(const GnGameOptions *options, const GnScenario *scenario, bool private_copy,
                     GnVersion *out, GnError *err)
{
    *out = (GnVersion){0};
    const GnGame *game = &out->game;
    if (!gn_game_open(options, scenario, &out->game, err)) return false;
    for (size_t i = 0; i < game->warnings.count; i++)
        fprintf(stderr, "warning: %s\n", game->warnings.items[i]);
    out->title = gn_pak_title(game->spec.pak);
    return !private_copy || !game->path || game->spec.program != game->path ||
           copy_program(out, err);
}

static void keep_log(void *user, GnBytes text)
{
    gn_buffer_add(user, text.data, text.size);
}

static void add_last_lines(GnBuffer *log, GnError *err)
{
    while (log->size > 0 && log->data[log->size - 1] == '\n')
        gn_buffer_truncate(log, log->size - 1);
    const char *tail = gn_buffer_text(log);
    if (log->size > LOG_TAIL_BYTES) tail = strchr(tail + log->size - LOG_TAIL_BYTES, '\n');
    if (tail && *tail) gn_error_set(err, "%s\n%s", err->message, tail + (*tail == '\n'));
}

bool gn_version_try(const GnVersion *version, const GnTape *tape, GnError *err)
{
    GnPlan plan = gn_plan_copy(version->game.spec.plan);
    gn_tape_cut(tape, &plan);
    GnRunSpec spec = gn_run_replanned(&version->game.spec, &plan);
    GnBuffer log = {0};
    GnRunResult result =
        gn_run_with_rules(&spec, NULL, &(GnListener){.user = &log, .log = keep_log});

    /* Events may well not fire in a game that has changed, and that is no failure. */
    const GnSettings *settings = &plan.settings;
    bool failed = result.status == GN_STATUS_BAD_INPUT || gn_ending_is_fault(&result.ending);
    bool arrived =
        (settings->frame_limit > 0 && result.frame >= settings->frame_limit) ||
        (settings->tick_limit > 0 && result.tick - settings->first_tick >= settings->tick_limit);
    if (failed)
        *err = result.why;
    else if (!arrived)
        gn_error_set(err, "%s: with the same input, the new version exits at frame %" PRId64,
                     spec.scenario->path, result.frame);
    if (failed || !arrived) add_last_lines(&log, err);
    gn_run_result_free(&result);
    gn_buffer_free(&log);
    gn_plan_free(&plan);
    return !failed && arrived;
}

void gn_version_close(GnVersion *version)
{
    gn_game_close(&version->game);
    if (version->folder) gn_path_remove(version->folder, NULL);
    free(version->title);
    free(version->folder);
    free(version->copy);
    *version = (GnVersion){0};
}

static uint64_t fingerprint_file(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const int64_t facts[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                             (int64_t)status.st_ino};
    return XXH3_64bits_withSeed(facts, sizeof facts, XXH3_64bits(path, strlen(path)));
}

static uint64_t fingerprint(const GnStrings *paths)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < paths->count; i++) {
        GnStrings files = {0};
        if (gn_path_is_folder(paths->items[i]))
            gn_folder_walk(paths->items[i], &files, NULL);
        else
            sum += fingerprint_file(paths->items[i]);
        for (size_t k = 0; k < files.count; k++) {
            char *path = gn_path_join(paths->items[i], files.items[k]);
            sum += fingerprint_file(path);
            free(path);
        }
        gn_strings_free(&files);
    }
    return sum;
}

GnWatcher gn_watcher_make(const GnGame *game)
{
    GnWatcher watcher = {0};
    gn_list_push(&watcher.paths,
                 gn_heap_format("%s", game->path ? game->path : game->spec.program));
    if (game->files) gn_list_push(&watcher.paths, gn_heap_format("%s", game->files));
    watcher.loaded = watcher.seen = fingerprint(&watcher.paths);
    return watcher;
}

bool gn_watcher_poll(GnWatcher *watcher)
{
    double start = gn_seconds_now();
    if (watcher->paths.count == 0 || start < watcher->next_look) return false;
    uint64_t now = fingerprint(&watcher->paths);
    watcher->next_look = start + LOOK_SECONDS + (gn_seconds_now() - start) / LOOK_SHARE;
    bool changed = now == watcher->seen && now != watcher->loaded;
    watcher->seen = now;
    if (changed) watcher->loaded = now;
    return changed;
}
