/* GitHub Actions: an annotation on each failing scenario's file, and a summary on the job's page.
 */
#include <string.h>

#include "capture/report/escape.h"
#include "capture/report/report.h"

static bool under_actions(void)
{
    const char *value = getenv("GITHUB_ACTIONS");
    return value && strcmp(value, "true") == 0;
}

/* GitHub finds a file by its path from the top of the checkout. */
static void add_file(const char *path, GnBuffer *out)
{
    const char *workspace = getenv("GITHUB_WORKSPACE");
    char *top = workspace ? realpath(workspace, NULL) : NULL, *full = realpath(path, NULL);
    if (top && full && strncmp(full, top, strlen(top)) == 0 && full[strlen(top)] == '/')
        path = full + strlen(top) + 1;
    gn_buffer_format(out, "file=");
    gn_escape_string(out, GN_ESCAPE_PROPERTY, path);
    free(top);
    free(full);
}

/* The line that the text blames, if it starts as `SCENARIO:LINE:`; else the first. */
static long blamed_line(const GnVerdict *verdict)
{
    const char *text = gn_buffer_text(&verdict->text);
    size_t length = strlen(verdict->scenario);
    bool placed = strncmp(text, verdict->scenario, length) == 0 && text[length] == ':';
    long line = placed ? strtol(text + length + 1, NULL, 10) : 0;
    return line > 0 ? line : 1;
}

void gn_entry_add_github(const GnVerdict *verdict, GnBuffer *out)
{
    if (verdict->status == GN_STATUS_OK || !under_actions()) return;
    size_t piece = gn_piece_begin(out, GN_PART_ANNOTATIONS, 0);
    gn_buffer_format(out, "::error ");
    if (verdict->scenario) {
        add_file(verdict->scenario, out);
        gn_buffer_format(out, ",line=%ld,", blamed_line(verdict));
    }
    gn_buffer_format(out, "title=");
    gn_escape_string(out, GN_ESCAPE_PROPERTY, verdict->name);
    gn_buffer_format(out, "::");
    gn_escape(out, GN_ESCAPE_MESSAGE, gn_entry_text(verdict));
    gn_buffer_format(out, "\n");
    gn_piece_end(out, piece);

    /* On one line this is all one block of HTML, within which Markdown means nothing. */
    piece = gn_piece_begin(out, GN_PART_JOB_SUMMARY, 0);
    gn_buffer_format(out, "<details><summary><code>");
    gn_escape_string(out, GN_ESCAPE_ATTRIBUTE, verdict->name);
    gn_buffer_format(out, "</code>: <code>");
    gn_escape(out, GN_ESCAPE_ATTRIBUTE, gn_entry_headline(verdict));
    gn_buffer_format(out, "</code></summary><pre>");
    gn_escape(out, GN_ESCAPE_ATTRIBUTE, gn_entry_text(verdict));
    gn_buffer_format(out, "</pre></details>\n");
    gn_piece_end(out, piece);
}

void gn_report_annotate(const GnReport *report, FILE *out)
{
    if (!under_actions()) return;
    fputs(gn_buffer_text(&report->parts[GN_PART_ANNOTATIONS]), out);
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    FILE *summary = path ? fopen(path, "ae") : NULL;
    if (!summary) return;
    size_t passed = report->counts[GN_STATUS_OK];
    fprintf(summary, "### gnista: %zu ok, %zu failing\n\n%s\n", passed,
            report->entry_count - passed, gn_buffer_text(&report->parts[GN_PART_JOB_SUMMARY]));
    fclose(summary);
}
