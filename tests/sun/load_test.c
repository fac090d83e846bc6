/* The loader: what it refuses, how it links, and that old files still run. */
#include "core/crc32.h"
#include "core/sun/bytecode.h"
#include "support/file.h"
#include "tests/support/sun.h"
#include "tests/support/test.h"

/* The top level has 3 slots of variables in a frame of 4; f has a frame of 5. */
static const char sample[] =
    "public int top; int items[4];"
    "int f(int n) { int own[4]; own[n] = top; items[n] = n / 2;"
    "               if (n < top) n = own[0] + n; float x = n; return x * x + x; }"
    "log(f(1));";

/* A copy of the sample's bytecode, whose records can be changed through `module`. */
typedef struct Specimen {
    SunRun *run;
    GnSunModule module;
} Specimen;

static Specimen specimen(void)
{
    Specimen s = {.run = sun_start(sample)};
    assert_true(gn_sun_verify("", gn_buffer_bytes(&s.run->program.bytecode), &s.module, NULL));
    assert_int_equal(s.module.header->top_slots, 3);
    assert_int_equal(s.module.functions[0].slots, 4);
    assert_int_equal(s.module.functions[1].slots, 5);
    return s;
}

static GnSunInstruction *first(Specimen s, GnSunOp op)
{
    const GnSunInstruction *in = s.module.code;
    while (in->op != op) in++;
    return (GnSunInstruction *)in;
}

/* Loads the changed file with a mended checksum. NULL expects success. */
static void expect(Specimen s, const char *complaint)
{
    GnBytes file = gn_buffer_bytes(&s.run->program.bytecode);
    ((GnSunHeader *)s.module.header)->checksum = gn_sun_checksum(file);
    assert_int_equal(sun_load(s.run, file), !complaint);
    if (complaint) assert_contains(s.run->err.message, complaint);
    sun_close(s.run);
}

/* A field may be `good`, but not `bad`. */
#define EDGE(field, good, bad, complaint) \
    do {                                  \
        Specimen s = specimen();          \
        (field) = (good);                 \
        expect(s, NULL);                  \
        s = specimen();                   \
        (field) = (bad);                  \
        expect(s, complaint);             \
    } while (0)
