/* Parses --tolerance and --ignore. */
#include "tools/replay/tolerance.h"

static GnRect parse_rectangle(const GnArgs *args, const char *text)
{
    int32_t values[4];
    const char *at = text;
    for (size_t i = 0; i < GN_COUNT(values); i++) {
        char *end;
        int64_t value = strtoll(at, &end, 10);
        if (end == at || *end != (i < 3 ? ',' : '\0') || value < (i >= 2) || value > INT32_MAX)
            gn_args_refuse(args, "--ignore takes X,Y,W,H, such as 0,0,64,8, not '%s'", text);
        values[i] = (int32_t)value;
        at = end + 1;
    }
    return (GnRect){values[0], values[1], values[2], values[3]};
}

GnTolerance gn_tolerance_options(const GnArgs *args)
{
    GnTolerance tolerance = {.channel = (int32_t)gn_args_number(args, "--tolerance", 0, 255, 0)};
    for (const char *text; (text = gn_args_each(args, "--ignore", tolerance.ignored_count));) {
        if (tolerance.ignored_count == GN_IGNORED_LIMIT)
            gn_args_refuse(args, "at most %d rectangles can be ignored", GN_IGNORED_LIMIT);
        tolerance.ignored[tolerance.ignored_count++] = parse_rectangle(args, text);
    }
    return tolerance;
}
