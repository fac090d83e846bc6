/* A scenario's test case in junit.xml. Other frames are a failure; a crash or bad input is an
 * error; a test with an excuse is skipped. It has no attribute that Jenkins's xUnit schema lacks.
 */
#include <string.h>

#include "capture/report/entry.h"
#include "capture/report/escape.h"

static void add_attribute(GnBuffer *out, const char *name, GnBytes value)
{
    gn_buffer_format(out, " %s=\"", name);
    gn_escape(out, GN_ESCAPE_ATTRIBUTE, value);
    gn_buffer_format(out, "\"");
}

static void add_stream(GnBuffer *out, const char *element, GnBytes text)
{
    if (text.size == 0) return;
    gn_buffer_format(out, "<%s>", element);
    gn_escape(out, GN_ESCAPE_XML, text);
    gn_buffer_format(out, "</%s>", element);
}

static GnBytes bytes_of(const char *text)
{
    return (GnBytes){(const uint8_t *)text, strlen(text)};
}

void gn_entry_add_junit(const GnVerdict *verdict, GnBuffer *out)
{
    size_t piece = gn_piece_begin(out, GN_PART_JUNIT, 0);
    GnBytes name = bytes_of(verdict->name);
    const uint8_t *slash = memrchr(name.data, '/', name.size);
    gn_buffer_format(out, "    <testcase");
    add_attribute(out, "name", name);
    add_attribute(out, "classname",
                  slash ? (GnBytes){name.data, (size_t)(slash - name.data)} : bytes_of("gnista"));
    gn_buffer_format(out, " time=\"%.3f\">", verdict->seconds);
    if (verdict->status == GN_STATUS_OK && !verdict->excuse) {
        add_stream(out, "system-out", gn_entry_text(verdict));
    } else {
        const char *element = verdict->status == GN_STATUS_DIFFERENT ? "failure" : "error";
        if (verdict->excuse) element = "skipped";
        gn_buffer_format(out, "<%s type=\"%s\"", element, gn_entry_result_name(verdict));
        add_attribute(out, "message", gn_entry_headline(verdict));
        gn_buffer_format(out, ">");
        gn_escape(out, GN_ESCAPE_XML, gn_entry_text(verdict));
        gn_buffer_format(out, "</%s>", element);
        add_stream(out, "system-err", gn_entry_log(verdict));
    }
    gn_buffer_format(out, "</testcase>\n");
    gn_piece_end(out, piece);
}
