/* An instance as the host sees it between runs: its start, its public variables, its failure. */
#include "core/mem.h"
#include "core/sun/instance_internal.h"
#include "core/sun/integer.h"

/* A long trace shows this many calls at each end. */
#define TRACE_ENDS 4

size_t gn_sun_block_size(const GnSunModule *module)
{
    return sizeof(GnSunInstance) + module->header->stack_size;
}

GnSunInstance *gn_sun_start(const GnSunModule *module, void *block, size_t size, void *user,
                            GnError *err)
{
    GN_ASSERT((uintptr_t)block % sizeof(GnSunValue) == 0);
    if (size > GN_SUN_MAX_BLOCK_SIZE) size = GN_SUN_MAX_BLOCK_SIZE;
    size -= size % sizeof(GnSunValue);
    if (size < gn_sun_block_size(module)) {
        gn_error_set(err, "%s: the script needs %zu bytes, but its instance has %zu",
                     gn_sun_module_file(module), gn_sun_block_size(module), size);
        return NULL;
    }
    GnSunInstance *instance = memset(block, 0, size);
    instance->module = module;
    instance->user = user;
    instance->frame = offsetof(GnSunInstance, slots);
    instance->calls = instance->size = (uint32_t)size;
    instance->state = GN_SUN_SLEEPING;
    memcpy(instance->slots, module->data, module->header->data_size);
    return instance;
}

void gn_sun_stop(GnSunInstance *instance)
{
    if (instance->state != GN_SUN_FAILED) instance->state = GN_SUN_ENDED;
}

GnSunState gn_sun_state(const GnSunInstance *instance)
{
    return instance->state;
}

const GnSunModule *gn_sun_module(const GnSunInstance *instance)
{
    return instance->module;
}

GnSunValue *gn_sun_public(GnSunInstance *instance, uint32_t key, GnSunType *type)
{
    const GnSunModule *module = instance->module;
    for (uint32_t i = 0; i < module->header->public_count; i++) {
        if (module->publics[i].key != key) continue;
        *type = (GnSunType)module->publics[i].type;
        return &instance->slots[module->publics[i].slot];
    }
    return NULL;
}

bool gn_sun_get(GnSunInstance *instance, uint32_t key, GnSunType type, GnSunValue *value)
{
    GnSunType held;
    const GnSunValue *slot = gn_sun_public(instance, key, &held);
    if (!slot || held == GN_SUN_STRING || type >= GN_SUN_STRING) return false;
    *value = gn_sun_convert(*slot, held, type);
    return true;
}

bool gn_sun_set(GnSunInstance *instance, uint32_t key, GnSunType type, GnSunValue value)
{
    GnSunType held;
    GnSunValue *slot = gn_sun_public(instance, key, &held);
    if (!slot || held == GN_SUN_STRING || type >= GN_SUN_STRING) return false;
    *slot = gn_sun_convert(value, type, held);
    return true;
}

GnSunState gn_sun_resume(GnSunInstance *instance, uint64_t limit, GnError *err)
{
    if (instance->state != GN_SUN_SLEEPING) return instance->state;
    GnSunFailure failure;
    GnSunState state = gn_sun_run(instance, limit, &failure);
    if (state == GN_SUN_FAILED)
        gn_error_set(err, "%s:%d: %s", failure.script, failure.line, failure.text.message);
    return state;
}

GnSunState gn_sun_fail(GnSunInstance *instance, const GnSunInstruction *site,
                       const GnSunReturn *calls, GnSunFailure *failure)
{
    const GnSunModule *module = instance->module;
    failure->script = gn_sun_file_of(module, site);
    failure->line = gn_sun_line_of(module, site);

    const GnSunReturn *end = (const GnSunReturn *)((uint8_t *)instance + instance->size);
    size_t depth = 0;
    while (calls + depth < end && calls[depth].frame != 0) depth++;
    GnError *text = &failure->text;
    for (size_t i = 0; i < depth; i++) {
        if (i == TRACE_ENDS && depth > 2 * TRACE_ENDS + 1) {
            gn_error_set(text, "%s\n  ... %zu more calls", text->message, depth - 2 * i);
            i = depth - i;
        }
        const GnSunInstruction *call = module->code + calls[i].next / sizeof *call - 1;
        gn_error_set(text, "%s\n  in %s, called at %s:%d", text->message,
                     gn_sun_module_string(module, module->functions[call->c].name),
                     gn_sun_file_of(module, call), gn_sun_line_of(module, call));
    }
    return instance->state = GN_SUN_FAILED;
}
