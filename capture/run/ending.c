/* From an ending to a status and a message. */
#include "capture/run/ending.h"

#include <inttypes.h>

GnStatus gn_ending_status(const GnEnding *ending)
{
    switch (ending->kind) {
    case GN_ENDING_WELL: return GN_STATUS_OK;
    case GN_ENDING_REFUSED: return GN_STATUS_BAD_INPUT;
    case GN_ENDING_UNMET:
    case GN_ENDING_BROKEN_RULE: return GN_STATUS_DIFFERENT;
    default: return GN_STATUS_CRASHED;
    }
}

GnError gn_ending_text(const GnEnding *ending, const char *path)
{
    GnError text = ending->what;
    if (!gn_ending_is_fault(ending)) return text;
    if (ending->kind == GN_ENDING_BROKEN_RULE)
        gn_error_set(&text, "%s: %s", gn_rule_name(ending->rule), text.message);
    gn_error_set(&text, "frame %" PRId64 ", tick %" PRId64 ": %s", ending->blame.frame,
                 ending->blame.tick, text.message);
    if (path) gn_error_set(&text, "%s: %s", path, text.message);
    return text;
}
