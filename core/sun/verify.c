/* The verifier checks once what the VM would otherwise check at every step: each register lies in
 * its frame, each jump in its function, each call lands on an entry, and no function runs off its
 * end. Types need no proof, as every instruction is safe on any bits. */
#include "core/crc32.h"
#include "core/sun/bytecode.h"

#define OPERANDS(name, operands) operands,
const char gn_sun_operands[GN_SUN_OP_COUNT][5] = {GN_SUN_OPCODES(OPERANDS)};
#undef OPERANDS

/* The function under inspection. */
typedef struct Frame {
    uint32_t entry, end, slots;
} Frame;

static bool is_version_2(const GnSunModule *module)
{
    return GN_SUN_VERSION >= 2 && module->header->version == 2;
}

/* Whether the operand j leads to an instruction from `first` to before `end`. */
static bool lands_within(uint32_t at, int32_t bytes, uint32_t first, uint32_t end)
{
    int64_t target = (int64_t)at + bytes / GN_SUN_INSTRUCTION_SIZE;
    return bytes % GN_SUN_INSTRUCTION_SIZE == 0 && target >= first && target < end;
}

static bool call_is_sound(const GnSunModule *module, Frame frame, uint32_t at)
{
    const GnSunInstruction *in = &module->code[at];
    if (in->c == 0 || in->c >= module->header->function_count) return false;

    /* With every frame above the top-level variables, the call stack can never grow into them. */
    if (frame.entry == 0 && in->a < module->header->top_slots) return false;
    const GnSunFunctionRecord *callee = &module->functions[in->c];
    return in->b == callee->slots && lands_within(at, in->k, callee->entry, callee->entry + 1);
}

static bool operands_are_sound(const GnSunModule *module, Frame frame, uint32_t at)
{
    const GnSunInstruction *in = &module->code[at];
    uint64_t slots = frame.slots, k = (uint32_t)in->k;
    bool sound = true;
    for (const char *operand = gn_sun_operands[in->op]; sound && *operand; operand++) {
        switch (*operand) {
        case 'a': sound = in->a < slots; break;
        case 'b': sound = in->b < slots; break;
        case 'c': sound = in->c < slots; break;
        case 'e': sound = k < slots; break;
        case 'd': sound = in->k > 0; break;
        case 'g': sound = in->b < module->header->top_slots; break;
        case 'j': sound = lands_within(at, in->k, frame.entry, frame.end); break;
        case 'z': sound = in->a + k <= slots; break;
        case 'T': slots = module->header->top_slots; break;
        case '1':
        case '4':
        case '8': sound = k + (in->c + 1u) * (*operand - '0') <= slots * sizeof(GnSunValue); break;
        case 'f': sound = call_is_sound(module, frame, at); break;
        case 'h':
            sound = in->c < module->header->import_count && in->b <= GN_SUN_MAX_HOST_ARGUMENTS &&
                    (uint32_t)in->a + in->b <= slots;
            break;
        default: break;
        }
    }
    return sound;
}

/* Returns the first unsound instruction, or frame.end. */
static uint32_t find_fault(const GnSunModule *module, Frame frame)
{
    uint32_t op_count = is_version_2(module) ? GN_SUN_OP_COUNT : GN_SUN_OP_COUNT_1;
    for (uint32_t at = frame.entry; at < frame.end; at++) {
        uint16_t op = module->code[at].op;
        bool leaves = op == GN_SUN_OP_JUMP || op == GN_SUN_OP_RETURN || op == GN_SUN_OP_END;
        if (op >= op_count || !operands_are_sound(module, frame, at)) return at;
        if (op == GN_SUN_OP_RETURN && frame.entry == 0) return at;
        if (at + 1 == frame.end && !leaves) return at;
    }
    return frame.end;
}

static bool verify_code(const char *path, const GnSunModule *module, GnError *err)
{
    const GnSunHeader *header = module->header;
    for (uint32_t i = 0; i < header->function_count; i++) {
        Frame frame = {module->functions[i].entry, header->instruction_count,
                       module->functions[i].slots};
        if (i + 1 < header->function_count) frame.end = module->functions[i + 1].entry;
        if (frame.entry >= frame.end || frame.end > header->instruction_count ||
            frame.slots > GN_SUN_MAX_SLOTS)
            return gn_fail(err, "%s: bad bytecode in function %u", path, i);
        uint32_t fault = find_fault(module, frame);
        if (fault < frame.end)
            return gn_fail(err, "%s: bad bytecode at instruction %u", path, fault);
    }
    return true;
}

