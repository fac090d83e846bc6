/* Every frame sends its hash, but its picture crosses the pipe only if `weigh` finds it worth that.
 * A picture is kept if a verdict or a golden is likely to need it. Some others that were not
 * expected are held as spares, in case the program is flaky and a second run does not give them.
 *
 * The child has a copy of the Transcriber from the fork. It weighs each frame to know whether to
 * send the picture, and the parent weighs it again to know where to put it. */
#include "capture/check/transcript.h"

#include <string.h>

#include "capture/golden/golden.h"
#include "capture/golden/saved_files.h"
#include "capture/golden/versions.h"
#include "capture/rules/rules.h"
#include "capture/sound/hashes.h"

/* The first differing frames are brought at once: a flaky failure may not come back. */
#define EARLY_PICTURES 4
/* Of the others whose expected picture is at hand, as many as a verdict shows. */
#define PICTURED_LIMIT 32
/* The most that spares may take, in bytes and in number. */
#define SPARE_BYTES ((size_t)8 << 20)
#define SPARE_LIMIT 4096
/* An outline has at most this many evenly spread frames. Its stride doubles to keep it so. */
#define OUTLINE_SPREAD 1024
#define LOG_LINES_SHOWN 8
#define LOG_LINE_BYTES_SHOWN 400

/* How much of the limits above is used up. With --no-fork the child and the parent share one
 * Transcriber, so it has one of these for each. */
typedef struct Spent {
    size_t differing, pictured, spare_count, spare_bytes;
    uint64_t last_spare;
} Spent;

typedef enum Worth { WORTH_NOTHING, WORTH_SPARING, WORTH_KEEPING } Worth;

typedef struct Transcriber {
    GnTranscript run;
    const GnRunSpec *spec;
    const GnManifest *expected;
    bool is_tolerant;
    const GnWantedPictures *wanted; /* Sorted, or NULL. */
    GnPictureSet *pictures;
    Spent in_child, in_parent;
    GnBuffer sound; /* The text of sound.txt, if there is a card. */
    GnSaves saves;
    GnFrame latest_frame;
    GnImage latest; /* Of a command, which may be slow to run again and never says when it ends. */

    GnManifestStream *stream; /* For an outline, in place of `expected`. */
    GnFrame *departure;
    int64_t stride; /* The outline has each frame whose number is a multiple of this. */
} Transcriber;

static int compare_hashes(const void *a, const void *b)
{
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static void sort_wanted(GnWantedPictures *wanted)
{
    if (wanted && wanted->count > 1)
        qsort(wanted->items, wanted->count, sizeof(uint64_t), compare_hashes);
}

static bool is_among(const GnWantedPictures *wanted, const GnFrame *frame)
{
    return wanted && wanted->count > 0 &&
           bsearch(&frame->hash, wanted->items, wanted->count, sizeof frame->hash, compare_hashes);
}

static bool has_room_to_spare(Spent *spent, const GnFrame *frame)
{
    if (frame->hash == spent->last_spare || spent->spare_count == SPARE_LIMIT ||
        spent->spare_bytes >= SPARE_BYTES)
        return false;
    spent->last_spare = frame->hash;
    spent->spare_count++;
    spent->spare_bytes += (size_t)frame->size.width * frame->size.height * sizeof(uint32_t);
    return true;
}

static Worth weigh(const Transcriber *transcriber, const GnFrame *frame, size_t index, Spent *spent)
{
    const GnRunSpec *spec = transcriber->spec;
    const GnFrame *expected =
        index < transcriber->expected->count ? &transcriber->expected->items[index] : NULL;
    bool differs = expected && !gn_frame_same_picture(expected, frame);
    bool is_early = differs && ++spent->differing <= EARLY_PICTURES;
    /* A tolerance has to see every picture that it can judge. */
    bool is_comparable = differs && gn_picture_set_find(transcriber->pictures, expected) &&
                         (++spent->pictured <= PICTURED_LIMIT || transcriber->is_tolerant);
    bool is_at_an_end = frame->part == 0 && (frame->number == 0 ||
                                             frame->number + 1 == spec->plan->settings.frame_limit);
    if (is_early || is_comparable || is_at_an_end || spec->scenario->keep_all || frame->mark[0] ||
        is_among(transcriber->wanted, frame))
        return WORTH_KEEPING;
    return (differs || !expected) && has_room_to_spare(spent, frame) ? WORTH_SPARING
                                                                     : WORTH_NOTHING;
}

/* A program with no clock sends every picture, since any may be its last. */
static bool wants_picture(void *user, const GnFrame *frame, size_t index)
{
    Transcriber *transcriber = user;
    Worth worth = weigh(transcriber, frame, index, &transcriber->in_child);
    return (worth != WORTH_NOTHING || !transcriber->spec->host->traits->has_clock) &&
           !gn_picture_set_find(transcriber->pictures, frame);
}

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    Transcriber *transcriber = user;
    size_t index = transcriber->run.frame_count++;
    Worth worth = weigh(transcriber, frame, index, &transcriber->in_parent);
    gn_list_push(&transcriber->run.frames, *frame);
    gn_image_free(&transcriber->latest);
    transcriber->latest_frame = *frame;
    if (!picture) return true;
    if (worth == WORTH_KEEPING)
        gn_picture_set_add(transcriber->pictures, frame, *picture);
    else if (!transcriber->spec->host->traits->has_clock)
        transcriber->latest = gn_image_copy(*picture);
    if (worth == WORTH_SPARING)
        gn_list_push(&transcriber->run.spares, (GnSpare){index, gn_image_copy(*picture)});
    return true;
}

