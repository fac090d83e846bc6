/* A test may leave by _exit or a crash, so news is published at once. Since a report costs as much
 * as the whole record, a process does that only so often, and always for a worse status than it has
 * published yet. The rest is published when it exits. */
#include "capture/library/results.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "capture/report/publish.h"
#include "capture/suite/advice.h"
#include "support/file.h"
#include "support/path.h"

/* After this many pieces of news, only each that doubles their count is published at once. */
#define PROMPT_NEWS 32
#define ARGUMENTS_LIMIT ((size_t)16 << 20)

static struct {
    char *program;
    uint64_t build, arguments;
    GnStrings folders; /* Where a report is due at exit, as absolute paths. */
    size_t news_count;
    GnStatus worst_published;
} process;

static void identify_process(void)
{
    process.program = gn_path_resolve("/proc/self/exe");
    struct stat file = {0};
    stat("/proc/self/exe", &file);
    const int64_t state[] = {file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_size};
    process.build = gn_fingerprint(0, (GnBytes){(const uint8_t *)state, sizeof state});
    GnBuffer arguments = {0};
    gn_file_read("/proc/self/cmdline", ARGUMENTS_LIMIT, &arguments, NULL);
    process.arguments = gn_fingerprint(0, gn_buffer_bytes(&arguments));
    gn_buffer_free(&arguments);
}

static bool is_own(const GnResult *result)
{
    return result->program && strcmp(result->program, process.program) == 0;
}

static bool is_outdated(const GnResult *result)
{
    return is_own(result) && result->arguments == process.arguments &&
           result->build != process.build;
}

static void drop_outdated(void *out, const GnUnit *unit)
{
    GnBuffer rest = {0};
    size_t kept = 0;
    gn_unit_begin(&rest, unit->name);
    for (size_t i = 0; i < unit->results.count; i++) {
        if (is_outdated(&unit->results.items[i])) continue;
        gn_unit_add(&rest, &unit->results.items[i]);
        kept++;
    }
    gn_unit_end(&rest);
    if (kept == 0)
        gn_output_drop(out, GN_RECORD_CAPTURES, unit->name);
    else if (kept < unit->results.count)
        gn_output_save(out, GN_RECORD_CAPTURES, unit->name, gn_buffer_bytes(&rest), NULL);
    gn_buffer_free(&rest);
}

static void publish_at_exit(void)
{
    for (size_t i = 0; i < process.folders.count; i++) {
        char *out = process.folders.items[i];
        int lock = gn_output_has_record(out) ? gn_output_lock(out, NULL) : -1;
        if (lock < 0) continue;
        gn_output_each(out, GN_RECORD_CAPTURES, drop_outdated, out);
        close(lock);
        gn_reporter.publish(out, NULL, NULL);
    }
}

static void note_folder(const char *out)
{
    char *full = gn_path_resolve(out);
    for (size_t i = 0; i < process.folders.count; i++) {
        if (strcmp(process.folders.items[i], full) != 0) continue;
        free(full);
        return;
    }
    if (process.folders.count == 0) atexit(publish_at_exit);
    gn_list_push(&process.folders, full);
    process.worst_published = GN_STATUS_OK;
}

static void keep_evidence(const GnSuiteOptions *folders, const char *evidence, GnVerdict *verdict)
{
    static const char mark[] = GN_GOLDEN_CAPTURED_TEXT;
    gn_verdict_keep_frames(verdict, evidence, true, false);
    if (verdict->basis.actual &&
        gn_verdict_keep_file(verdict, evidence, GN_GOLDEN_CAPTURED,
                             (GnBytes){(const uint8_t *)mark, strlen(mark)})) {
        gn_buffer_format(&verdict->text, "if it is right, `");
        gn_advise_accept_capture(folders, verdict->name, &verdict->text);
        gn_buffer_format(&verdict->text, "` makes it the golden\n");
    }
    gn_verdict_keep_text(verdict, evidence);
}

/* Adds the results of `old` that stay, and returns whether one of them keeps the name's evidence.
 */