static bool tables_are_sound(const GnSunModule *module)
{
    const GnSunHeader *header = module->header;
    if (header->instruction_count > GN_SUN_MAX_INSTRUCTIONS || header->function_count == 0 ||
        header->function_count > GN_SUN_MAX_FUNCTIONS ||
        header->import_count > GN_SUN_MAX_FUNCTIONS || header->strings_size == 0 ||
        module->strings[header->strings_size - 1] != '\0')
        return false;
    for (uint32_t i = 0; i < header->public_count; i++) {
        const GnSunPublic *variable = &module->publics[i];
        if (variable->slot >= header->top_slots || variable->type >= GN_SUN_VOID) return false;
    }
    for (uint32_t i = 0; i < header->import_count; i++) {
        if (module->imports[i].type > GN_SUN_VOID) return false;
    }
    const GnSunFunctionRecord *top = module->functions;
    return top->entry == 0 && header->top_slots <= top->slots &&
           header->data_size <= header->top_slots * sizeof(GnSunValue) &&
           header->stack_size >= top->slots * sizeof(GnSunValue) &&
           header->stack_size % sizeof(GnSunValue) == 0;
}

static bool array_is_sound(const GnSunModule *module, const GnSunArray *array)
{
    uint64_t end = (uint64_t)(array->length - 1) * array->stride + array->offset + array->size;
    return array->type < GN_SUN_VOID && array->length - 1 < GN_SUN_MAX_ARRAY_LENGTH &&
           (array->size == 1 || array->size == 4 || array->size == 8) &&
           end <= module->header->top_slots * sizeof(GnSunValue);
}

/* A public function returns to the END that closes the top level. */
static bool entry_is_sound(const GnSunModule *module, const GnSunEntry *entry)
{
    if (entry->function == 0 || entry->function >= module->header->function_count ||
        module->code[module->functions[1].entry - 1].op != GN_SUN_OP_END)
        return false;
    const char *signature = gn_sun_module_string(module, entry->signature);
    uint32_t result = gn_sun_letter_type(signature[0]), count = 0;
    if (result == GN_SUN_STRING || result > GN_SUN_VOID || signature[1] != ':') return false;
    for (; signature[2 + count] != '\0'; count++) {
        if (count == GN_SUN_MAX_HOST_ARGUMENTS ||
            gn_sun_letter_type(signature[2 + count]) >= GN_SUN_STRING)
            return false;
    }
    uint32_t slots = module->functions[entry->function].slots;
    return slots > 0 && count <= slots;
}

static bool exports_are_sound(const GnSunModule *module)
{
    for (uint32_t i = 0; i < module->counts.array_count; i++) {
        if (!array_is_sound(module, &module->arrays[i])) return false;
    }
    for (uint32_t i = 0; i < module->counts.entry_count; i++) {
        if (!entry_is_sound(module, &module->entries[i])) return false;
    }
    return true;
}

/* The next section, or the file's start once the sections have outgrown it. */
static const void *take(GnBytes file, uint64_t *used, uint32_t count, size_t size)
{
    uint64_t start = *used;
    *used += (uint64_t)count * size;
    return file.data + (*used <= file.size ? start : 0);
}

uint32_t gn_sun_checksum(GnBytes file)
{
    size_t start = offsetof(GnSunHeader, path);
    return gn_crc32(0, file.data + start, file.size - start);
}

bool gn_sun_verify(const char *path, GnBytes file, GnSunModule *module, GnError *err)
{
    const GnSunHeader *header = (const GnSunHeader *)file.data;
    if (file.size < sizeof *header || header->magic != GN_SUN_MAGIC)
        return gn_fail(err, "%s: not Sun bytecode", path);
    if (header->version < 1 || header->version > GN_SUN_VERSION) {
        return gn_fail(err, "%s: bytecode version %u, but this build runs up to version %d", path,
                       header->version, GN_SUN_VERSION);
    }

    uint64_t used = sizeof *header;
    *module = (GnSunModule){.header = header};
    if (is_version_2(module))
        module->counts = *(const GnSunCounts *)take(file, &used, 1, sizeof(GnSunCounts));
    module->code = take(file, &used, header->instruction_count, sizeof(GnSunInstruction));
    module->lines = take(file, &used, header->instruction_count, sizeof(uint32_t));
    module->functions = take(file, &used, header->function_count, sizeof(GnSunFunctionRecord));
    module->imports = take(file, &used, header->import_count, sizeof(GnSunImport));
    module->publics = take(file, &used, header->public_count, sizeof(GnSunPublic));
    module->files = take(file, &used, module->counts.file_count, sizeof(uint32_t));
    module->arrays = take(file, &used, module->counts.array_count, sizeof(GnSunArray));
    module->entries = take(file, &used, module->counts.entry_count, sizeof(GnSunEntry));
    module->data = take(file, &used, header->data_size, 1);
    module->strings = take(file, &used, header->strings_size, 1);
    if (used != file.size || header->checksum != gn_sun_checksum(file))
        return gn_fail(err, "%s: the bytecode is damaged or cut short", path);
    if (!tables_are_sound(module)) return gn_fail(err, "%s: bad bytecode in its tables", path);
    if (!verify_code(path, module, err)) return false;
    return !is_version_2(module) || exports_are_sound(module) ||
           gn_fail(err, "%s: bad bytecode in its tables", path);
}
