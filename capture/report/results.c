/* A scenario's object in results.json. It holds no time, so the same results are the same bytes. */
#include <inttypes.h>

#include "capture/report/entry.h"
#include "capture/report/escape.h"

static void add_rect(GnBuffer *out, GnRect r)
{
    gn_buffer_format(out, "{\"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d}", r.x, r.y, r.w,
                     r.h);
}

static void add_tolerance(const GnTolerance *tolerance, GnBuffer *out)
{
    GnAllowance allow = tolerance->allow;
    gn_buffer_format(out,
                     "{\"channel\": %d, \"pixels\": %d, \"percent\": %d.%06d, \"edges\": %s, "
                     "\"ignored\": [",
                     tolerance->channel, allow.pixels, allow.share / GN_SHARE_PERCENT,
                     allow.share % GN_SHARE_PERCENT, allow.edges ? "true" : "false");
    for (size_t i = 0; i < tolerance->ignored_count; i++) {
        if (i > 0) gn_buffer_format(out, ", ");
        add_rect(out, tolerance->ignored[i]);
    }
    gn_buffer_format(out, "]}");
}

static void add_stretch(const GnManifest *frames, size_t first, size_t count, GnBuffer *out)
{
    if (count == 0)
        gn_buffer_format(out, "null");
    else
        gn_buffer_format(out, "{\"first\": \"%s\", \"last\": \"%s\", \"count\": %zu}",
                         gn_frame_name(&frames->items[first]).text,
                         gn_frame_name(&frames->items[first + count - 1]).text, count);
}

static void add_findings(const GnVerdict *verdict, GnBuffer *out)
{
    for (size_t i = 0; i < verdict->findings.count && i < GN_REPORT_FINDING_LIMIT; i++) {
        const GnFinding *finding = &verdict->findings.items[i];
        GnBuffer text = {0};
        gn_verdict_format_finding(verdict, finding, &text);
        gn_buffer_format(out, "%s\n     {\"kind\": \"%s\", \"text\": ", i > 0 ? "," : "",
                         gn_entry_finding_name(finding->kind));
        gn_escape(out, GN_ESCAPE_JSON, gn_buffer_bytes(&text));
        gn_buffer_free(&text);
        gn_buffer_format(out, ", \"expected\": ");
        add_stretch(&verdict->expected, finding->expected, finding->expected_count, out);
        gn_buffer_format(out, ", \"actual\": ");
        add_stretch(&verdict->run.frames, finding->actual, finding->actual_count, out);
        gn_buffer_format(out, ", \"delay_ticks\": %" PRId64 "}", finding->delay_ticks);
    }
}

static void add_differences(const GnVerdict *verdict, GnBuffer *out)
{
    const char *separator = "";
    for (size_t i = 0; i < verdict->pairs.count; i++) {
        const GnPair *pair = &verdict->pairs.items[i];
        const GnDifference *difference = &pair->difference;
        if (!pair->compared || difference->count == 0) continue;
        gn_buffer_format(
            out,
            "%s\n     {\"frame\": \"%s\", \"expected_frame\": \"%s\", \"pixels\": %zu, "
            "\"overlooked\": %zu, \"largest\": %d, \"first\": {\"x\": %d, \"y\": %d}, "
            "\"box\": ",
            separator, gn_frame_name(&verdict->run.frames.items[pair->actual]).text,
            gn_frame_name(&verdict->expected.items[pair->expected]).text, difference->count,
            difference->overlooked, difference->largest, difference->first_x, difference->first_y);
        add_rect(out, difference->box);
        gn_buffer_format(out, "}");
        separator = ",";
    }
}

/* Adds , "key": and a string or null. */
static void add_optional(const char *key, const char *text, GnBuffer *out)
{
    gn_buffer_format(out, ", \"%s\": %s", key, text ? "" : "null");
    if (text) gn_escape_string(out, GN_ESCAPE_JSON, text);
}

/* What a reviewer needs of a failure: its size, its cause, and how to accept it. */
static void add_triage(const GnVerdict *verdict, GnBuffer *out)
{
    size_t frames = 0;
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const GnFinding *finding = &verdict->findings.items[i];
        frames += finding->actual_count > finding->expected_count ? finding->actual_count
                                                                  : finding->expected_count;
    }
    gn_buffer_format(out, ",\n   \"differing_frames\": %zu", frames);
    if (verdict->source_file) {
        gn_buffer_format(out, ", \"source\": {\"line\": %d", verdict->source_line);
        add_optional("file", verdict->source_file, out);
        gn_buffer_format(out, "}");
    }
    add_optional("accept", verdict->basis.actual ? verdict->accept_as : NULL, out);
    add_optional("golden", verdict->golden, out);
}

void gn_entry_add_results(const GnVerdict *verdict, GnBuffer *out)
{
    size_t piece = gn_piece_begin(out, GN_PART_RESULTS, 0);
    gn_buffer_format(out, "\n  {\"name\": ");
    gn_escape_string(out, GN_ESCAPE_JSON, verdict->name);
    add_optional("path", verdict->scenario, out);
    gn_buffer_format(out,
                     ", \"status\": %d, \"result\": \"%s\",\n   \"frames\": %zu, "
                     "\"expected_frames\": %zu, \"tolerated_frames\": %zu, \"tolerance\": ",
                     (int)verdict->status, gn_entry_result_name(verdict),
                     gn_verdict_frame_count(verdict), gn_verdict_expected_count(verdict),
                     verdict->tolerated_count);
    add_tolerance(&verdict->tolerance, out);
    if (verdict->tolerated_count > 0)
        gn_buffer_format(out, ", \"needed\": {\"channel\": %d, \"pixels\": %zu, \"edges\": %s}",
                         verdict->needs.channel, verdict->needs.allowed,
                         verdict->needs.edges > 0 ? "true" : "false");
    if (verdict->still) add_optional("still", verdict->still, out);
    gn_buffer_format(out, ", \"unchecked_expectations\": %zu, \"options\": ",
                     verdict->run.result.unchecked_count);
    gn_escape_string(out, GN_ESCAPE_JSON, verdict->options ? verdict->options : "");
    add_optional("variant", verdict->variant, out);
    if (verdict->status != GN_STATUS_OK) add_triage(verdict, out);
    gn_buffer_format(out, ",\n   \"text\": ");
    gn_escape(out, GN_ESCAPE_JSON, gn_entry_text(verdict));
    gn_buffer_format(out, ",\n   \"finding_count\": %zu, \"findings\": [", verdict->findings.count);
    add_findings(verdict, out);
    gn_buffer_format(out, "], \"differences\": [");
    add_differences(verdict, out);
    gn_buffer_format(out, "]}");
    gn_piece_end(out, piece);
}
