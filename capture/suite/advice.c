/* No suggestion is a bare `gnista accept`, which would also take whatever captures are waiting. */
#include "capture/suite/advice.h"

#include <inttypes.h>
#include <string.h>

#include "support/path.h"
#include "support/process.h"

#define TESTS_NAMED 12

static void add_path(const char *path, GnBuffer *out)
{
    gn_buffer_format(out, path[0] == '-' ? " ./" : " ");
    gn_shell_quote(out, path);
}

static void add_option(const char *name, const char *value, GnBuffer *out)
{
    if (!value) return;
    gn_buffer_format(out, " %s ", name);
    gn_shell_quote(out, value);
}

static void add_goldens(const GnSuiteOptions *options, GnBuffer *out)
{
    add_option("--golden", options->golden, out);
    add_option("--variant", options->variant, out);
}

/* The options that decide what a replay gives, and whether that passes. */
static void add_replay(const GnSuiteOptions *options, GnBuffer *out)
{
    const GnTolerance *defaults = &options->defaults;
    gn_game_options_format(&options->game, out);
    if (defaults->channel > 0) gn_buffer_format(out, " --tolerance %d", defaults->channel);
    if (gn_allowance_any(defaults->allow)) gn_allowance_format(defaults->allow, " --allow ", out);
    for (size_t i = 0; i < defaults->ignored_count; i++) {
        GnRect area = defaults->ignored[i];
        gn_buffer_format(out, " --ignore %d,%d,%d,%d", area.x, area.y, area.w, area.h);
    }
}

static void add_operands(const GnSuiteOptions *options, GnBuffer *out)
{
    for (size_t i = 0; i < options->operand_count; i++) add_path(options->operands[i], out);
}

void gn_advise_repeat(const GnSuiteOptions *options, const GnSuiteMember *member, GnBuffer *out)
{
    gn_buffer_format(out, "gnista check");
    char *folder = gn_path_folder(member->golden.usual);
    /* Alone it would have another name: its root is moved to match, which a variant's cannot be. */
    if (member->by_itself || !options->variant)
        add_path(member->path, out);
    else
        add_operands(options, out);
    if (member->by_itself || options->variant)
        add_goldens(options, out);
    else
        add_option("--golden", folder, out);
    add_replay(options, out);
    free(folder);
}

/* A still's name leads to it for sure only in the working folder's own tree. Elsewhere its
 * scenario's path stands for it, which takes the stills that fail. */
static const char *operand_of(const GnAcceptable *test)
{
    bool has_name =
        test->still && test->still[0] != '-' && gn_path_is_inside(GN_SCENARIOS, test->member->path);
    return has_name ? test->still : test->member->path;
}

void gn_advise_accept(const GnSuiteOptions *options, const GnAcceptables *tests, GnBuffer *out)
{
    bool one_by_one = tests->count <= TESTS_NAMED;
    for (size_t i = 0; i < tests->count; i++) one_by_one &= tests->items[i].member->by_itself;
    gn_buffer_format(out, "gnista accept");
    for (size_t i = 0; one_by_one && i < tests->count; i++) {
        const char *operand = operand_of(&tests->items[i]);
        if (i == 0 || operand != operand_of(&tests->items[i - 1])) add_path(operand, out);
    }
    if (!one_by_one) {
        add_operands(options, out);
        if (options->operand_count == 0) add_path(GN_SCENARIOS, out);
        if (options->shard.count)
            gn_buffer_format(out, " --shard %" PRIu64 "/%" PRIu64, options->shard.index,
                             options->shard.count);
    }
    add_goldens(options, out);
    add_replay(options, out);
}

void gn_advise_prune(const GnSuiteOptions *options, GnBuffer *out)
{
    gn_buffer_format(out, "gnista accept --prune-only");
    add_operands(options, out);
    add_goldens(options, out);
}

void gn_advise_accept_capture(const GnSuiteOptions *options, const char *name, GnBuffer *out)
{
    gn_buffer_format(out, "gnista accept");
    add_goldens(options, out);
    add_option("--out", strcmp(options->out, GN_DEFAULT_OUT) ? options->out : NULL, out);
    gn_buffer_format(out, name[0] == '-' ? " -- " : " ");
    gn_shell_quote(out, name);
}
