/* Allowances, as people write them. A share is a whole number, so every machine rounds alike. */
#include "capture/image/tolerance.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "capture/image/image.h"

#define DIGITS "0123456789"

size_t gn_allowance_budget(GnAllowance allow, size_t area)
{
    size_t by_share = (size_t)((uint64_t)area * (uint64_t)allow.share / 100 / GN_SHARE_PERCENT);
    return by_share > (size_t)allow.pixels ? by_share : (size_t)allow.pixels;
}

bool gn_allowance_parse(const char *word, GnAllowance *out, GnError *err)
{
    *out = (GnAllowance){.edges = strcasecmp(word, "edges") == 0};
    if (out->edges) return true;
    size_t length = strspn(word, DIGITS ".");
    char *end;
    double number = strtod(word, &end);
    bool is_count = length == strspn(word, DIGITS) && word[length] == '\0';
    bool is_share = strcmp(word + length, "%") == 0;
    if (length == 0 || end != word + length || !(is_count || is_share))
        return gn_fail(err, "an allowance is like 12, 0.5%% or edges, not '%.80s'", word);
    if (number > (is_count ? GN_IMAGE_PIXEL_LIMIT : 100))
        return gn_fail(err, "an allowance is at most %d pixels or 100%%, not %.80s",
                       GN_IMAGE_PIXEL_LIMIT, word);
    if (is_count) out->pixels = (int32_t)number;
    if (is_share) out->share = (int32_t)(number * GN_SHARE_PERCENT + 0.5);
    return true;
}

GnAllowance gn_allowance_overlay(GnAllowance base, GnAllowance more)
{
    if (!gn_allowance_any(more)) return more;
    GnAllowance both = more.pixels > 0 || more.share > 0 ? more : base;
    both.edges = base.edges || more.edges;
    return both;
}

void gn_allowance_format(GnAllowance allow, const char *before, GnBuffer *out)
{
    if (allow.share > 0) {
        int32_t fraction = allow.share % GN_SHARE_PERCENT, digits = 6;
        for (; digits > 0 && fraction % 10 == 0; digits--) fraction /= 10;
        gn_buffer_format(out, "%s%d%s%.*d%%", before, allow.share / GN_SHARE_PERCENT,
                         digits > 0 ? "." : "", digits, fraction);
    } else if (allow.pixels > 0 || !allow.edges) {
        gn_buffer_format(out, "%s%d", before, allow.pixels);
    }
    if (allow.edges) gn_buffer_format(out, "%sedges", before);
}