static bool carry_over(const GnUnit *old, GnCaptureClaim claim, bool has_new_evidence,
                       GnVerdict *verdict, GnBuffer *unit)
{
    bool keeps_evidence = false;
    for (size_t i = 0; i < old->results.count; i++) {
        GnResult result = old->results.items[i];
        bool stays = is_own(&result)
                         ? claim == GN_CLAIM_AGAIN && result.status != GN_STATUS_BAD_INPUT
                         : result.program && gn_path_exists(result.program);
        if (!stays) continue;
        if (!is_own(&result))
            gn_buffer_format(&verdict->text, "warning: %s captures under this name too\n",
                             result.program);
        if (has_new_evidence) result.kept_as = NULL, result.basis.actual = 0;
        keeps_evidence |= result.kept_as != NULL;
        gn_unit_add(unit, &result);
    }
    return keeps_evidence;
}

static bool is_news(const GnUnit *old, const GnVerdict *verdict)
{
    return verdict->status != GN_STATUS_OK || old->results.count != 1 ||
           old->results.items[0].status != GN_STATUS_OK;
}

static void drop_released_entry(const char *out, const char *name)
{
    char *entry = gn_heap_format(GN_RELEASED_ENTRIES "/%s" GN_RELEASED_ENTRY_SUFFIX, name);
    gn_file_remove_below(out, entry);
    free(entry);
}

static bool record(const GnSuiteOptions *folders, GnCaptureClaim claim, GnVerdict *verdict,
                   bool *news, GnError *err)
{
    const char *out = folders->out;
    int lock = gn_output_lock(out, err);
    if (lock < 0) return false;
    GnUnit old;
    GnBuffer unit = {0};
    gn_output_load(out, GN_RECORD_CAPTURES, verdict->name, &old, NULL);
    gn_unit_begin(&unit, verdict->name);
    bool has_evidence = verdict->status != GN_STATUS_OK && verdict->run.frames.count > 0;
    bool keeps_evidence = carry_over(&old, claim, has_evidence, verdict, &unit);
    if (claim == GN_CLAIM_FIRST) {
        char *evidence = gn_evidence_folder(out, verdict->name);
        /* Bad arguments may have named a scenario, whose evidence that would be. */
        if (!keeps_evidence && (old.name || verdict->run.frames.count > 0))
            gn_evidence_clear(evidence);
        if (has_evidence) keep_evidence(folders, evidence, verdict);
        drop_released_entry(out, verdict->name);
        free(evidence);
    }
    verdict->variant = folders->variant;
    verdict->golden = folders->golden;
    verdict->accept_as = verdict->name;
    GnResult result = gn_result_of(verdict);
    result.golden = folders->golden;
    result.program = process.program;
    result.build = process.build;
    result.arguments = process.arguments;
    gn_unit_add_described(&unit, &gn_reporter, verdict, result);
    gn_unit_end(&unit);
    bool ok = gn_output_save(out, GN_RECORD_CAPTURES, verdict->name, gn_buffer_bytes(&unit), err);
    *news = is_news(&old, verdict);
    gn_buffer_free(&unit);
    gn_unit_free(&old);
    close(lock);
    return ok;
}

static bool is_due(GnStatus status)
{
    size_t count = ++process.news_count;
    bool is_worse = status > process.worst_published;
    process.worst_published = gn_status_worst(process.worst_published, status);
    return is_worse || count <= PROMPT_NEWS || (count & (count - 1)) == 0;
}

void gn_capture_record(const GnSuiteOptions *folders, GnCaptureClaim claim, GnVerdict *verdict)
{
    if (!process.program) identify_process();
    GnError err;
    bool news = false;
    bool ok = record(folders, claim, verdict, &news, &err);
    if (ok) note_folder(folders->out);
    if (ok && news && is_due(verdict->status)) ok = gn_reporter.publish(folders->out, NULL, &err);
    if (!ok)
        gn_buffer_format(&verdict->text, "warning: it is not in the report: %s\n", err.message);
}
