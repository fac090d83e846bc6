/* From a command line to what the suite layer takes. */
#include "tools/cli/options.h"

#include <string.h>

#include "support/jobs.h"
#include "support/process.h"
#include "tools/pack/pack.h"
#include "tools/pack/players.h"

const GnScriptedGames gn_scripted_games = {gn_pack_folder, gn_player_need, GN_SMALL_PLAYER_FILE,
                                           GN_FULL_PLAYER_FILE};

GnGameOptions gn_game_options(const GnArgs *args)
{
    GnGameOptions options = {gn_args_text(args, "--game", NULL),
                             gn_args_text(args, "--games", NULL),
                             GN_ON_ANY,
                             gn_args_has(args, "--timeout"),
                             GN_DEFAULT_TIMEOUT_SECONDS,
                             &gn_scripted_games};
    const char *on = gn_args_text(args, "--on", NULL);
    for (size_t i = GN_ON_NATIVE; on && i < GN_ON_COUNT; i++) {
        if (strcmp(on, gn_on_name((GnOn)i)) == 0) options.on = (GnOn)i;
    }
    if (on && options.on == GN_ON_ANY)
        gn_args_refuse(args, "--on takes native, elf, qemu or wasm, not '%s'", on);

    const char *timeout = gn_args_text(args, "--timeout", NULL);
    char *end = NULL;
    if (timeout) options.timeout_seconds = strtod(timeout, &end);
    if (timeout && (end == timeout || *end || !(options.timeout_seconds >= 0)))
        gn_args_refuse(args, "--timeout takes a number of seconds, not '%s'", timeout);
    return options;
}

static GnShard parse_shard(const GnArgs *args, const char *text)
{
    char *slash, *end = NULL;
    int64_t index = strtoll(text, &slash, 10),
            count = *slash == '/' ? strtoll(slash + 1, &end, 10) : 0;
    if (!end || *end || index < 1 || index > count)
        gn_args_refuse(args, "--shard takes I/N, with I from 1 to N, not '%s'", text);
    return (GnShard){(uint64_t)index, (uint64_t)count};
}

size_t gn_job_count(const GnArgs *args)
{
    int64_t cores = gn_clamp64((int64_t)gn_processor_count(), 1, GN_JOB_LIMIT);
    return (size_t)gn_args_number(args, "-j", 1, GN_JOB_LIMIT, cores);
}

GnSuiteOptions gn_suite_options(const GnArgs *args)
{
    GnSuiteOptions options = {.operands = args->operands.items,
                              .operand_count = args->operands.count,
                              .golden = gn_args_text(args, "--golden", NULL),
                              .variant = gn_args_text(args, "--variant", NULL),
                              .out = gn_args_text(args, "--out", GN_DEFAULT_OUT),
                              .job_count = gn_job_count(args),
                              .game = gn_game_options(args),
                              .defaults = gn_tolerance_options(args)};
    const char *shard = gn_args_text(args, "--shard", NULL);
    if (shard) options.shard = parse_shard(args, shard);
    if (options.variant && gn_variant_fault(options.variant))
        gn_args_refuse(args, "%s, unlike '%s'", gn_variant_fault(options.variant), options.variant);
    return options;
}

GnBaselineOptions gn_baseline_options(const GnArgs *args)
{
    GnBaselineOptions options = {
        gn_args_text(args, "--baseline", NULL), gn_args_text(args, "--baseline-rev", NULL),
        gn_args_text(args, "--baseline-build", NULL), gn_args_has(args, "--baseline-auto")};
    if (options.path && options.revision)
        gn_args_refuse(args, "give --baseline or --baseline-rev, not both");
    if (options.is_auto && (options.path || options.revision))
        gn_args_refuse(args, "--baseline-auto finds the baseline by itself; name no other");
    return options;
}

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

static GnAllowance parse_allowances(const GnArgs *args)
{
    GnAllowance all = {0}, one;
    GnError why;
    const char *text, *budget = NULL;
    for (size_t i = 0; (text = gn_args_each(args, "--allow", i)); i++) {
        if (!gn_allowance_parse(text, &one, &why)) gn_args_refuse(args, "--allow: %s", why.message);
        if (!one.edges && budget)
            gn_args_refuse(args, "give --allow %s or --allow %s, not both", budget, text);
        if (!one.edges) budget = text;
        if (gn_allowance_any(one)) all = gn_allowance_overlay(all, one);
    }
    return all;
}

GnTolerance gn_tolerance_options(const GnArgs *args)
{
    GnTolerance tolerance = {.channel = (int32_t)gn_args_number(args, "--tolerance", 0, 255, 0),
                             .allow = parse_allowances(args)};
    for (const char *text; (text = gn_args_each(args, "--ignore", tolerance.ignored_count));) {
        if (tolerance.ignored_count == GN_IGNORED_LIMIT)
            gn_args_refuse(args, "at most %d rectangles can be ignored", GN_IGNORED_LIMIT);
        tolerance.ignored[tolerance.ignored_count++] = parse_rectangle(args, text);
    }
    return tolerance;
}

GnSize gn_args_size(const GnArgs *args, const char *name, GnSize fallback)
{
    const char *text = gn_args_text(args, name, NULL);
    if (!text) return fallback;
    char *end;
    long width = strtol(text, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > GN_SCREEN_SIDE_LIMIT ||
        height > GN_SCREEN_SIDE_LIMIT)
        gn_args_refuse(args, "%s takes a size such as 640x480, at most %d a side, not '%s'", name,
                       GN_SCREEN_SIDE_LIMIT, text);
    return (GnSize){(int32_t)width, (int32_t)height};
}