#define CODE_EDGE(op, field, good, bad) \
    EDGE(first(s, GN_SUN_OP_##op)->field, good, bad, "bad bytecode at instruction")
#define STEP GN_SUN_INSTRUCTION_SIZE
#define HEADER ((GnSunHeader *)s.module.header)

TEST(registers_stay_in_their_frame)
{
    CODE_EDGE(ADD, a, 4, 5);
    CODE_EDGE(ADD, b, 4, 5);
    CODE_EDGE(ADD, c, 4, 5);
    CODE_EDGE(FMUL_ADD, k, 4, 5);
    CODE_EDGE(FMUL_ADD, k, 0, -1);
    CODE_EDGE(SET, a, 3, 4);
    CODE_EDGE(GET_TOP, b, 2, 3);
    CODE_EDGE(CLEAR, k, 4, 5);
    CODE_EDGE(CLEAR, k, 0, -1);
}

TEST(arrays_stay_in_their_frame)
{
    CODE_EDGE(STORE4, c, 7, 8);
    CODE_EDGE(STORE4, k, 24, 25);
    CODE_EDGE(STORE4, k, 0, -4);
    CODE_EDGE(STORE4_TOP, c, 3, 4);
    CODE_EDGE(STORE4_TOP, op, GN_SUN_OP_STORE1_TOP, GN_SUN_OP_STORE8_TOP);
}

TEST(a_constant_item_stays_in_its_array)
{
    Specimen s = {.run = sun_start("int a[2]; a[1] = -1;")};
    assert_true(gn_sun_verify("", gn_buffer_bytes(&s.run->program.bytecode), &s.module, NULL));
    first(s, GN_SUN_OP_FILL4_TOP)->c = 2;
    expect(s, "bad bytecode at instruction 1");
}

TEST(a_constant_divisor_cannot_trap)
{
    CODE_EDGE(DIV_K, k, 1, 0);
    CODE_EDGE(DIV_K, k, INT32_MAX, -1);
}

TEST(control_stays_in_its_function)
{
    CODE_EDGE(IF_GE, k, 7 * STEP, 8 * STEP);
    CODE_EDGE(IF_GE, k, -6 * STEP, -7 * STEP);
    CODE_EDGE(IF_GE, k, STEP, STEP + 4);
    CODE_EDGE(RETURN, op, GN_SUN_OP_END, GN_SUN_OP_SLEEP);
    CODE_EDGE(END, op, GN_SUN_OP_END, GN_SUN_OP_RETURN);
    CODE_EDGE(ADD, op, GN_SUN_OP_END, GN_SUN_OP_COUNT);
}

TEST(calls_match_their_function)
{
    CODE_EDGE(CALL, a, 3, 2);
    CODE_EDGE(CALL, b, 5, 4);
    CODE_EDGE(CALL, c, 1, 2);
    CODE_EDGE(CALL, k, 3 * STEP, 4 * STEP);
    CODE_EDGE(HOST, b, 1, 2);
    CODE_EDGE(HOST, c, 0, 1);

    Specimen s = specimen();
    *first(s, GN_SUN_OP_CALL) = (GnSunInstruction){GN_SUN_OP_CALL, 3, 4, 0, -STEP};
    expect(s, "bad bytecode at instruction 1");
}

TEST(tables_are_checked)
{
    EDGE(HEADER->version, 1, 3, "version 3, but this build runs up to version 2");
    EDGE(HEADER->magic, GN_SUN_MAGIC, 0, "script.sunb: not Sun bytecode");
    EDGE(HEADER->stack_size, 32, 24, "tables");
    EDGE(HEADER->top_slots, 3, 5, "tables");
    EDGE(HEADER->instruction_count, HEADER->instruction_count, 1u << 28, "damaged");
    EDGE(((GnSunPublic *)s.module.publics)->slot, 2, 3, "tables");
    EDGE(((GnSunPublic *)s.module.publics)->type, GN_SUN_STRING, GN_SUN_VOID, "tables");
    EDGE(((GnSunImport *)s.module.imports)->type, GN_SUN_VOID, GN_SUN_VOID + 1, "tables");
    EDGE(((GnSunFunctionRecord *)s.module.functions)[1].entry, 4, 99, "function 0");
    EDGE(((char *)s.module.strings)[HEADER->strings_size - 1], '\0', 'x', "tables");
}

TEST(initial_values_stay_in_the_top_level)
{
    Specimen s = {.run = sun_start("int a = 1, b = 1;")};
    assert_true(gn_sun_verify("", gn_buffer_bytes(&s.run->program.bytecode), &s.module, NULL));
    HEADER->top_slots = 1;
    expect(s, "tables");
}

TEST(a_host_call_has_at_most_16_arguments)
{
    Specimen s = {.run = sun_start("log(1); { float room[20]; }")};
    assert_true(gn_sun_verify("", gn_buffer_bytes(&s.run->program.bytecode), &s.module, NULL));
    first(s, GN_SUN_OP_HOST)->b = GN_SUN_MAX_HOST_ARGUMENTS + 1;
    expect(s, "bad bytecode at instruction 1");
}

TEST(a_stack_that_is_understated_by_one_slot_overflows)
{
    Specimen s = specimen();
    HEADER->stack_size -= (uint32_t)sizeof(GnSunValue);
    SunRun *run = s.run;
    run->instance =
        gn_sun_start(run->module, run->block, gn_sun_block_size(run->module), run, NULL);
    assert_int_equal(sun_finish(run), GN_SUN_FAILED);
    assert_contains(run->err.message, "stack overflow");
    sun_close(run);
}

TEST(a_string_value_past_the_last_string_is_empty)
{
    SunRun *run = sun_start(sample);
    GnBuffer *file = &run->program.bytecode;
    gn_buffer_add(file, "x", 1);
    assert_true(sun_load(run, (GnBytes){(uint8_t *)file->data, file->size - 1}));
    assert_string_equal(gn_sun_module_string(run->module, run->module->header->strings_size), "");
    assert_string_equal(gn_sun_module_string(run->module, -1), "");
    sun_close(run);
}

TEST(any_damage_is_noticed)
{
    SunRun *run = sun_start(sample);
    GnBuffer *file = &run->program.bytecode;
    for (size_t at = 0; at < file->size; at++) {
        file->data[at] ^= 0x10;
        assert_false(sun_load(run, gn_buffer_bytes(file)));
        file->data[at] ^= 0x10;
        assert_false(sun_load(run, (GnBytes){(uint8_t *)file->data, at}));
    }
    sun_close(run);
}

typedef struct Lookups {
    GnSunBinding binding;
    int32_t *count;
} Lookups;

static const GnSunBinding *look_up(const void *context, uint32_t key)
{
    const Lookups *lookups = context;
    ++*lookups->count;
    return key == gn_name_key(lookups->binding.name) ? &lookups->binding : NULL;
}

/* The loader's complaint about a host whose one function is this, or "". */
static const char *link_with(const char *name, const char *signature, size_t memory)
{
    static GnError err;
    err.message[0] = '\0';
    SunRun *run = sun_start("print(\"a\", 1, 2); print(1.5, 1, 2, 3);");
    GnArena arena = gn_arena_over(run->block, memory);
    int32_t count = 0;
    Lookups lookups = {{name, signature, NULL}, &count};
    bool loaded =
        gn_sun_load(&arena, "a", gn_buffer_bytes(&run->program.bytecode), look_up, &lookups, &err);
    assert_int_equal(arena.used > 0, loaded);
    assert_int_equal(count, memory > 0);
    sun_close(run);
    return err.message;
}

TEST(each_import_is_looked_up_once_and_its_calls_must_fit)
{
    static const char *const misfits[] = {"v:aii", "v:aiii", "v:sii|i", "v:aii|f", "i:aii|i", "v:"};
    assert_string_equal(link_with("print", "v:aii|i", 999), "");
    assert_string_equal(link_with("print", "v:|aaaab", 999), "");
    for (size_t i = 0; i < GN_COUNT(misfits); i++)
        assert_contains(link_with("print", misfits[i], 999), "'print' has another signature");
    assert_string_equal(link_with("draw", "v:", 999), "a: calls 'print', which this host lacks");
    assert_string_equal(link_with("print", "v:aii|i", 0), "a: no memory is left for the script");
}

TEST(the_frozen_sample_runs_at_any_alignment_and_has_every_instruction)
{
    GnBuffer file = {0}, expected = {0}, shifted = {0};
    assert_true(gn_file_read("tests/compat/sun/tour.v1.sunb", SIZE_MAX, &file, NULL));
    assert_true(gn_file_read("tests/compat/sun/tour.txt", SIZE_MAX, &expected, NULL));
    gn_buffer_add(&shifted, "", 1);
    gn_buffer_add(&shifted, file.data, file.size);
    SunRun *run = sun_start("");
    assert_true(sun_load(run, (GnBytes){(uint8_t *)shifted.data + 1, file.size}));
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_string_equal(run->output.data, expected.data);

    bool used[GN_SUN_OP_COUNT] = {0};
    for (uint32_t i = 0; i < run->module->header->instruction_count; i++)
        used[run->module->code[i].op] = true;
    for (int32_t op = 0; op < GN_SUN_OP_COUNT_1; op++) {
        if (!used[op]) fail_msg("instruction %d is missing", op);
    }
    sun_close(run);
    gn_buffer_free(&file);
    gn_buffer_free(&expected);
    gn_buffer_free(&shifted);
}
