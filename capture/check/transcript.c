/* Which pictures to bring is decided in the child, frame by frame, from what it inherited. */
#include "capture/check/transcript.h"

#include <string.h>

#include "capture/golden/golden.h"
#include "capture/rules/rules.h"

/* The first differing frames are brought at once: a flaky failure may not come back. */
#define EARLY_PICTURES 4

typedef struct FirstRun {
    GnTranscript run;
    const GnRunSpec *spec;
    const GnManifest *expected;
    GnPictureSet *pictures;
    /* How many frames have differed. The child counts them to decide which pictures to send, and
     * the parent to decide which to keep. With --no-fork both work on this one struct. */
    size_t differing_in_child, differing_in_parent;
    GnFrame latest_frame;
    GnImage latest; /* Of a command, which may be slow to run again and never says when it ends. */
} FirstRun;

static bool is_worth_keeping(const FirstRun *first_run, const GnFrame *frame, size_t index,
                             size_t *differing)
{
    const GnRunSpec *spec = first_run->spec;
    const GnFrame *expected =
        index < first_run->expected->count ? &first_run->expected->items[index] : NULL;
    bool differs = expected && !gn_frame_same_picture(expected, frame);
    if (differs && ++*differing <= EARLY_PICTURES) return true;
    return spec->scenario->keep_all || frame->mark[0] ||
           (expected && gn_picture_set_find(first_run->pictures, expected)) ||
           (frame->part == 0 &&
            (frame->number == 0 || frame->number + 1 == spec->plan->settings.frame_limit));
}

static bool wants_picture(void *user, const GnFrame *frame, size_t index)
{
    FirstRun *first_run = user;
    bool keep = is_worth_keeping(first_run, frame, index, &first_run->differing_in_child);
    return (keep || !first_run->spec->host->traits->has_clock) &&
           !gn_picture_set_find(first_run->pictures, frame);
}

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    FirstRun *first_run = user;
    bool keep = is_worth_keeping(first_run, frame, first_run->run.frames.count,
                                 &first_run->differing_in_parent);
    gn_list_push(&first_run->run.frames, *frame);
    gn_image_free(&first_run->latest);
    first_run->latest_frame = *frame;
    if (picture && keep) gn_picture_set_add(first_run->pictures, frame, *picture);
    if (picture && !keep) first_run->latest = gn_image_copy(*picture);
    return true;
}

static void take_event(void *user, const GnEvent *event, int64_t frame, int64_t tick)
{
    gn_list_push(&((FirstRun *)user)->run.events, (GnFired){event, frame, tick});
}

static void take_log(void *user, GnBytes text)
{
    GnBuffer *log = &((FirstRun *)user)->run.log;
    gn_buffer_add(log, text.data, text.size);
    if (log->size <= GN_TRANSCRIPT_LOG_LIMIT) return;
    memmove(log->data, log->data + log->size - GN_TRANSCRIPT_LOG_LIMIT / 2,
            GN_TRANSCRIPT_LOG_LIMIT / 2);
    gn_buffer_truncate(log, GN_TRANSCRIPT_LOG_LIMIT / 2);
}

GnTranscript gn_transcribe(const GnRunSpec *spec, const GnManifest *expected,
                           GnPictureSet *pictures)
{
    FirstRun first_run = {.spec = spec, .expected = expected, .pictures = pictures};
    GnRunResult result = gn_run_with_rules(
        spec, &(GnProbe){&first_run, .wants_picture = wants_picture},
        &(GnListener){
            .user = &first_run, .frame = take_frame, .fired = take_event, .log = take_log});
    first_run.run.result = result;
    if (first_run.latest.pixels)
        gn_picture_set_add(pictures, &first_run.latest_frame, first_run.latest);
    gn_image_free(&first_run.latest);
    return first_run.run;
}

typedef struct Rerun {
    const GnManifest *frames;
    GnPictureSet *pictures;
    const GnWantedPictures *wanted; /* Sorted. */
    size_t seen, departure;
} Rerun;

static int compare_hashes(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static bool is_wanted(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    const GnWantedPictures *wanted = ((const Rerun *)user)->wanted;
    return wanted->count > 0 &&
           bsearch(&frame->hash, wanted->items, wanted->count, sizeof frame->hash, compare_hashes);
}

static bool rerun_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    Rerun *rerun = user;
    size_t index = rerun->seen++;
    if (rerun->departure == index && index < rerun->frames->count &&
        gn_frame_equal(frame, &rerun->frames->items[index]))
        rerun->departure++;
    if (picture) gn_picture_set_add(rerun->pictures, frame, *picture);
    return true;
}

bool gn_run_for_pictures(const GnRunSpec *spec, const GnManifest *frames, GnWantedPictures *wanted,
                         GnPictureSet *pictures, size_t *departure)
{
    if (wanted->count > 1) qsort(wanted->items, wanted->count, sizeof(uint64_t), compare_hashes);
    Rerun rerun = {.frames = frames, .pictures = pictures, .wanted = wanted};
    GnRunResult result = gn_run_with_rules(spec, &(GnProbe){&rerun, .wants_picture = is_wanted},
                                           &(GnListener){&rerun, .frame = rerun_frame});
    gn_run_result_free(&result);
    *departure = rerun.departure;
    return rerun.departure == frames->count && rerun.seen == frames->count;
}

void gn_want_picture(GnWantedPictures *wanted, const GnFrame *frame, const GnPictureSet *pictures)
{
    if (!gn_picture_set_find(pictures, frame)) gn_list_push(wanted, frame->hash);
}

void gn_want_golden_pictures(GnWantedPictures *wanted, const GnManifest *frames, bool keep_all,
                             const GnPictureSet *pictures)
{
    GnGoldenFiles files = gn_golden_files(frames, keep_all);
    for (size_t i = 0; i < files.count; i++)
        gn_want_picture(wanted, files.items[i].frame, pictures);
    free(files.items);
}

void gn_transcript_format_warnings(const GnTranscript *run, GnBuffer *text)
{
    for (const char *line = gn_buffer_text(&run->result.warnings); *line;) {
        int length = (int)strcspn(line, "\n");
        gn_buffer_format(text, "warning: %.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
}

void gn_transcript_free(GnTranscript *run)
{
    gn_run_result_free(&run->result);
    gn_manifest_free(&run->frames);
    gn_buffer_free(&run->log);
    free(run->events.items);
    *run = (GnTranscript){0};
}