static bool is_in_outline(const Transcriber *transcriber, const GnFrame *frame)
{
    return frame->mark[0] || frame->number % transcriber->stride == 0;
}

/* Any frame may be the last, so each is added, and is dropped when the next comes unless it belongs
 * in the outline. Only when the stride has doubled need the earlier ones be looked at again. */
static void extend_outline(Transcriber *transcriber, const GnFrame *frame)
{
    GnManifest *outline = &transcriber->run.frames;
    bool too_dense = frame->number == transcriber->stride * OUTLINE_SPREAD;
    if (too_dense) transcriber->stride *= 2;
    size_t kept = too_dense || outline->count == 0 ? 0 : outline->count - 1;
    for (size_t i = kept; i < outline->count; i++) {
        if (is_in_outline(transcriber, &outline->items[i]))
            outline->items[kept++] = outline->items[i];
    }
    outline->count = kept;
    gn_list_push(outline, *frame);
}

static bool take_matching_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    Transcriber *transcriber = user;
    if (!gn_manifest_stream_match(transcriber->stream, frame)) {
        *transcriber->departure = *frame;
        return false;
    }
    transcriber->run.frame_count++;
    if (frame->part == 0) extend_outline(transcriber, frame);
    return true;
}

static void take_source(void *user, const char *name)
{
    gn_list_push(&((Transcriber *)user)->run.sources, gn_heap_format("%s", name));
}

static void take_event(void *user, const GnEvent *event, int64_t frame, int64_t tick)
{
    gn_list_push(&((Transcriber *)user)->run.events, (GnFired){event, frame, tick});
}

static void take_sound(void *user, const GnCardBlock *block)
{
    gn_sound_hash_format(gn_sound_hash(block), &((Transcriber *)user)->sound);
}

static void take_saved(void *user, const char *path, const GnBytes *contents)
{
    gn_saves_put(&((Transcriber *)user)->saves, path, contents);
}

static void take_log(void *user, GnBytes text)
{
    GnBuffer *log = &((Transcriber *)user)->run.log;
    gn_buffer_add(log, text.data, text.size);
    if (log->size <= GN_TRANSCRIPT_LOG_LIMIT) return;
    memmove(log->data, log->data + log->size - GN_TRANSCRIPT_LOG_LIMIT / 2,
            GN_TRANSCRIPT_LOG_LIMIT / 2);
    gn_buffer_truncate(log, GN_TRANSCRIPT_LOG_LIMIT / 2);
}

