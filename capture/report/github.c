/* An annotation is a line that GitHub's runner reads off standard output. */
#include "capture/report/github.h"

#include <inttypes.h>
#include <string.h>

#include "capture/report/entry.h"
#include "capture/report/escape.h"
#include "capture/report/publish.h"

#define SUMMARY_LIMIT ((size_t)512 << 10) /* GitHub drops a step's summary past 1 MiB. */
#define NAMES_LIMIT 4000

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

static void add_annotation(const GnResult *result, GnBytes text, GnBuffer *out)
{
    gn_buffer_format(out, "::error ");
    if (result->scenario) {
        add_file(result->scenario, out);
        gn_buffer_format(out, ",line=%" PRIu64 ",", result->line > 0 ? result->line : 1);
    }
    gn_buffer_format(out, "title=");
    gn_escape_string(out, GN_ESCAPE_PROPERTY, result->name);
    gn_buffer_format(out, "::");
    gn_escape(out, GN_ESCAPE_MESSAGE, text);
    gn_buffer_format(out, "\n");
}

/* On one line this is all one block of HTML, within which Markdown means nothing. */
static void add_details(const GnResult *result, GnBytes text, GnBuffer *out)
{
    size_t before = out->size, headline = strcspn(result->text, "\n");
    gn_buffer_format(out, "<details><summary><code>");
    gn_escape_string(out, GN_ESCAPE_ATTRIBUTE, result->name);
    gn_buffer_format(out, "</code>: <code>");
    gn_escape(out, GN_ESCAPE_ATTRIBUTE,
              (GnBytes){text.data, headline < text.size ? headline : text.size});
    gn_buffer_format(out, "</code></summary><pre>");
    gn_escape(out, GN_ESCAPE_ATTRIBUTE, text);
    gn_buffer_format(out, "</pre></details>\n");
    if (out->size > SUMMARY_LIMIT) gn_buffer_truncate(out, before);
}

void gn_annotations_add(GnAnnotations *annotations, const GnResult *result)
{
    gn_tally_add(&annotations->tally, result);
    if (result->status == GN_STATUS_OK || !under_actions()) return;
    GnBytes text = {(const uint8_t *)result->text, strnlen(result->text, GN_REPORT_TEXT_LIMIT)};
    size_t count = annotations->tally.failed;
    if (count <= GN_ANNOTATION_LIMIT)
        add_annotation(result, text,
                       count < GN_ANNOTATION_LIMIT ? &annotations->first : &annotations->last);
    if (count >= GN_ANNOTATION_LIMIT && annotations->later_names.size < NAMES_LIMIT)
        gn_buffer_format(&annotations->later_names, "\n%s", result->name);
    add_details(result, text, &annotations->details);
}

void gn_annotations_print(const GnAnnotations *annotations, FILE *out)
{
    if (!under_actions()) return;
    GnBuffer rest = {0};
    size_t failed = annotations->tally.failed;
    if (failed > GN_ANNOTATION_LIMIT) {
        gn_buffer_format(&rest,
                         "::error title=gnista::%zu more tests fail, which the report shows:",
                         failed - (GN_ANNOTATION_LIMIT - 1));
        gn_escape(&rest, GN_ESCAPE_MESSAGE, gn_buffer_bytes(&annotations->later_names));
        gn_buffer_format(&rest, "\n");
    }
    fputs(gn_buffer_text(&annotations->first), out);
    fputs(gn_buffer_text(rest.size ? &rest : &annotations->last), out);
    gn_buffer_free(&rest);

    const char *path = getenv("GITHUB_STEP_SUMMARY");
    FILE *summary = path ? fopen(path, "ae") : NULL;
    if (!summary) return;
    fprintf(summary, "### gnista: %s\n\n%s\n", gn_tally_text(&annotations->tally).text,
            gn_buffer_text(&annotations->details));
    fclose(summary);
}

void gn_annotations_free(GnAnnotations *annotations)
{
    gn_buffer_free(&annotations->first);
    gn_buffer_free(&annotations->last);
    gn_buffer_free(&annotations->later_names);
    gn_buffer_free(&annotations->details);
}
