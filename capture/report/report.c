/* Sorts the entries' pieces into parts, first come first served, and wraps the parts into files. */
#include "capture/report/report.h"

#include <inttypes.h>
#include <string.h>

#include "capture/golden/ownership.h"
#include "capture/report/escape.h"
#include "support/path.h"

#define MEBIBYTE ((size_t)1 << 20)
/* The table has room for twice the pictures that the page takes. Passes may use half of those. */
#define PICTURE_LIMIT 16384
/* What the page may hold beyond results.json. */
#define PAGE_BUDGET (40 * MEBIBYTE)
#define RESULTS_SIGNATURE "\"format\": \"gnista-results\""
#define DATA_MARK "<!-- data -->"

static const size_t budgets[GN_PART_COUNT] = {
    [GN_PART_RESULTS] = SIZE_MAX,
    [GN_PART_JUNIT] = SIZE_MAX,
    [GN_PART_FAILING_TIMELINES] = 6 * MEBIBYTE,
    [GN_PART_PASSING_TIMELINES] = 4 * MEBIBYTE,
    [GN_PART_FIRST_PICTURES] = 16 * MEBIBYTE,
    [GN_PART_FAILING_PICTURES] = 10 * MEBIBYTE,
    [GN_PART_PASSING_PICTURES] = 4 * MEBIBYTE,
    [GN_PART_FIRST_SHOTS] = PAGE_BUDGET,
    [GN_PART_LATER_SHOTS] = PAGE_BUDGET,
};

/* page/index.html with its styles and scripts in place, and a NUL. */
static const uint8_t page_template[] = {
#include "report_page.inc"
    0};

void gn_report_entry(const GnVerdict *verdict, GnBuffer *out)
{
    GnEntryHead head = {GN_ENTRY_LAYOUT, verdict->status, verdict->seconds};
    gn_buffer_add(out, &head, sizeof head);
    gn_entry_add_junit(verdict, out);
    gn_entry_add_timeline(verdict, out);
    gn_entry_add_sound(verdict, out);
    bool *stored = gn_heap_alloc(verdict->pictures.list.count, sizeof *stored);
    gn_entry_add_shots(verdict, stored, out);
    gn_entry_add_pictures(verdict, stored, out);
    free(stored);
    gn_entry_add_results(verdict, out); /* Last, so that no entry cut short has it. */
}

/* False if the page has that picture already, or no room for another. */
static bool claim_picture(GnReport *report, GnPieceHead piece)
{
    size_t limit = piece.part == GN_PART_PASSING_PICTURES ? PICTURE_LIMIT / 2 : PICTURE_LIMIT;
    if (report->picture_count >= limit) return false;
    if (!report->picture_keys)
        report->picture_keys = gn_heap_alloc(2 * PICTURE_LIMIT, sizeof(uint64_t));
    for (uint64_t i = piece.picture_key;; i++) {
        uint64_t *slot = &report->picture_keys[i % (2 * PICTURE_LIMIT)];
        if (*slot == piece.picture_key) return false;
        if (*slot != 0) continue;
        *slot = piece.picture_key;
        report->picture_count++;
        return true;
    }
}

static void add_piece(GnReport *report, GnPieceHead piece, const uint8_t *text)
{
    GnSpool *spool = &report->parts[piece.part];
    GnBuffer *part = &spool->tail;
    if (gn_spool_size(spool) + piece.size > budgets[piece.part]) return;
    if (piece.picture_key != 0 && !claim_picture(report, piece)) return;
    bool timeline =
        piece.part == GN_PART_FAILING_TIMELINES || piece.part == GN_PART_PASSING_TIMELINES;
    if (timeline)
        gn_buffer_format(part, "<script type=\"application/json\" id=\"timeline-%zu\">",
                         report->entry_count);
    bool shot = piece.part >= GN_PART_FIRST_SHOTS;
    if (shot)
        gn_buffer_format(part, "<script type=\"application/json\" class=\"shot-%zu\">",
                         report->entry_count);
    if (piece.part == GN_PART_RESULTS && gn_spool_size(spool) > 0) gn_buffer_add(part, ",", 1);
    gn_buffer_add(part, text, piece.size);
    if (timeline || shot) gn_buffer_format(part, "</script>\n");
    if (shot)
        gn_list_push(&report->shot_ends[piece.part - GN_PART_FIRST_SHOTS], gn_spool_size(spool));
    gn_spool_settle(spool);
}

