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

void gn_sun_assemble(Compiler *c)
{
    aim_calls(c);
    while (c->data.size > 0 && c->data.data[c->data.size - 1] == 0)
        gn_buffer_truncate(&c->data, c->data.size - 1);
    uint32_t path = gn_sun_string_of(c, gn_sun_name(c, c->path));
    GnSunHeader header = {
        .magic = GN_SUN_MAGIC,
        .version = GN_SUN_VERSION,
        .path = path,
        .top_slots = c->top_slots,
        .instruction_count = (uint32_t)c->code.count,
        .function_count = (uint32_t)c->functions.count,
        .import_count = (uint32_t)c->imports.count,
        .public_count = (uint32_t)c->publics.count,
        .data_size = (uint32_t)c->data.size,
        .strings_size = (uint32_t)c->strings.size,
    };
    uint32_t stack_size = measure(c, 0, gn_sun_own(c, c->functions.count * sizeof(Need)), &header);
    header.stack_size = stack_size;

    GnBuffer *out = &c->program->bytecode;
    gn_buffer_add(out, &header, sizeof header);
    gn_buffer_add(out, c->code.items, c->code.count * sizeof *c->code.items);
    gn_buffer_add(out, c->lines.items, c->lines.count * sizeof *c->lines.items);
    gn_buffer_add(out, c->functions.items, c->functions.count * sizeof *c->functions.items);
    gn_buffer_add(out, c->imports.items, c->imports.count * sizeof *c->imports.items);
    gn_buffer_add(out, c->publics.items, c->publics.count * sizeof *c->publics.items);
    gn_buffer_add(out, c->data.data, c->data.size);
    gn_buffer_add(out, c->strings.data, c->strings.size);
    gn_store32(out->data + offsetof(GnSunHeader, checksum), gn_sun_checksum(gn_buffer_bytes(out)));
}
