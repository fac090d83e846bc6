/* Loading verifies a file and links it: each import is looked up once, and each call to it is held
 * against the signature that the host has today. */
#include "gnista/sun/module.h"

#include "core/crc32.h"
#include "core/sun/bytecode.h"

static bool call_fits(const GnSunInstruction *call, const GnSunLink *link)
{
    const char *letter = link->signature + 2;
    bool optional = false;
    for (uint32_t i = 0;; i++, letter++) {
        if (*letter == '|') optional = true, letter++;
        if (i == call->b) break;
        if (*letter != 'a' && *letter != gn_sun_type_letter(gn_sun_argument_type(call, i)))
            return false;
    }
    return (optional || *letter == '\0') && link->signature[0] == gn_sun_type_letter(link->type);
}

static bool link_imports(const char *path, GnSunModule *module, GnSunLookup lookup,
                         const void *context, GnError *err)
{
    for (uint32_t i = 0; i < module->header->import_count; i++) {
        const GnSunImport *import = &module->imports[i];
        const GnSunBinding *binding = lookup(context, import->key);
        if (!binding) {
            return gn_fail(err, "%s: calls '%s', which this host lacks", path,
                           gn_sun_module_string(module, import->name));
        }
        module->links[i] = (GnSunLink){binding->function, binding->signature, import->type};
    }
    for (uint32_t i = 0; i < module->header->instruction_count; i++) {
        const GnSunInstruction *call = &module->code[i];
        if (call->op != GN_SUN_OP_HOST || call_fits(call, &module->links[call->c])) continue;
        return gn_fail(err, "%s: this host's '%s' has another signature; compile the script again",
                       path, gn_sun_module_string(module, module->imports[call->c].name));
    }
    return true;
}

const GnSunModule *gn_sun_load(GnArena *arena, const char *path, GnBytes bytecode,
                               GnSunLookup lookup, const void *context, GnError *err)
{
    GnSunModule verified;
    if (!gn_sun_verify(path, bytecode, &verified, err)) return NULL;

    GnMark mark = gn_arena_mark(arena);
    GnSunModule *module =
        gn_arena_alloc(arena, sizeof *module + verified.header->import_count * sizeof(GnSunLink));
    if (!module) {
        gn_error_set(err, "%s: no memory is left for the script", path);
        return NULL;
    }
    *module = verified;
    module->links = (GnSunLink *)(module + 1);
    if (link_imports(path, module, lookup, context, err)) return module;
    gn_arena_rewind(arena, mark);
    return NULL;
}

bool gn_sun_recurses(const GnSunModule *module)
{
    return module->header->recurses != 0;
}

const char *gn_sun_module_file(const GnSunModule *module)
{
    return gn_sun_module_string(module, module->header->path);
}

const char *gn_sun_module_string(const GnSunModule *module, GnSunValue value)
{
    return (uint64_t)value < module->header->strings_size ? module->strings + value : "";
}

const char *gn_sun_key_name(const GnSunModule *module, uint32_t key)
{
    const char *end = module->strings + module->header->strings_size;
    for (const char *name = module->strings; name < end; name += gn_string_length(name) + 1) {
        if (gn_name_key(name) == key) return name;
    }
    return NULL;
}

static uint32_t place_of(const GnSunModule *module, const GnSunInstruction *instruction)
{
    return gn_load32(module->lines + (instruction - module->code) * sizeof(uint32_t));
}

const char *gn_sun_file_of(const GnSunModule *module, const GnSunInstruction *instruction)
{
    uint32_t index = (place_of(module, instruction) >> GN_SUN_FILE_SHIFT) - 1;
    if (index >= module->counts.file_count) return gn_sun_module_file(module);
    return gn_sun_module_string(module, gn_load32(module->files + index * sizeof(uint32_t)));
}

int32_t gn_sun_line_of(const GnSunModule *module, const GnSunInstruction *instruction)
{
    return (int32_t)(place_of(module, instruction) & ((1u << GN_SUN_FILE_SHIFT) - 1));
}