static void attach_versions(GnTranscript *run)
{
    if (run->result.versions.size == 0) return;
    GnBuffer text = {0};
    gn_buffer_format(&text, GN_VERSIONS_HEADER "%s", run->result.versions.data);
    gn_attachment_set(&run->attachments, GN_VERSIONS_FILE, gn_buffer_bytes(&text));
    gn_buffer_free(&text);
}

static GnTranscript transcribe(Transcriber *transcriber)
{
    bool keeps_saves = transcriber->spec->scenario->keeps_saves;
    GnProbe probe = {transcriber, .wants_picture = transcriber->stream ? NULL : wants_picture};
    GnListener listener = {.user = transcriber,
                           .frame = transcriber->stream ? take_matching_frame : take_frame,
                           .source = transcriber->stream ? NULL : take_source,
                           .fired = take_event,
                           .saved = keeps_saves ? take_saved : NULL,
                           .played = take_sound,
                           .log = take_log};
    bool has_card = transcriber->spec->plan->settings.sound;
    if (has_card) gn_buffer_format(&transcriber->sound, GN_SOUND_HEADER);
    GnRunResult result = gn_run_with_rules(transcriber->spec, &probe, &listener);
    if (has_card)
        gn_attachment_set(&transcriber->run.attachments, GN_SOUND_FILE,
                          gn_buffer_bytes(&transcriber->sound));
    gn_buffer_free(&transcriber->sound);
    if (keeps_saves)
        gn_saved_files_attach(&transcriber->saves, transcriber->spec->files,
                              &transcriber->run.attachments);
    gn_saves_free(&transcriber->saves);
    transcriber->run.result = result;
    attach_versions(&transcriber->run);
    if (transcriber->latest.pixels)
        gn_picture_set_add(transcriber->pictures, &transcriber->latest_frame, transcriber->latest);
    gn_image_free(&transcriber->latest);
    return transcriber->run;
}

GnTranscript gn_transcribe(const GnRunSpec *spec, const GnManifest *expected, bool is_tolerant,
                           GnWantedPictures *wanted, GnPictureSet *pictures)
{
    sort_wanted(wanted);
    return transcribe(&(Transcriber){.spec = spec,
                                     .expected = expected,
                                     .is_tolerant = is_tolerant,
                                     .wanted = wanted,
                                     .pictures = pictures});
}

GnTranscript gn_transcribe_matching(const GnRunSpec *spec, GnManifestStream *expected,
                                    GnFrame *departure)
{
    return transcribe(
        &(Transcriber){.spec = spec, .stream = expected, .departure = departure, .stride = 1});
}

typedef struct Rerun {
    const GnManifest *frames;
    GnPictureSet *pictures;
    const GnWantedPictures *wanted; /* Sorted. */
    size_t seen, departure;
} Rerun;

static bool is_wanted(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    return is_among(((const Rerun *)user)->wanted, frame);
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
    sort_wanted(wanted);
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

void gn_transcript_format_failure(const GnTranscript *run, GnBuffer *text)
{
    gn_buffer_format(text, "%s\n", run->result.why.message);
    const char *log = gn_buffer_text(&run->log), *end = log + run->log.size, *line = end;
    for (size_t count = 0; line > log && count < LOG_LINES_SHOWN; count++) {
        const char *newline = memrchr(log, '\n', (size_t)(line - 1 - log));
        line = newline ? newline + 1 : log;
    }
    while (line < end) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        int32_t length = (int32_t)((newline ? newline : end) - line);
        gn_buffer_format(text, "log: %.*s\n", gn_min(length, LOG_LINE_BYTES_SHOWN), line);
        line += length + 1;
    }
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
    gn_strings_free(&run->sources);
    gn_buffer_free(&run->log);
    gn_attachments_free(&run->attachments);
    for (size_t i = 0; i < run->spares.count; i++) gn_image_free(&run->spares.items[i].picture);
    free(run->spares.items);
    free(run->events.items);
    *run = (GnTranscript){0};
}
