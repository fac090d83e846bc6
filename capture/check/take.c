/* Which pictures to bring is decided in the child, frame by frame, from what it inherited. */
#include "capture/check/take.h"

#include <string.h>

#include "capture/golden/golden.h"

/* The first differing frames are brought at once: a flaky failure may not come back. */
#define EARLY_PICTURES 4

typedef struct Taker {
    GnTake take;
    const GnScenario *scenario;
    const GnManifest *expected;
    GnAlbum *album;
    size_t differing[2]; /* Counted twice, since each side of the run judges each frame. */
    GnFrame latest_frame;
    GnImage latest; /* Of a command, which may be slow to run again and never says when it ends. */
} Taker;

static bool is_worth_keeping(const Taker *taker, const GnFrame *frame, size_t index,
                             size_t *differing)
{
    const GnScenario *scenario = taker->scenario;
    const GnFrame *expected =
        index < taker->expected->count ? &taker->expected->items[index] : NULL;
    bool differs = expected && !gn_frame_same_picture(expected, frame);
    if (differs && ++*differing <= EARLY_PICTURES) return true;
    return scenario->keep_all || frame->mark[0] ||
           (expected && gn_album_find(taker->album, expected)) ||
           (frame->part == 0 &&
            (frame->number == 0 || frame->number + 1 == scenario->settings.frame_limit));
}

static bool wants_picture(void *user, const GnFrame *frame, size_t index)
{
    Taker *taker = user;
    bool keep = is_worth_keeping(taker, frame, index, &taker->differing[0]);
    return (keep || taker->scenario->command) && !gn_album_find(taker->album, frame);
}

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    Taker *taker = user;
    bool keep = is_worth_keeping(taker, frame, taker->take.frames.count, &taker->differing[1]);
    gn_list_push(&taker->take.frames, *frame);
    gn_image_free(&taker->latest);
    taker->latest_frame = *frame;
    if (picture && keep) gn_album_add(taker->album, frame, *picture);
    if (picture && !keep) taker->latest = gn_image_copy(*picture);
    return true;
}

static void take_event(void *user, const GnEvent *event, int64_t frame, int64_t tick)
{
    gn_list_push(&((Taker *)user)->take.events, (GnFired){event, frame, tick});
}

static void take_log(void *user, GnBytes text)
{
    GnBuffer *log = &((Taker *)user)->take.log;
    gn_buffer_add(log, text.data, text.size);
    if (log->size <= GN_TAKE_LOG_LIMIT) return;
    memmove(log->data, log->data + log->size - GN_TAKE_LOG_LIMIT / 2, GN_TAKE_LOG_LIMIT / 2);
    gn_buffer_truncate(log, GN_TAKE_LOG_LIMIT / 2);
}

GnTake gn_take(const GnRunSpec *spec, const GnManifest *expected, GnAlbum *album)
{
    Taker taker = {.scenario = spec->scenario, .expected = expected, .album = album};
    GnRunResult result = gn_run(spec, &(GnListener){.user = &taker,
                                                    .wants_picture = wants_picture,
                                                    .frame = take_frame,
                                                    .fired = take_event,
                                                    .log = take_log});
    taker.take.result = result;
    if (taker.latest.pixels) gn_album_add(album, &taker.latest_frame, taker.latest);
    gn_image_free(&taker.latest);
    return taker.take;
}

typedef struct Retaker {
    const GnManifest *frames;
    GnAlbum *album;
    const GnWishes *wishes; /* Sorted. */
    size_t seen, departure;
} Retaker;

static int compare_hashes(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static bool is_wished_for(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    const GnWishes *wishes = ((const Retaker *)user)->wishes;
    return wishes->count > 0 &&
           bsearch(&frame->hash, wishes->items, wishes->count, sizeof frame->hash, compare_hashes);
}

static bool retake_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    Retaker *retaker = user;
    size_t index = retaker->seen++;
    if (retaker->departure == index && index < retaker->frames->count &&
        gn_frame_equal(frame, &retaker->frames->items[index]))
        retaker->departure++;
    if (picture) gn_album_add(retaker->album, frame, *picture);
    return true;
}

bool gn_take_again(const GnRunSpec *spec, const GnManifest *frames, GnWishes *wishes,
                   GnAlbum *album, size_t *departure)
{
    if (wishes->count > 1) qsort(wishes->items, wishes->count, sizeof(uint64_t), compare_hashes);
    Retaker retaker = {.frames = frames, .album = album, .wishes = wishes};
    GnRunResult result = gn_run(
        spec,
        &(GnListener){.user = &retaker, .wants_picture = is_wished_for, .frame = retake_frame});
    gn_run_result_free(&result);
    *departure = retaker.departure;
    return retaker.departure == frames->count && retaker.seen == frames->count;
}

void gn_wish_for(GnWishes *wishes, const GnFrame *frame, const GnAlbum *album)
{
    if (!gn_album_find(album, frame)) gn_list_push(wishes, frame->hash);
}

void gn_wish_for_golden(GnWishes *wishes, const GnManifest *frames, bool keep_all,
                        const GnAlbum *album)
{
    GnGoldenFiles files = gn_golden_files(frames, keep_all);
    for (size_t i = 0; i < files.count; i++) gn_wish_for(wishes, files.items[i].frame, album);
    free(files.items);
}

void gn_take_format_warnings(const GnTake *take, GnBuffer *text)
{
    for (const char *line = gn_buffer_text(&take->result.warnings); *line;) {
        int length = (int)strcspn(line, "\n");
        gn_buffer_format(text, "warning: %.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
}

void gn_take_free(GnTake *take)
{
    gn_run_result_free(&take->result);
    gn_manifest_free(&take->frames);
    gn_buffer_free(&take->log);
    free(take->events.items);
    *take = (GnTake){0};
}
