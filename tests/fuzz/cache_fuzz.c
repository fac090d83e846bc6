/* What lies behind the checksum of the cache's files. The input is taken for each kind in turn. */
#include "capture/cache/build.h"
#include "capture/cache/store.h"
#include "capture/check/past.h"
#include "support/file.h"
#include "support/message.h"
#include "tests/fuzz/fuzz.h"

/* Of a build's file. All zeros names the first host, and the blob 0 for every part. */
#define HEAD_BYTES 40

static void want(void *user, uint64_t hash, GnBytes png)
{
    (void)png;
    gn_list_push((GnWantedPictures *)user, hash);
}

static void read_frames(GnBytes file)
{
    GnVerdict verdict = {0};
    GnWantedPictures wanted = {0};
    gn_messages_read(file, want, &wanted);
    gn_past_add_pictures(&(GnPast){.frames = file}, &verdict, &wanted);
    free(wanted.items);
    gn_verdict_free(&verdict);
}

static void store(const char *folder, GnCacheKind kind, size_t zeros, GnBytes contents)
{
    GnBuffer file = {0};
    for (size_t i = 0; i < zeros; i++) gn_buffer_add(&file, "", 1);
    gn_buffer_add(&file, contents.data, contents.size);
    GN_ASSERT(gn_store_write(folder, kind, 0, &file));
    gn_buffer_free(&file);
}

static bool open_build(const char *folder, size_t zeros, GnBytes contents)
{
    static char path[] = "fuzz.scn";
    const GnScenario present = {.path = path};
    GnCachedBuild build;
    store(folder, GN_CACHE_BUILD, zeros, contents);
    bool opened = gn_build_open(folder, 0, &(GnRunSpec){.scenario = &present}, &build);
    gn_build_close(&build);
    return opened;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t scenario[] = "game a\nframes 1\n";
    GnBytes input = {data, size};
    read_frames(input);
    char *folder = gn_folder_make_temporary(NULL);
    GN_ASSERT(folder);
    store(folder, GN_CACHE_BLOB, 0, input);
    GN_ASSERT(open_build(folder, HEAD_BYTES, (GnBytes){scenario, sizeof scenario - 1}));
    open_build(folder, 0, input);
    gn_path_remove(folder, NULL);
    free(folder);
    return 0;
}
