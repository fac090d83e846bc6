/* A build's file is a Head and then the scenario's text. Its parts are blobs, named by their
 * contents, so the scenarios of one game share them. */
#include "capture/cache/build.h"

#include <string.h>
#include <sys/stat.h>

#include "capture/cache/store.h"
#include "capture/check/check.h"
#include "capture/golden/golden.h"
#include "capture/golden/ownership.h"
#include "capture/host/hosts.h"
#include "support/file.h"
#include "support/message.h"
#include "support/path.h"

enum { PROGRAM, PAK, FILES, PART_COUNT };
/* The blob of the files is a row of messages: for each, its name and then its contents. */
enum { TAG_NAME, TAG_CONTENTS };

typedef struct Head {
    uint64_t stamp;
    uint64_t host; /* An index into `hosts`. */
    uint64_t parts[PART_COUNT];
} Head;

/* The most telling first: only the native host sees declared state. */
static const GnHost *const hosts[] = {&gn_host_native, &gn_host_elf, &gn_host_qemu};

static size_t host_index(const GnHost *host)
{
    size_t index = 0;
    while (index < GN_COUNT(hosts) && hosts[index] != host) index++;
    return index;
}

static uint64_t stamp_file(uint64_t stamp, const char *path, size_t *total)
{
    struct stat status = {0};
    stat(path, &status);
    const int64_t facts[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    *total += (size_t)status.st_size;
    return gn_fingerprint(gn_fingerprint_text(stamp, path),
                          (GnBytes){(const uint8_t *)facts, sizeof facts});
}

uint64_t gn_build_stamp(const GnRunSpec *spec)
{
    if (host_index(spec->host) == GN_COUNT(hosts)) return 0;
    size_t program_size = 0, files_size = 0;
    uint64_t stamp = gn_fingerprint(gn_scenario_fingerprint(spec->scenario), spec->pak);
    stamp = stamp_file(stamp, spec->program, &program_size);
    GnStrings names = {0};
    if (spec->files) gn_folder_walk(spec->files, &names, NULL);
    for (size_t i = 0; i < names.count && files_size <= GN_CACHED_FILES_LIMIT; i++) {
        char *path = gn_path_join(spec->files, names.items[i]);
        stamp = stamp_file(stamp, path, &files_size);
        free(path);
    }
    gn_strings_free(&names);
    return files_size > GN_CACHED_FILES_LIMIT || program_size > GN_CACHE_FILE_LIMIT ? 0 : stamp | 1;
}

static void bundle(const char *folder, GnBuffer *out)
{
    GnStrings names = {0};
    if (folder) gn_folder_walk(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        char *path = gn_path_join(folder, names.items[i]);
        struct stat status;
        GnBuffer file = {0};
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            gn_file_read(path, GN_CACHED_FILES_LIMIT, &file, NULL)) {
            gn_message_add(out, TAG_NAME,
                           (GnBytes){(const uint8_t *)names.items[i], strlen(names.items[i])});
            gn_message_add(out, TAG_CONTENTS, gn_buffer_bytes(&file));
        }
        gn_buffer_free(&file);
        free(path);
    }
    gn_strings_free(&names);
}

static bool is_kept(const char *store, uint64_t key, const Head *present)
{
    GnBuffer file = {0};
    Head head = {.host = GN_COUNT(hosts)};
    if (gn_store_read(store, GN_CACHE_BUILD, key, &file) && file.size >= sizeof head)
        memcpy(&head, file.data, sizeof head);
    gn_buffer_free(&file);
    bool kept = head.stamp == present->stamp || head.host < present->host;
    for (size_t i = 0; kept && i < PART_COUNT; i++)
        kept = gn_store_touch(store, GN_CACHE_BLOB, head.parts[i]);
    return kept && gn_store_touch(store, GN_CACHE_BUILD, key);
}

