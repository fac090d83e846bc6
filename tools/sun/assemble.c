/* The last pass aims the calls, measures the stack that they need, and writes the file. */
#include "tools/sun/compiler_internal.h"

typedef struct Need {
    enum { UNSEEN, OPEN, MEASURED } state;
    uint32_t size;
} Need;

/* The bytes of both stacks that a function and its deepest chain of calls take. */
static uint32_t measure(const Compiler *c, uint32_t number, Need *needs, GnSunHeader *header)
{
    Need *need = &needs[number];
    if (need->state == OPEN) header->recurses = true;
    if (need->state != UNSEEN) return need->size;

    const GnSunFunctionRecord *function = &c->functions.items[number];
    size_t end = number + 1 < c->functions.count ? function[1].entry : c->code.count;
    uint32_t size = function->slots * (uint32_t)sizeof(GnSunValue);
    *need = (Need){OPEN, size};
    for (size_t at = function->entry; at < end; at++) {
        const GnSunInstruction *call = &c->code.items[at];
        if (call->op != GN_SUN_OP_CALL) continue;
        uint32_t through = call->a * (uint32_t)sizeof(GnSunValue) + GN_SUN_CALL_SIZE +
                           measure(c, call->c, needs, header);
        if (through > size) size = through;
    }
    *need = (Need){MEASURED, size};
    return size;
}

static void aim_calls(Compiler *c)
{
    for (size_t at = 0; at < c->code.count; at++) {
        GnSunInstruction *call = &c->code.items[at];
        if (call->op != GN_SUN_OP_CALL) continue;
        const GnSunFunctionRecord *callee = &c->functions.items[call->c];
        call->b = (uint16_t)callee->slots;
        call->k = ((int32_t)callee->entry - (int32_t)at) * GN_SUN_INSTRUCTION_SIZE;
    }
}

/* A public function may be called when the script is at its deepest. */
static uint32_t measure_all(Compiler *c, GnSunHeader *header)
{
    Need *needs = gn_sun_own(c, c->functions.count * sizeof(Need));
    int64_t own = measure(c, 0, needs, header), called = 0;
    for (size_t i = 0; i < c->entries.count; i++) {
        int64_t size = GN_SUN_CALL_SIZE + measure(c, c->entries.items[i].function, needs, header);
        if (size > called) called = size;
    }
    return (uint32_t)gn_clamp64(own + called, 0, UINT32_MAX - 7);
}

static bool fits_version_1(const Compiler *c)
{
    for (size_t at = 0; at < c->code.count; at++) {
        if (c->code.items[at].op >= GN_SUN_OP_COUNT_1) return false;
    }
    return c->sources.count == 1 && c->arrays.count == 0 && c->entries.count == 0;
}

#define ADD_LIST(out, list) gn_buffer_add(out, (list).items, (list).count * sizeof *(list).items)

void gn_sun_assemble(Compiler *c)
{
    aim_calls(c);
    while (c->data.size > 0 && c->data.data[c->data.size - 1] == 0)
        gn_buffer_truncate(&c->data, c->data.size - 1);
    uint32_t *paths = gn_sun_own(c, c->sources.count * sizeof *paths);
    for (size_t i = 0; i < c->sources.count; i++)
        paths[i] = gn_sun_string_of(c, gn_sun_name(c, c->sources.items[i].path));
    GnSunHeader header = {
        .magic = GN_SUN_MAGIC,
        .version = fits_version_1(c) ? 1 : 2,
        .path = paths[0],
        .top_slots = c->top_slots,
        .instruction_count = (uint32_t)c->code.count,
        .function_count = (uint32_t)c->functions.count,
        .import_count = (uint32_t)c->imports.count,
        .public_count = (uint32_t)c->publics.count,
        .data_size = (uint32_t)c->data.size,
        .strings_size = (uint32_t)c->strings.size,
    };
    uint32_t stack_size = measure_all(c, &header);
    header.stack_size = stack_size;
    GnSunCounts counts = {(uint32_t)c->sources.count - 1, (uint32_t)c->arrays.count,
                          (uint32_t)c->entries.count};

    GnBuffer *out = &c->program->bytecode;
    gn_buffer_add(out, &header, sizeof header);
    if (header.version >= 2) gn_buffer_add(out, &counts, sizeof counts);
    ADD_LIST(out, c->code);
    ADD_LIST(out, c->lines);
    ADD_LIST(out, c->functions);
    ADD_LIST(out, c->imports);
    ADD_LIST(out, c->publics);
    gn_buffer_add(out, paths + 1, counts.file_count * sizeof *paths);
    ADD_LIST(out, c->arrays);
    ADD_LIST(out, c->entries);
    gn_buffer_add(out, c->data.data, c->data.size);
    gn_buffer_add(out, c->strings.data, c->strings.size);
    gn_store32(out->data + offsetof(GnSunHeader, checksum), gn_sun_checksum(gn_buffer_bytes(out)));
}
