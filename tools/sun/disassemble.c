/* The listing is driven by the same table of operands as the verifier. */
#include "tools/sun/disassemble.h"

#include <inttypes.h>

#include "core/sun/bytecode.h"

/* Of any one text. */
#define SHOWN_BYTES 200

#define NAME(name, operands) #name,
static const char *const op_names[] = {GN_SUN_OPCODES(NAME)};
#undef NAME

static const char *const type_names[] = {"int", "float", "bool", "string", "void"};

/* Text from the file, with anything that could steer a terminal escaped. */
static void add_text(GnBuffer *out, const GnSunModule *module, uint32_t string)
{
    const char *at = gn_sun_module_string(module, string);
    for (size_t length = 0; *at; at++, length++) {
        if (length >= SHOWN_BYTES && ((*at & 0xC0) != 0x80 || length > SHOWN_BYTES + 3)) {
            gn_buffer_format(out, "...");
            break;
        }
        if ((uint8_t)*at < ' ' || *at == 0x7F)
            gn_buffer_format(out, "\\x%02x", *at);
        else
            gn_buffer_format(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
}

/* Registers have no types, so a constant too wide for an int is taken for a float. */
static void add_number(GnBuffer *out, int64_t value, bool real)
{
    char text[GN_FIXED_TEXT_CAPACITY];
    gn_fixed_format(value, text);
    if (real || value != (int32_t)value)
        gn_buffer_format(out, " %sf", text);
    else
        gn_buffer_format(out, " %" PRId64, value);
}

static void add_operand(GnBuffer *out, const GnSunModule *module, uint32_t at, char operand)
{
    const GnSunInstruction *in = &module->code[at];
    switch (operand) {
    case 'a': gn_buffer_format(out, " r%d", in->a); break;
    case 'b': gn_buffer_format(out, " r%d", in->b); break;
    case 'c': gn_buffer_format(out, " r%d", in->c); break;
    case 'e': gn_buffer_format(out, " r%d", in->k); break;
    case 'g': gn_buffer_format(out, " top%d", in->b); break;
    case 'j': gn_buffer_format(out, " -> %u", at + in->k / GN_SUN_INSTRUCTION_SIZE); break;
    case 'n': add_number(out, gn_sun_operand_n(in), true); break;
    case 's': add_number(out, (int16_t)in->a, false); break;
    case 'i': add_number(out, gn_sun_operand_i(in), false); break;
    case 'x': add_number(out, gn_sun_operand_x(in), true); break;
    case 'w': add_number(out, gn_sun_operand_w(in), false); break;
    case 't': gn_buffer_format(out, " #%d", in->c); break;
    case 'T': break;
    case '1':
    case '4':
    case '8': gn_buffer_format(out, " (%d items at byte %d)", in->c + 1, in->k); break;
    case 'f':
    case 'h':
        gn_buffer_format(out, " ");
        add_text(out, module,
                 operand == 'f' ? module->functions[in->c].name : module->imports[in->c].name);
        if (operand == 'h') gn_buffer_format(out, "/%d", in->b);
        break;
    default: gn_buffer_format(out, " %d", in->k);
    }
}

static void add_function(GnBuffer *out, const GnSunModule *module, uint32_t number)
{
    const GnSunFunctionRecord *function = &module->functions[number];
    bool last = number + 1 == module->header->function_count;
    uint32_t end = last ? module->header->instruction_count : function[1].entry;
    gn_buffer_format(out, "\n%s", number == 0 ? "top level" : "function ");
    add_text(out, module, function->name);
    gn_buffer_format(out, ", frame of %u\n", function->slots);
    for (uint32_t at = function->entry; at < end; at++) {
        const GnSunInstruction *in = &module->code[at];
        const char *operands = gn_sun_operands[in->op];
        gn_buffer_format(out, "%6u  line %-5d %-*s", at, gn_sun_line_of(module, in),
                         *operands ? 10 : 0, op_names[in->op]);
        for (; *operands; operands++) add_operand(out, module, at, *operands);
        gn_buffer_format(out, "\n");
    }
}

static void add_exports(GnBuffer *out, const GnSunModule *module)
{
    for (uint32_t i = 0; i < module->counts.array_count; i++) {
        const GnSunArray *array = &module->arrays[i];
        gn_buffer_format(out, "public %s ", type_names[array->type]);
        add_text(out, module, array->name);
        gn_buffer_format(out, "[%u] is at byte %u, every %u\n", array->length, array->offset,
                         array->stride);
    }
    for (uint32_t i = 0; i < module->counts.entry_count; i++) {
        gn_buffer_format(out, "public function ");
        add_text(out, module, module->entries[i].name);
        gn_buffer_format(out, " is %s\n",
                         gn_sun_module_string(module, module->entries[i].signature));
    }
}

bool gn_sun_disassemble(const char *path, GnBytes bytecode, GnBuffer *out, GnError *err)
{
    GnSunModule module;
    if (!gn_sun_verify(path, bytecode, &module, err)) return false;
    const GnSunHeader *header = module.header;
    add_text(out, &module, header->path);
    gn_buffer_format(out, ": bytecode version %u; an instance needs %zu bytes%s\n", header->version,
                     gn_sun_block_size(&module), header->recurses ? ", and more to recurse" : "");
    for (uint32_t i = 0; i < header->public_count; i++) {
        gn_buffer_format(out, "public %s ", type_names[module.publics[i].type]);
        add_text(out, &module, module.publics[i].name);
        gn_buffer_format(out, " is top%u\n", module.publics[i].slot);
    }
    add_exports(out, &module);
    for (uint32_t at = 1; at < header->strings_size; at++) {
        if (module.strings[at - 1] != '\0') continue;
        gn_buffer_format(out, "string %u \"", at);
        add_text(out, &module, at);
        gn_buffer_format(out, "\"\n");
    }
    for (uint32_t i = 0; i < header->function_count; i++) add_function(out, &module, i);
    return true;
}
