/* The host's functions write to the run's output, so that a test can compare one transcript. */
#include "tests/support/sun.h"

#include <inttypes.h>

#include "core/crc32.h"
#include "support/heap.h"
#include "tests/support/test.h"

static GnBuffer *output_of(const GnSunCall *call)
{
    return &((SunRun *)call->user)->output;
}

static GnSunValue print_line(GnSunCall *call)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    gn_buffer_format(output_of(call), "%s\n", gn_sun_text(call, 0, room));
    return 0;
}

static GnSunValue print_at(GnSunCall *call)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    gn_buffer_format(output_of(call), "%s at %d,%d in %d\n", gn_sun_text(call, 0, room),
                     gn_sun_int(call, 1), gn_sun_int(call, 2), gn_sun_int_or(call, 3, 7));
    return 0;
}

static GnSunValue bits(GnSunCall *call)
{
    gn_buffer_format(output_of(call), "%c%" PRIx64 "\n", "ifbs"[gn_sun_type(call, 0)],
                     call -> arguments[0]);
    return 0;
}

static GnSunValue btn(GnSunCall *call)
{
    return gn_sun_key(call, 0) == gn_name_key("left") || gn_sun_key(call, 0) == gn_name_key("up");
}

static GnSunValue half(GnSunCall *call)
{
    return gn_sun_float_or(call, 0, GN_FIXED_ONE) / 2;
}

/* With no sign extended, as a host that returns a key would leave it. */
static GnSunValue same(GnSunCall *call)
{
    return gn_sun_key(call, 0);
}

static GnSunValue raise_error(GnSunCall *call)
{
    return gn_sun_raise(call, "raised: %s", gn_sun_string(call, 0));
}

static GnSunValue where(GnSunCall *call)
{
    gn_buffer_format(output_of(call), "%s:%d\n", gn_sun_call_file(call), gn_sun_call_line(call));
    return 0;
}

static GnSunValue frame(GnSunCall *call)
{
    return ((SunRun *)call->user)->frame;
}

static GnSunValue quit(GnSunCall *call)
{
    gn_sun_stop(call->instance);
    return 0;
}

static const GnSunBinding bindings[] = {
    GN_SUN_PRINTING(print_line), {"print", "v:aii|i", print_at}, {"bits", "v:a", bits},
    {"btn", "b:i", btn},         {"half", "f:|f", half},         {"same", "i:i", same},
    {"truth", "b:i", same},      {"raise", "v:s", raise_error},  {"where", "v:", where},
    {"frame", "i:", frame},      {"quit", "v:", quit},
};
static const GnSunConstant constants[] = {
    {"WIDTH", GN_SUN_INT, 128},
    {"GRAVITY", GN_SUN_FLOAT, 19 * GN_FIXED_ONE / 2},
    {"DEBUG", GN_SUN_BOOL, true},
};
const GnSunHost sun_host = {bindings, GN_COUNT(bindings), constants, GN_COUNT(constants)};

bool sun_load(SunRun *run, GnBytes bytecode)
{
    GnArena arena = gn_arena_over(run->arena, sizeof run->arena);
    run->module =
        gn_sun_load(&arena, "script.sunb", bytecode, gn_sun_host_lookup, &sun_host, &run->err);
    if (!run->module) return false;
    run->instance = gn_sun_start(run->module, run->block, sizeof run->block, run, &run->err);
    return true;
}

SunRun *sun_open(const char *source)
{
    SunRun *run = gn_heap_alloc(1, sizeof *run);
    GnBytes text = {(const uint8_t *)source, strlen(source)};
    if (gn_sun_compile(SUN_PATH, text, &sun_host, &run->program) &&
        !sun_load(run, gn_buffer_bytes(&run->program.bytecode)))
        fail_msg("%s", run->err.message);
    return run;
}

SunRun *sun_start(const char *source)
{
    SunRun *run = sun_open(source);
    assert_string_equal(gn_buffer_text(&run->program.errors), "");
    assert_string_equal(run->err.message, "");
    return run;
}

GnSunState sun_finish(SunRun *run)
{
    GnSunState state;
    while ((state = gn_sun_resume(run->instance, SUN_LIMIT, &run->err)) == GN_SUN_SLEEPING)
        run->frame++;
    return state;
}

void sun_close(SunRun *run)
{
    gn_sun_program_free(&run->program);
    gn_buffer_free(&run->output);
    free(run);
}