static bool has_whole_pieces(GnBytes entry)
{
    GnPieceHead piece;
    size_t at = sizeof(GnEntryHead), results = 0;
    for (; entry.size - at >= sizeof piece; at += sizeof piece + piece.size) {
        memcpy(&piece, entry.data + at, sizeof piece);
        if (piece.part >= GN_PART_COUNT || piece.size > entry.size - at - sizeof piece)
            return false;
        results += piece.part == GN_PART_RESULTS;
    }
    return at == entry.size && results == 1;
}

bool gn_report_add(GnReport *report, GnBytes entry)
{
    GnEntryHead head;
    GnPieceHead piece;
    if (entry.size < sizeof head) return false;
    memcpy(&head, entry.data, sizeof head);
    if (head.layout != GN_ENTRY_LAYOUT || head.status > GN_STATUS_CRASHED ||
        !has_whole_pieces(entry))
        return false;
    for (size_t at = sizeof head; at < entry.size; at += sizeof piece + piece.size) {
        memcpy(&piece, entry.data + at, sizeof piece);
        add_piece(report, piece, entry.data + at + sizeof piece);
    }
    report->entry_count++;
    report->counts[head.status]++;
    report->seconds += head.seconds;
    return true;
}

void gn_report_add_result(GnReport *report, const GnResult *result)
{
    if (!gn_report_add(report, result->entry)) {
        GnVerdict verdict = {.name = result->name,
                             .scenario = result->scenario,
                             .variant = result->variant,
                             .status = result->status,
                             .excuse = result->excuse,
                             .run.frame_count = result->frame_count};
        GnBuffer entry = {0};
        gn_buffer_format(&verdict.text, "%s", result->text);
        gn_report_entry(&verdict, &entry);
        gn_report_add(report, gn_buffer_bytes(&entry));
        gn_buffer_free(&entry);
        gn_verdict_free(&verdict);
    }
    report->known_failure_count += result->excuse == GN_EXCUSE_KNOWN_FAILURE;
    report->skipped_count += result->excuse == GN_EXCUSE_SKIPPED;
}

static size_t shard_count(const GnReport *report)
{
    return report->due ? report->due->shards.count : 0;
}

static void format_results(const GnReport *report, GnSpool *file)
{
    GnBuffer *out = &file->tail;
    int status = GN_STATUS_CRASHED;
    while (status > GN_STATUS_OK && report->counts[status] == 0) status--;
    size_t fine = report->counts[GN_STATUS_OK];
    gn_buffer_format(out, "{" RESULTS_SIGNATURE ", \"version\": 1, \"status\": %d, \"shards\": [",
                     status);
    for (size_t i = 0; i < shard_count(report); i++) {
        const GnShardNote *shard = &report->due->shards.items[i];
        gn_buffer_format(out, "%s{\"index\": %" PRIu64 ", \"count\": %" PRIu64 ", \"variant\": %s",
                         i ? ", " : "", shard->index, shard->count, shard->variant ? "" : "null");
        if (shard->variant) gn_escape_string(out, GN_ESCAPE_JSON, shard->variant);
        gn_buffer_format(out, "}");
    }
    gn_buffer_format(out,
                     "], \"known_failures\": %zu, \"skipped\": %zu, \"passed\": %zu, "
                     "\"failed\": %zu, \"scenarios\": [",
                     report->known_failure_count, report->skipped_count,
                     fine - report->known_failure_count - report->skipped_count,
                     report->entry_count - fine);
    gn_spool_add(file, &report->parts[GN_PART_RESULTS]);
    gn_buffer_format(out, "\n]}\n");
}

