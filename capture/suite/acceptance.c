/* As bytes it is the deed, the status, and three strings with their NULs. */
#include "capture/suite/acceptance.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "gnista/errors.h"

#define FILES_NAMED 8

void gn_attempt_refuse(GnAttempt *attempt, GnStatus status, const char *format, ...)
{
    GnError why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.message, sizeof why.message, format, arguments);
    va_end(arguments);
    attempt->status = gn_status_worst(attempt->status, status);
    gn_buffer_format(&attempt->text, "%s\n", why.message);
}

void gn_attempt_excuse(GnAttempt *attempt, const GnTerms *terms)
{
    attempt->is_left = terms->skip || terms->known_failure;
    if (terms->skip)
        gn_buffer_format(&attempt->text, "skipped: %s\n", terms->skip);
    else if (terms->known_failure)
        gn_buffer_format(&attempt->text, "known failure: %s\n", terms->known_failure);
}

static GnDeed deed_of(const GnAttempt *attempt)
{
    if (attempt->status != GN_STATUS_OK) return GN_DEED_REFUSED;
    if (attempt->changed.count > 0) return GN_DEED_WROTE;
    return attempt->is_left ? GN_DEED_LEFT : GN_DEED_UNCHANGED;
}

void gn_attempt_finish(GnAttempt *attempt, GnBuffer *out)
{
    const GnStrings *changed = &attempt->changed;
    const uint8_t head[] = {(uint8_t)deed_of(attempt), (uint8_t)attempt->status};
    gn_buffer_add(out, head, sizeof head);
    gn_buffer_add(out, attempt->name, strlen(attempt->name) + 1);
    gn_buffer_add(out, attempt->golden, strlen(attempt->golden) + 1);
    for (size_t i = 0; i < changed->count && i < FILES_NAMED; i++)
        gn_buffer_format(out, "%s%s", i ? ", " : "", changed->items[i]);
    if (changed->count > FILES_NAMED)
        gn_buffer_format(out, " and %zu more", changed->count - FILES_NAMED);
    if (changed->count > 0) gn_buffer_format(out, "\n");
    const char *text = gn_buffer_text(&attempt->text);
    gn_buffer_add(out, text, strlen(text) + 1);
    gn_strings_free(&attempt->changed);
    gn_buffer_free(&attempt->text);
}

bool gn_acceptance_take(GnBytes *bytes, GnAcceptance *out)
{
    if (bytes->size == 0) return false;
    *out = (GnAcceptance){(GnDeed)bytes->data[0], (GnStatus)bytes->data[1],
                          .name = (const char *)bytes->data + 2};
    out->golden = out->name + strlen(out->name) + 1;
    out->text = out->golden + strlen(out->golden) + 1;
    const uint8_t *end = (const uint8_t *)out->text + strlen(out->text) + 1;
    *bytes = (GnBytes){end, bytes->size - (size_t)(end - bytes->data)};
    return true;
}
