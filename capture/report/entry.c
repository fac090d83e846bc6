/* What the makers of pieces share. */
#include "capture/report/entry.h"

#include <string.h>

#include "capture/report/escape.h"

size_t gn_piece_begin(GnBuffer *out, GnPart part, uint64_t picture_key)
{
    size_t start = out->size;
    gn_buffer_add(out, &(GnPieceHead){part, 0, picture_key}, sizeof(GnPieceHead));
    return start;
}

void gn_piece_end(GnBuffer *out, size_t start)
{
    gn_store64(out->data + start + offsetof(GnPieceHead, size),
               out->size - start - sizeof(GnPieceHead));
}

GnBytes gn_entry_text(const GnVerdict *verdict)
{
    GnBytes text = gn_buffer_bytes(&verdict->text);
    if (text.size > GN_REPORT_TEXT_LIMIT) text.size = GN_REPORT_TEXT_LIMIT;
    return text;
}

GnBytes gn_entry_headline(const GnVerdict *verdict)
{
    GnBytes text = gn_entry_text(verdict);
    const uint8_t *end = memchr(text.data, '\n', text.size);
    return end ? (GnBytes){text.data, (size_t)(end - text.data)} : text;
}

GnBytes gn_entry_log(const GnVerdict *verdict)
{
    GnBytes log = gn_buffer_bytes(&verdict->run.log);
    size_t skipped = log.size > GN_REPORT_LOG_LIMIT ? log.size - GN_REPORT_LOG_LIMIT : 0;
    return (GnBytes){log.data + skipped, log.size - skipped};
}

const char *gn_entry_result_name(const GnVerdict *verdict)
{
    static const char *const names[] = {[GN_STATUS_OK] = "ok",
                                        [GN_STATUS_DIFFERENT] = "different",
                                        [GN_STATUS_BAD_INPUT] = "error",
                                        [GN_STATUS_CRASHED] = "crashed"};
    if (verdict->excuse == GN_EXCUSE_KNOWN_FAILURE) return "known-failure";
    return verdict->excuse == GN_EXCUSE_SKIPPED ? "skipped" : names[verdict->status];
}

const char *gn_entry_finding_name(GnFindingKind kind)
{
    static const char *const names[] = {[GN_FINDING_CHANGED] = "changed",
                                        [GN_FINDING_EXTRA] = "extra",
                                        [GN_FINDING_DROPPED] = "dropped",
                                        [GN_FINDING_TIMING] = "timing",
                                        [GN_FINDING_LABEL] = "label"};
    return names[kind];
}

static void add_frame(const GnFrame *frame, GnBuffer *out)
{
    GnLabel line = frame ? gn_frame_line(frame) : (GnLabel){""};
    gn_buffer_add(out, ",", 1);
    gn_escape(out, GN_ESCAPE_JSON, (GnBytes){(uint8_t *)line.text, strcspn(line.text, "\n")});
}

void gn_entry_add_row(const GnRow *row, size_t place, GnBuffer *out)
{
    gn_buffer_format(out, "[%zu", place);
    add_frame(row->actual, out);
    if (!row->actual || !row->expected || !gn_frame_equal(row->actual, row->expected))
        add_frame(row->expected, out);
    gn_buffer_add(out, "]", 1);
}
