/* An entry is a row of pieces, each of them finished text for one part of the report, so joining
 * entries is only copying. */
#ifndef GN_CAPTURE_REPORT_ENTRY_H
#define GN_CAPTURE_REPORT_ENTRY_H

#include "capture/check/rows.h"

/* The most of one verdict that is told: the start of its text, the end of its log, and its first
 * findings. */
#define GN_REPORT_TEXT_LIMIT ((size_t)32 << 10)
#define GN_REPORT_LOG_LIMIT ((size_t)16 << 10)
#define GN_REPORT_FINDING_LIMIT 200

/* An entry may wait in a file. This changes with its layout, so an older one is not misread. */
#define GN_ENTRY_LAYOUT 0x31454E47u

typedef enum GnPart {
    GN_PART_RESULTS,
    GN_PART_JUNIT,
    /* Stored entries may have the parts 2 and 3, which nothing reads. */
    /* The rest are in the page. Each has a budget of its own, so passes cannot crowd out a failure,
     * nor can one failure's many pictures crowd out another's first. */
    GN_PART_FAILING_TIMELINES = 4,
    GN_PART_PASSING_TIMELINES,
    GN_PART_FIRST_PICTURES,
    GN_PART_FAILING_PICTURES,
    GN_PART_PASSING_PICTURES,
    /* Footage has whatever room those leave, and each failure's first shot comes first. */
    GN_PART_FIRST_SHOTS,
    GN_PART_LATER_SHOTS,
    GN_PART_COUNT
} GnPart;

/* What starts an entry. */
typedef struct GnEntryHead {
    uint32_t layout; /* GN_ENTRY_LAYOUT. */
    uint32_t status; /* A GnStatus. */
    double seconds;
} GnEntryHead;

/* What starts a piece. */
typedef struct GnPieceHead {
    uint64_t part; /* A GnPart. */
    uint64_t size;
    uint64_t picture_key; /* The same for the same picture, and 0 for a piece that is none. */
} GnPieceHead;

/* Opens a piece, whose text the caller then adds. Returns what gn_piece_end needs. */
size_t gn_piece_begin(GnBuffer *out, GnPart part, uint64_t picture_key);

/* Closes the piece. */
void gn_piece_end(GnBuffer *out, size_t start);

/* The verdict's text, up to the limit. */
GnBytes gn_entry_text(const GnVerdict *verdict);

/* The first line of that, with no line end. */
GnBytes gn_entry_headline(const GnVerdict *verdict);

/* The verdict's log, from where the limit lets it start. */
GnBytes gn_entry_log(const GnVerdict *verdict);

/* A verdict's status, or its excuse, as the report names it. */
const char *gn_entry_result_name(const GnVerdict *verdict);

/* A kind of finding as the report names it. */
const char *gn_entry_finding_name(GnFindingKind kind);

/* Adds [place, actual, expected]: manifest lines, or "" for none. The last is left out if it is
 * equal. */
void gn_entry_add_row(const GnRow *row, size_t place, GnBuffer *out);

/* Each of these adds a verdict's pieces for one purpose, and has a file of its own. */
void gn_entry_add_results(const GnVerdict *verdict, GnBuffer *out);
void gn_entry_add_junit(const GnVerdict *verdict, GnBuffer *out);
void gn_entry_add_timeline(const GnVerdict *verdict, GnBuffer *out);
void gn_entry_add_sound(const GnVerdict *verdict, GnBuffer *out);
/* `stored` has a flag for each of the verdict's pictures. The first sets those that are in the
 * footage, and the second passes over the lesser ones among them. */
void gn_entry_add_shots(const GnVerdict *verdict, bool *stored, GnBuffer *out);
void gn_entry_add_pictures(const GnVerdict *verdict, const bool *stored, GnBuffer *out);

#endif
