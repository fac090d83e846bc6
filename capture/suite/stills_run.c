/* A worker's answer is a byte that says whether the still is settled, and then what came of it. */
#include "capture/suite/stills_run.h"

#include <string.h>
#include <sys/mman.h>

#include "support/file.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"
#include "support/process.h"

#define STILLS_PER_JOB 16
#define CROWDED_BYTES ((size_t)32 << 20)

/* One run of the command. */
typedef struct Written {
    char *folder;
    GnTranscript run;
    GnStills stills;
} Written;

typedef struct Course {
    const GnStillsRun *run;
    Written first, second;
    GN_LIST(size_t) due, unsettled; /* Indices of stills, in this round and for the next. */
    GnBuffer *outcomes;             /* One for each still. */
    volatile size_t *round_bytes;   /* Of this round's outcomes so far. Workers see it too. */
} Course;

GnStills gn_member_stills(const GnSuiteMember *member, const char *actual)
{
    return (GnStills){.folders = {[GN_STILL_ACTUAL] = actual,
                                  [GN_STILL_USUAL] = member->golden.usual,
                                  [GN_STILL_VARIANT] = member->golden.variant}};
}

static bool run_command(const GnRunSpec *spec, Written *written, GnError *err)
{
    GnRunSpec into_folder = *spec;
    into_folder.stills = written->folder = gn_folder_make_temporary(err);
    if (!written->folder) return false;
    GnPictureSet none = {0};
    written->run = gn_transcribe(&into_folder, &(GnManifest){0}, false, NULL, &none);
    gn_picture_set_free(&none);
    return true;
}

static void forget(Written *written)
{
    if (written->folder) gn_path_remove(written->folder, NULL);
    free(written->folder);
    gn_stills_free(&written->stills);
    gn_transcript_free(&written->run);
}

static char *file_name(const GnStill *still)
{
    GnStillSide side =
        gn_still_has(still, GN_STILL_ACTUAL) ? GN_STILL_ACTUAL : gn_still_expected_side(still);
    return gn_heap_format("%s%s", still->stem, still->suffixes[side]);
}

static void look_at_still(void *user, size_t index, GnBuffer *answer)
{
    const Course *course = user;
    const GnStillsRun *run = course->run;
    const GnStill *still = &course->first.stills.list.items[course->due.items[index]];
    GnStillTask task = {&course->first.stills, still,
                        .name = gn_heap_format("%s/%s", run->member->name, still->stem),
                        .file = file_name(still),
                        .is_crowded = *course->round_bytes > CROWDED_BYTES};
    task.evidence = gn_evidence_folder(run->options->out, task.name);
    task.terms = gn_scenario_terms(run->spec->scenario, task.file, &run->options->defaults);
    if (course->second.folder) {
        const GnStill *again = gn_stills_look_up(&course->second.stills, still->stem);
        task.second = &course->second.run;
        if (again) task.second_path = gn_still_path(&course->second.stills, again, GN_STILL_ACTUAL);
    }
    gn_buffer_add(answer, "", 1);
    bool is_settled = run->look(run->user, &task, answer);
    answer->data[0] = (char)is_settled;
    free(task.name);
    free(task.file);
    free(task.evidence);
    free(task.second_path);
}

static bool take_answer(void *user, size_t index, GnBytes answer)
{
    Course *course = user;
    size_t still = course->due.items[index];
    if (!answer.data[0]) gn_list_push(&course->unsettled, still);
    gn_buffer_add(&course->outcomes[still], answer.data + 1, answer.size - 1);
    *course->round_bytes += answer.size;
    return true;
}

static bool run_round(Course *course, GnError *err)
{
    free(course->due.items);
    course->due = course->unsettled;
    memset(&course->unsettled, 0, sizeof course->unsettled);
    *course->round_bytes = 0;
    size_t count = course->due.count, jobs = count / STILLS_PER_JOB + 1;
    if (jobs > course->run->options->job_count) jobs = course->run->options->job_count;
    return gn_jobs_run(&(GnJobs){count, jobs, course, look_at_still, take_answer}, err);
}

static bool run_again(Course *course, GnVerdict *whole, GnError *err)
{
    const GnStillsRun *run = course->run;
    Written *second = &course->second;
    if (!run_command(run->spec, second, err)) return false;
    if (second->run.result.status != GN_STATUS_OK) {
        whole->unrepeatable = true;
        gn_verdict_fail(whole, second->run.result.status,
                        "the program is not deterministic: a second run failed");
        gn_transcript_format_failure(&second->run, &whole->text);
        return true;
    }
    second->stills.folders[GN_STILL_ACTUAL] = second->folder;
    return gn_stills_find(&second->stills, err) &&
           (!run->prepare || gn_interrupted() ||
            run->prepare(run->user, &course->first.stills, err));
}

