/* gnista sun: compiles a script, and runs, saves or lists it. */

#include "capture/golden/ownership.h"
#include "core/sun/bytecode.h"
#include "gnista/sun/compile.h"
#include "gnista/sun/vm.h"
#include "support/file.h"
#include "tools/cli/command.h"
#include "tools/sun/disassemble.h"

#define DEFAULT_BLOCK_SIZE (64 * 1024)
#define MAX_FILE_SIZE ((size_t)32 << 20)

static GnSunValue print_line(GnSunCall *call)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    if (puts(gn_sun_text(call, 0, room)) == EOF)
        return gn_sun_raise(call, "cannot write the output");
    return 0;
}

static const GnSunBinding bindings[] = {GN_SUN_PRINTING(print_line)};
static const GnSunHost host = {.bindings = bindings, .binding_count = GN_COUNT(bindings)};

static GnStatus execute(const GnArgs *args, const char *path, GnBytes bytecode)
{
    size_t size =
        (size_t)gn_args_number(args, "--memory", 1, GN_SUN_MAX_BLOCK_SIZE, DEFAULT_BLOCK_SIZE);
    uint64_t limit = (uint64_t)gn_args_number(args, "--limit", 1, INT64_MAX, GN_SUN_NO_LIMIT);
    uint8_t memory[sizeof(GnSunModule) + GN_SUN_MAX_FUNCTIONS * sizeof(GnSunLink) +
                   2 * GN_ARENA_ALIGNMENT];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnError err;
    const GnSunModule *module =
        gn_sun_load(&arena, path, bytecode, gn_sun_host_lookup, &host, &err);
    if (!module) return gn_complain(&err);

    void *block = gn_heap_alloc(1, size);
    GnSunInstance *instance = gn_sun_start(module, block, size, NULL, &err);
    GnSunState state = instance ? GN_SUN_SLEEPING : GN_SUN_FAILED;
    while (state == GN_SUN_SLEEPING) state = gn_sun_resume(instance, limit, &err);
    free(block);
    if (state == GN_SUN_ENDED) return GN_STATUS_OK;
    fflush(stdout);
    fprintf(stderr, "%s%s\n", err.message, instance ? "" : "; --memory gives it more");
    return GN_STATUS_CRASHED;
}

static GnStatus use(const GnArgs *args, const char *path, GnBytes bytecode)
{
    const char *out = gn_args_text(args, "--out", NULL);
    bool list = gn_args_has(args, "--disassemble");
    if (!out && !list) return execute(args, path, bytecode);

    GnError err;
    GnBuffer listing = {0};
    bool done = gn_sun_disassemble(path, bytecode, &listing, &err) &&
                (!out || (gn_output_allowed(out, &err) && gn_file_save(out, bytecode, &err)));
    if (done && list) fputs(gn_buffer_text(&listing), stdout);
    gn_buffer_free(&listing);
    return done ? GN_STATUS_OK : gn_complain(&err);
}

/* Prints the warnings, and returns whether the script may be used. */
static bool passes_warnings(const GnArgs *args, const GnSunProgram *program)
{
    for (size_t i = 0; i < program->warnings.count; i++) {
        GnSunWarning warning = program->warnings.items[i];
        fprintf(stderr, "warning: %s:%d:%d: %s\n", warning.file, warning.line, warning.column,
                warning.text);
    }
    return program->warnings.count == 0 || !gn_args_has(args, "--strict");
}

static GnStatus use_program(const GnArgs *args, const char *path, const GnSunProgram *program)
{
    if (passes_warnings(args, program)) return use(args, path, gn_buffer_bytes(&program->bytecode));
    fprintf(stderr, "%s: --strict allows no warning\n", path);
    return GN_STATUS_BAD_INPUT;
}

static GnStatus run(const GnArgs *args)
{
    const char *path = args->operands.items[0];
    GnBuffer file = {0};
    GnError err;
    if (!gn_file_read(path, MAX_FILE_SIZE, &file, &err)) return gn_complain(&err);

    GnSunProgram program = {0};
    GnStatus status = GN_STATUS_BAD_INPUT;
    if (file.size >= sizeof(uint32_t) && gn_load32(file.data) == GN_SUN_MAGIC)
        status = use(args, path, gn_buffer_bytes(&file));
    else if (gn_sun_compile(path, gn_buffer_bytes(&file), &host, &program))
        status = use_program(args, path, &program);
    else
        fputs(gn_buffer_text(&program.errors), stderr);
    gn_sun_program_free(&program);
    gn_buffer_free(&file);
    return status;
}

static const GnOption options[] = {
    {"-o, --out", "FILE", "write the bytecode instead of running it"},
    {"-d, --disassemble", NULL, "list the bytecode instead of running it"},
    {"--memory", "BYTES", "the size of the script's instance (65536)"},
    {"--limit", "N", "fail after N instructions without a sleep (no limit)"},
    {"--strict", NULL, "fail if there is a warning"},
    {0},
};

const GnCommand gn_command_sun = {
    .name = "sun",
    .operands = "FILE.sun",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "compile and run a Sun script, with no window",
    .details = "The script is resumed after each sleep until it ends. FILE may also be bytecode.\n"
               "The status is 2 after a compile error and 3 after a run-time error.",
    .options = options,
    .example = "gnista sun hello.sun\ngnista sun hello.sun -o hello.sunb",
    .run = run,
};
