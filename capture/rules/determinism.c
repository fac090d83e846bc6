/* The non-determinism rule: the scenario runs again, and must give the same frames and sound. */
#include "capture/rules/rules_internal.h"

#include "capture/image/compare.h"
#include "gnista/format.h"
#include "support/interrupt.h"

/* Two runs fall close together and last next to no time, so a game that reads a real clock would
 * mostly pass. In the second, clocks start a day, an hour, a minute and a second later, and each
 * reading is a little over a second on from the last. */
#define FIRST_SKEW_NANOSECONDS INT64_C(90061000000000)
#define SKEW_STEP_NANOSECONDS 1037037037

#define ADVICE                                                                           \
    "Look for a read of real time (time, clock_gettime, rdtsc), an unseeded generator, " \
    "or memory that was never set. Take time from `ticks`."

static int64_t skew;

int64_t gn_rules_clock_skew(void)
{
    if (skew > 0 && skew < INT64_MAX / 2) skew += SKEW_STEP_NANOSECONDS;
    return skew;
}

static void skew_clocks(void *user, GnSession *session)
{
    (void)user, (void)session;
    skew = FIRST_SKEW_NANOSECONDS;
}

static GnRunResult run_again(const GnRunSpec *spec, const GnProbe *probe,
                             const GnListener *listener)
{
    GnRuleLog unused = {0};
    GnRunResult result = gn_rules_run_once(spec, probe, listener, &unused);
    gn_rule_log_free(&unused);
    gn_run_result_free(&result);
    return result;
}

typedef struct Snapshot {
    size_t index; /* In the manifest. */
    GnImage picture;
} Snapshot;

static bool is_wanted(void *user, const GnFrame *frame, size_t index)
{
    (void)frame;
    return index == ((const Snapshot *)user)->index;
}

static bool keep_picture(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)frame;
    if (picture) ((Snapshot *)user)->picture = gn_image_copy(*picture);
    return !picture;
}

/* Hashes cannot say where, so two more runs bring that frame. Empty if they happen to agree. */
static GnRect locate(const GnRunSpec *spec, size_t index)
{
    Snapshot shots[2] = {{.index = index}, {.index = index}};
    for (size_t i = 0; i < GN_COUNT(shots); i++)
        run_again(spec,
                  &(GnProbe){&shots[i], i > 0 ? skew_clocks : NULL, .wants_picture = is_wanted},
                  &(GnListener){&shots[i], .frame = keep_picture});
    GnRect area = {0};
    if (shots[0].picture.pixels && shots[1].picture.pixels)
        area = gn_image_compare(shots[0].picture, shots[1].picture, &(GnTolerance){0}).box;
    for (size_t i = 0; i < GN_COUNT(shots); i++) gn_image_free(&shots[i].picture);
    return area;
}

typedef struct Comparison {
    const GnManifest *first;
    size_t same_count;
    bool differs;
    GnFrame second; /* The frame that differs. */
    GnSoundHashes sound;
} Comparison;

static bool compare(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    Comparison *comparison = user;
    comparison->second = *frame;
    comparison->differs = comparison->same_count == comparison->first->count ||
                          !gn_frame_equal(frame, &comparison->first->items[comparison->same_count]);
    comparison->same_count += !comparison->differs;
    return !comparison->differs;
}

static void hear(void *user, const GnCardBlock *block)
{
    gn_list_push(&((Comparison *)user)->sound, gn_sound_hash(block));
}

static bool sound_holds(const GnRunSpec *spec, const GnRuleLog *log, GnSoundChange change,
                        GnEnding *out)
{
    if (change.count == 0) return true;
    double seconds = gn_sound_seconds(change.first);
    out->blame.tick = spec->plan->settings.first_tick + (int64_t)(seconds * GN_TICKS_PER_SECOND);
    for (size_t i = 0; i < log->frames.count && log->frames.items[i].tick <= out->blame.tick; i++)
        out->blame.frame = log->frames.items[i].number;
    gn_error_set(&out->what, "the sound differs when the same scenario runs again\n" ADVICE);
    return false;
}

static const char *describe(const Comparison *comparison, const GnFrame *frame)
{
    if (!comparison->differs) return "is missing";
    if (frame == &comparison->second) return "is new";
    return gn_frame_same_picture(frame, &comparison->second) ? "comes at another time"
                                                             : "has other pixels";
}

bool gn_determinism_holds(const GnRunSpec *spec, const GnRuleLog *log, GnEnding *out)
{
    Comparison comparison = {.first = &log->frames};
    GnRunResult second = run_again(spec, &(GnProbe){.prepare = skew_clocks},
                                   &(GnListener){&comparison, .frame = compare, .played = hear});
    GnSoundChange change = gn_sound_hashes_compare(&log->sound, &comparison.sound);
    free(comparison.sound.items);
    bool has_rest = comparison.same_count < log->frames.count;
    if (gn_interrupted()) return true;
    if (!comparison.differs && !has_rest) return sound_holds(spec, log, change, out);

    const GnFrame *frame =
        has_rest ? &log->frames.items[comparison.same_count] : &comparison.second;
    GnRect area = {0};
    if (comparison.differs && !gn_frame_same_picture(frame, &comparison.second))
        area = locate(spec, comparison.same_count);
    char where[64] = "";
    if (!gn_rect_empty(area))
        gn_format(where, sizeof where, " (within %dx%d at %d,%d)", area.w, area.h, area.x, area.y);
    out->blame = (GnBlame){frame->number, frame->part, frame->tick, area};
    gn_error_set(&out->what, "frame %s %s when the same scenario runs again%s\n" ADVICE "%s%s",
                 gn_frame_name(frame).text, describe(&comparison, frame), where,
                 gn_ending_is_fault(&second.ending) ? "\nThe second run ended so: " : "",
                 gn_ending_is_fault(&second.ending) ? second.why.message : "");
    return false;
}