static void warn_of_idle_patterns(const GnScenario *scenario, const GnStills *stills,
                                  GnBuffer *text)
{
    for (size_t i = 0; i < scenario->terms.count; i++) {
        const GnTerm *term = &scenario->terms.items[i];
        /* An included file's patterns may be meant for other scenarios. */
        bool is_used = !term->pattern || term->place.path;
        for (size_t j = 0; !is_used && j < stills->list.count; j++) {
            char *file = file_name(&stills->list.items[j]);
            is_used = gn_term_matches(term, file);
            free(file);
        }
        /* A still that is skipped need not be written at all. */
        if (!is_used && term->kind != GN_TERM_SKIP)
            gn_buffer_format(text, "warning: %s:%d: no still matches '%s'\n", scenario->path,
                             term->place.line, term->pattern);
    }
}

static bool follow_course(Course *course, GnVerdict *whole, GnBuffer *out, GnError *err)
{
    const GnStillsRun *run = course->run;
    GnStills *stills = &course->first.stills;
    *stills = gn_member_stills(run->member, course->first.folder);
    if (!gn_stills_find(stills, err)) return false;
    course->outcomes = gn_heap_alloc(stills->list.count, sizeof *course->outcomes);
    for (size_t i = 0; i < stills->list.count; i++) gn_list_push(&course->unsettled, i);

    bool ok = run_round(course, err);
    if (ok && course->unsettled.count > 0 && !gn_interrupted())
        ok = run_again(course, whole, err) && run_round(course, err);
    for (size_t i = 0; i < stills->list.count; i++) {
        gn_buffer_add(out, gn_buffer_text(&course->outcomes[i]), course->outcomes[i].size);
        gn_buffer_free(&course->outcomes[i]);
    }
    free(course->outcomes);
    if (ok && run->finish) run->finish(run->user, stills);
    warn_of_idle_patterns(run->spec->scenario, stills, &whole->text);
    return ok;
}

void gn_stills_run(const GnStillsRun *run, GnVerdict *whole, GnBuffer *out)
{
    Course course = {run, .round_bytes = gn_memory_shared(sizeof(size_t))};
    GnError err;
    bool ok = run_command(run->spec, &course.first, &err);
    whole->run = course.first.run;
    course.first.run = (GnTranscript){0};
    whole->status = whole->run.result.status;
    if (whole->status != GN_STATUS_OK)
        gn_transcript_format_failure(&whole->run, &whole->text);
    else if (ok && !gn_interrupted())
        ok = follow_course(&course, whole, out, &err);
    if (!ok) gn_verdict_fail(whole, GN_STATUS_BAD_INPUT, err.message);
    gn_transcript_format_warnings(&whole->run, &whole->text);

    forget(&course.first);
    forget(&course.second);
    free(course.due.items);
    free(course.unsettled.items);
    munmap((void *)course.round_bytes, sizeof(size_t));
}

void gn_still_task_judge(const GnStillTask *task, GnStillPair *pair, GnVerdict *verdict)
{
    const GnStill *still = task->still;
    *verdict =
        (GnVerdict){.name = task->name, .still = task->file, .tolerance = task->terms.tolerance};
    *pair = (GnStillPair){
        .expected.path = gn_still_path(task->stills, still, gn_still_expected_side(still)),
        .actual = {gn_still_path(task->stills, still, GN_STILL_ACTUAL), .name = task->file}};
    if (task->terms.skip) return;
    if (still->collides) {
        pair->actual.is_bad = true;
        gn_verdict_fail(verdict, GN_STATUS_BAD_INPUT,
                        "its name collides with another picture's, letter case aside, or with "
                        "another test's golden");
    } else {
        gn_still_judge(pair, verdict);
    }
}

bool gn_still_task_confirm(const GnStillTask *task, const GnStillPair *pair, GnVerdict *verdict)
{
    if (task->second->result.status == GN_STATUS_OK)
        return gn_still_repeats(pair, task->second_path, task->evidence, verdict);
    gn_evidence_clear(task->evidence);
    verdict->unrepeatable = true;
    gn_verdict_fail(verdict, GN_STATUS_DIFFERENT, "it cannot be accepted: a second run failed");
    return false;
}