static void format_junit(const GnReport *report, GnSpool *file)
{
    GnBuffer *out = &file->tail;
    char *totals = gn_heap_format(
        "name=\"gnista\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"",
        report->entry_count, report->counts[GN_STATUS_DIFFERENT],
        report->counts[GN_STATUS_BAD_INPUT] + report->counts[GN_STATUS_CRASHED], report->seconds);
    gn_buffer_format(out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<testsuites %s>\n  <testsuite %s skipped=\"%zu\">\n",
                     totals, totals, report->known_failure_count + report->skipped_count);
    if (shard_count(report) > 0) gn_buffer_format(out, "    <properties>");
    for (size_t i = 0; i < shard_count(report); i++)
        gn_buffer_format(out, "<property name=\"shard\" value=\"%" PRIu64 "/%" PRIu64 "\"/>",
                         report->due->shards.items[i].index, report->due->shards.items[i].count);
    if (shard_count(report) > 0) gn_buffer_format(out, "</properties>\n");
    gn_spool_add(file, &report->parts[GN_PART_JUNIT]);
    gn_buffer_format(out, "  </testsuite>\n</testsuites>\n");
    free(totals);
}

/* Adds as many whole shots as there is room for. */
static void add_shots(const GnReport *report, size_t room, GnSpool *file)
{
    for (size_t i = 0; i < GN_COUNT(report->shot_ends); i++) {
        size_t count = report->shot_ends[i].count;
        while (count > 0 && report->shot_ends[i].items[count - 1] > room) count--;
        size_t size = count > 0 ? report->shot_ends[i].items[count - 1] : 0;
        gn_spool_add_start(file, &report->parts[GN_PART_FIRST_SHOTS + i], size);
        room -= size;
    }
}

static void format_page(const GnReport *report, GnSpool *file)
{
    GnBuffer *out = &file->tail;
    const char *start = (const char *)page_template, *mark = strstr(start, DATA_MARK);
    GN_ASSERT(mark != NULL);
    gn_buffer_add(out, start, (size_t)(mark - start));
    gn_buffer_format(out, "<script type=\"application/json\" id=\"results\">");
    format_results(report, file);
    gn_buffer_format(out, "</script>\n");
    size_t before = gn_spool_size(file);
    for (GnPart part = GN_PART_FAILING_TIMELINES; part < GN_PART_FIRST_SHOTS; part++)
        gn_spool_add(file, &report->parts[part]);
    size_t used = gn_spool_size(file) - before + sizeof page_template;
    add_shots(report, used < PAGE_BUDGET ? PAGE_BUDGET - used : 0, file);
    gn_buffer_format(out, "%s", mark + strlen(DATA_MARK));
}

static const struct {
    const char *name;
    void (*format)(const GnReport *report, GnSpool *file);
    const char *signature; /* It stands within so many bytes of the start. */
    size_t within;
} files[] = {{GN_REPORT_RESULTS, format_results, "\"gnista-results\"", 256},
             {GN_REPORT_JUNIT, format_junit, "<testsuites name=\"gnista\"", 256},
             {GN_REPORT_PAGE, format_page, RESULTS_SIGNATURE, MEBIBYTE / 4}};

bool gn_report_may_write(const char *folder, GnError *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < GN_COUNT(files); i++) {
        char *path = gn_path_join(folder, files[i].name);
        ok = !gn_path_is_taken(path) ||
             gn_file_is_signed(path, files[i].signature, files[i].within) ||
             gn_fail(err,
                     "%s: gnista did not write this file, and its report needs the name; choose "
                     "another output folder",
                     path);
        free(path);
    }
    return ok;
}

bool gn_report_write(const GnReport *report, const char *folder, GnError *err)
{
    bool ok = gn_report_may_write(folder, err);
    for (size_t i = 0; ok && i < GN_COUNT(files); i++) {
        GnSpool text = {0};
        char *path = gn_path_join(folder, files[i].name);
        files[i].format(report, &text);
        ok = gn_spool_write(&text, path, err);
        free(path);
        gn_spool_free(&text);
    }
    return ok;
}

void gn_report_free(GnReport *report)
{
    for (size_t i = 0; i < GN_PART_COUNT; i++) gn_spool_free(&report->parts[i]);
    for (size_t i = 0; i < GN_COUNT(report->shot_ends); i++) free(report->shot_ends[i].items);
    free(report->picture_keys);
    *report = (GnReport){0};
}
