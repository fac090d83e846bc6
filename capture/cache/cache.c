/* What belongs to a golden is kept under the hash of its manifest and its name. Frames are a row of
 * messages, each a PNG that is tagged with its picture's hash. */
#include "capture/cache/cache.h"

#include <stdio.h>

#include "capture/cache/store.h"
#include "capture/golden/golden.h"
#include "support/message.h"
#include "support/path.h"

/* 0 if there is no manifest. A long one is not held in memory. */
static uint64_t key_of(const char *golden)
{
    char *path = gn_path_join(golden, GN_GOLDEN_MANIFEST);
    FILE *file = fopen(path, "rbe");
    free(path);
    if (!file) return 0;
    uint64_t key = gn_fingerprint_text(0, gn_path_name(golden));
    uint8_t block[65536];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        key = gn_fingerprint(key, (GnBytes){block, size});
    fclose(file);
    return key;
}

static bool is_full(const GnCache *cache)
{
    return cache->pictures.held_size + cache->pictures.spilled_size > GN_CACHE_FILE_LIMIT;
}

static bool wants_picture(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    GnCache *cache = user;
    bool is_new = frame->hash != cache->last_hash && !gn_picture_set_find(&cache->pictures, frame);
    cache->last_hash = frame->hash;
    return is_new && !is_full(cache) && cache->sent_count++ < GN_CACHED_FRAME_LIMIT;
}

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    GnCache *cache = user;
    if (picture && !is_full(cache) && cache->pictures.list.count < GN_CACHED_FRAME_LIMIT)
        gn_picture_set_add(&cache->pictures, frame, *picture);
    return true;
}

void gn_cache_begin(GnCache *cache, GnRunSpec *spec, const char *golden)
{
    *cache = (GnCache){spec->scenario->has_no_golden ? NULL : gn_store_open(), .spec = spec};
    if (!cache->store) return;
    cache->stamp = gn_build_stamp(spec);
    if (cache->stamp || spec->scenario->keep_all) return;
    uint64_t key = golden ? key_of(golden) : 0;
    if (golden && (!key || gn_store_touch(cache->store, GN_CACHE_FRAMES, key) ||
                   gn_store_touch(cache->store, GN_CACHE_BUILD, key)))
        return;
    cache->tap = (GnTap){{cache, .wants_picture = wants_picture}, {cache, .frame = take_frame}};
    spec->tap = &cache->tap;
}

static void keep_frames(const GnCache *cache, uint64_t key)
{
    GnBuffer file = {0}, png = {0};
    for (size_t i = 0; i < cache->pictures.list.count; i++) {
        const GnKeptPicture *picture = &cache->pictures.list.items[i];
        if (file.size + picture->png_size + 2 * sizeof(GnEnvelope) > GN_CACHE_FILE_LIMIT) break;
        gn_buffer_truncate(&png, 0);
        gn_picture_set_png(&cache->pictures, picture, &png);
        gn_message_add(&file, picture->hash, gn_buffer_bytes(&png));
    }
    gn_store_write(cache->store, GN_CACHE_FRAMES, key, &file);
    gn_buffer_free(&png);
    gn_buffer_free(&file);
}

void gn_cache_keep(GnCache *cache, const char *golden)
{
    uint64_t key = cache->stamp || cache->pictures.list.count > 0 ? key_of(golden) : 0;
    if (key && cache->stamp) gn_build_keep(cache->store, key, cache->spec, cache->stamp);
    if (key && !cache->stamp) keep_frames(cache, key);
}

GnPast gn_cache_recall(GnCache *cache, const char *golden)
{
    uint64_t key = cache->store ? key_of(golden) : 0;
    if (!key) return (GnPast){0};
    if (gn_build_open(cache->store, key, cache->spec, &cache->build))
        return (GnPast){.build = &cache->build.spec};
    bool found = gn_store_read(cache->store, GN_CACHE_FRAMES, key, &cache->frames);
    return (GnPast){.frames = found ? gn_buffer_bytes(&cache->frames) : (GnBytes){0}};
}

void gn_cache_end(GnCache *cache)
{
    free(cache->store);
    gn_picture_set_free(&cache->pictures);
    gn_build_close(&cache->build);
    gn_buffer_free(&cache->frames);
}
