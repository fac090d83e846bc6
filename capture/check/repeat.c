/* The second run is judged as a check would judge it, with the first for its golden. */
#include "capture/check/repeat.h"

#include <string.h>

#include "capture/rules/rules.h"
#include "support/interrupt.h"

/* Further runs, for a picture that the first run had no room for. */
#define SEARCHES 3

/* A search for a picture, at one place in the run, that is not the second run's. */
typedef struct Search {
    size_t index, seen;
    const GnFrame *other; /* The second run's, or NULL. */
    GnPictureSet *pictures;
    GnFrame found;
    bool has_found;
} Search;

static bool is_sought(void *user, const GnFrame *frame, size_t index)
{
    (void)frame;
    return index == ((const Search *)user)->index;
}

static bool take_sought(void *user, const GnFrame *frame, const GnImage *picture)
{
    Search *search = user;
    if (picture && !(search->other && gn_frame_same_picture(frame, search->other))) {
        gn_picture_set_add(search->pictures, frame, *picture);
        search->found = *frame;
        search->has_found = true;
    }
    return search->seen++ < search->index;
}

static void keep_picture(GnVerdict *verdict, const GnFrame *frame, const char *role,
                         const char *folder)
{
    const GnKeptPicture *picture = gn_picture_set_find(&verdict->pictures, frame);
    if (!picture) return;
    GnBuffer png = {0};
    char *name = gn_heap_format("%s.%s.png", gn_frame_stem(frame).text, role);
    gn_picture_set_png(&verdict->pictures, picture, &png);
    if (gn_verdict_keep_file(verdict, folder, name, gn_buffer_bytes(&png)))
        gn_buffer_format(&verdict->text, "kept: %s/%s\n", folder, name);
    free(name);
    gn_buffer_free(&png);
}

static bool has_picture(GnVerdict *verdict, const GnTranscript *run, size_t index)
{
    const GnFrame *frame = &run->frames.items[index];
    for (size_t i = 0; i < run->spares.count; i++) {
        const GnSpare *spare = &run->spares.items[i];
        if (gn_frame_same_picture(&run->frames.items[spare->index], frame))
            gn_picture_set_add(&verdict->pictures, frame, spare->picture);
    }
    return gn_picture_set_find(&verdict->pictures, frame) != NULL;
}

static void keep_both(const GnRunSpec *spec, GnVerdict *verdict, const GnTranscript *second,
                      GnFinding first, const char *folder)
{
    const GnFrame *other = first.actual_count ? &second->frames.items[first.actual] : NULL;
    if (first.expected_count && has_picture(verdict, &verdict->run, first.expected)) {
        keep_picture(verdict, &verdict->run.frames.items[first.expected], "first-run", folder);
    } else if (first.expected_count) {
        Search search = {first.expected, .other = other, .pictures = &verdict->pictures};
        for (size_t i = 0; i < SEARCHES && !search.has_found; i++) {
            search.seen = 0;
            GnRunResult result =
                gn_run_with_rules(spec, &(GnProbe){&search, .wants_picture = is_sought},
                                  &(GnListener){&search, .frame = take_sought});
            gn_run_result_free(&result);
        }
        if (search.has_found) keep_picture(verdict, &search.found, "later-run", folder);
    }
    if (other && has_picture(verdict, second, first.actual))
        keep_picture(verdict, other, "second-run", folder);
}

static void describe(GnVerdict *verdict, const GnTranscript *second, GnFinding first,
                     const GnBuffer *how)
{
    GnBuffer *text = &verdict->text;
    gn_buffer_format(text, "the program is not deterministic: ");
    if (second->result.status != GN_STATUS_OK) {
        gn_buffer_format(text, "a second run failed\n");
        gn_transcript_format_failure(second, text);
        return;
    }
    const GnFrame *frame = first.expected_count ? &verdict->run.frames.items[first.expected]
                           : first.actual_count ? &second->frames.items[first.actual]
                                                : NULL;
    if (frame)
        gn_buffer_format(text, "two runs differ from frame %s on. ", gn_frame_name(frame).text);
    else
        gn_buffer_format(text, "in a second run, %.*s. ", (int)strcspn(gn_buffer_text(how), "\n"),
                         gn_buffer_text(how));
    gn_buffer_format(text, "Does it read the real time, random bytes or uninitialised memory, or "
                           "race between threads?\n");
    if (gn_tolerance_any(&verdict->tolerance) && first.kind == GN_FINDING_CHANGED && frame &&
        !gn_picture_set_find(&verdict->pictures, frame))
        gn_buffer_format(text, "a tolerance can judge that frame only with `keep all`\n");
}

GnStatus gn_repeat(const GnRunSpec *spec, GnVerdict *verdict, GnWantedPictures *wanted,
                   const char *folder)
{
    const GnTranscript *run = &verdict->run;
    GnTranscript second = gn_transcribe(spec, &run->frames, gn_tolerance_any(&verdict->tolerance),
                                        wanted, &verdict->pictures);
    GnBuffer how = {0};
    GnFinding first;
    bool agree = gn_verdict_agree(verdict, &run->frames, &run->attachments, &second, &how, &first);
    GnStatus status =
        gn_status_worst(second.result.status, agree ? GN_STATUS_OK : GN_STATUS_DIFFERENT);
    if (status != GN_STATUS_OK) verdict->unrepeatable = true;
    if (status != GN_STATUS_OK && !gn_interrupted()) {
        gn_evidence_clear(folder); /* What an earlier check left there must not be accepted now. */
        describe(verdict, &second, first, &how);
        if (second.result.status == GN_STATUS_OK) keep_both(spec, verdict, &second, first, folder);
    }
    gn_buffer_free(&how);
    gn_transcript_free(&second);
    return status;
}