void gn_build_keep(const char *store, uint64_t key, const GnRunSpec *spec, uint64_t stamp)
{
    Head head = {stamp, .host = host_index(spec->host)};
    if (is_kept(store, key, &head)) return;
    GnBuffer parts[PART_COUNT] = {{0}}, file = {0};
    bool ok = gn_file_read(spec->program, GN_CACHE_FILE_LIMIT, &parts[PROGRAM], NULL);
    if (spec->pak.size > 0) gn_buffer_add(&parts[PAK], spec->pak.data, spec->pak.size);
    bundle(spec->files, &parts[FILES]);
    /* What has been rebuilt since the run began is not what passed. */
    ok = ok && gn_build_stamp(spec) == stamp;
    for (size_t i = 0; i < PART_COUNT; i++) {
        head.parts[i] = gn_fingerprint(0, gn_buffer_bytes(&parts[i]));
        ok = ok && (gn_store_touch(store, GN_CACHE_BLOB, head.parts[i]) ||
                    gn_store_write(store, GN_CACHE_BLOB, head.parts[i], &parts[i]));
        gn_buffer_free(&parts[i]);
    }
    gn_buffer_add(&file, &head, sizeof head);
    gn_scenario_format(spec->scenario, spec->plan, &spec->scenario->paths, &file);
    if (ok) gn_store_write(store, GN_CACHE_BUILD, key, &file);
    gn_buffer_free(&file);
}

typedef struct Unbundler {
    const char *folder;
    char *path; /* Of the file whose contents come next. */
} Unbundler;

static void unbundle(void *user, uint64_t tag, GnBytes message)
{
    Unbundler *unbundler = user;
    if (tag == TAG_CONTENTS && unbundler->path) gn_file_write(unbundler->path, message, NULL);
    free(unbundler->path);
    unbundler->path = NULL;
    if (tag != TAG_NAME) return;
    char *name = gn_heap_format("%.*s", (int)message.size, (const char *)message.data);
    if (gn_name_stays_below(name)) unbundler->path = gn_path_join(unbundler->folder, name);
    free(name);
}

static bool lay_out(const char *store, const Head *head, GnCachedBuild *out)
{
    GnBuffer program = {0}, files = {0};
    bool ok = gn_store_read(store, GN_CACHE_BLOB, head->parts[PROGRAM], &program);
    ok &= gn_store_read(store, GN_CACHE_BLOB, head->parts[PAK], &out->pak);
    ok &= gn_store_read(store, GN_CACHE_BLOB, head->parts[FILES], &files);
    out->folder = ok ? gn_folder_make_temporary(NULL) : NULL;
    if (out->folder) {
        out->program = gn_path_join(out->folder, "program");
        out->files = gn_path_join(out->folder, "files");
        Unbundler unbundler = {out->files, NULL};
        gn_messages_receive(&files, unbundle, &unbundler);
        free(unbundler.path);
    }
    ok = out->folder && gn_folder_make(out->files, NULL) &&
         gn_file_write(out->program, gn_buffer_bytes(&program), NULL);
    gn_buffer_free(&program);
    gn_buffer_free(&files);
    return ok;
}

bool gn_build_open(const char *store, uint64_t key, const GnRunSpec *present, GnCachedBuild *out)
{
    *out = (GnCachedBuild){0};
    GnBuffer file = {0};
    GnError ignored;
    Head head = {.host = GN_COUNT(hosts)};
    if (gn_store_read(store, GN_CACHE_BUILD, key, &file) && file.size >= sizeof head)
        memcpy(&head, file.data, sizeof head);
    bool ok = head.host < GN_COUNT(hosts) &&
              gn_scenario_parse(
                  present->scenario->path,
                  (GnBytes){(const uint8_t *)file.data + sizeof head, file.size - sizeof head},
                  &out->scenario, &ignored) &&
              lay_out(store, &head, out);
    gn_buffer_free(&file);
    if (ok)
        out->spec = (GnRunSpec){&out->scenario,
                                &out->scenario.plan,
                                hosts[head.host],
                                out->program,
                                gn_buffer_bytes(&out->pak),
                                .files = out->files,
                                .timeout_seconds = present->timeout_seconds};
    return ok;
}

void gn_build_close(GnCachedBuild *build)
{
    if (build->folder) gn_path_remove(build->folder, NULL);
    free(build->folder);
    free(build->program);
    free(build->files);
    gn_buffer_free(&build->pak);
    gn_scenario_free(&build->scenario);
}
