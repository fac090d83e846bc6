/* Public arrays and public functions.
 *
 * A call from the host runs on top of the instance's own stacks, above the slots that the sleeping
 * or running script has in use. It looks to the VM like any resumption, with one call on the stack
 * that returns to the top level's END. Afterwards the instance is put back as it was. */
#include "core/sun/instance_internal.h"
#include "core/sun/integer.h"

static const GnSunArray *find_array(const GnSunModule *module, uint32_t key)
{
    for (uint32_t i = 0; i < module->counts.array_count; i++) {
        if (module->arrays[i].key == key) return &module->arrays[i];
    }
    return NULL;
}

static const GnSunEntry *find_entry(const GnSunModule *module, uint32_t key)
{
    for (uint32_t i = 0; i < module->counts.entry_count; i++) {
        if (module->entries[i].key == key) return &module->entries[i];
    }
    return NULL;
}

int32_t gn_sun_array_length(const GnSunModule *module, uint32_t key)
{
    const GnSunArray *array = find_array(module, key);
    return array && array->type != GN_SUN_STRING ? (int32_t)array->length : 0;
}

static uint8_t *item_of(GnSunInstance *instance, const GnSunArray *array, int32_t index)
{
    if (!array || array->type == GN_SUN_STRING || (uint32_t)index >= array->length) return NULL;
    return (uint8_t *)instance->slots + array->offset + (size_t)index * array->stride;
}

bool gn_sun_get_item(GnSunInstance *instance, uint32_t key, int32_t index, GnSunType type,
                     GnSunValue *value)
{
    const GnSunArray *array = find_array(instance->module, key);
    const uint8_t *item = item_of(instance, array, index);
    if (!item || type >= GN_SUN_STRING) return false;
    *value = gn_sun_convert(gn_sun_load_item(item, array->size), array->type, type);
    return true;
}

bool gn_sun_set_item(GnSunInstance *instance, uint32_t key, int32_t index, GnSunType type,
                     GnSunValue value)
{
    const GnSunArray *array = find_array(instance->module, key);
    uint8_t *item = item_of(instance, array, index);
    if (!item || type >= GN_SUN_STRING) return false;
    gn_sun_store_item(item, array->size, gn_sun_convert(value, type, array->type));
    return true;
}

bool gn_sun_has_functions(const GnSunModule *module)
{
    return module->counts.entry_count > 0;
}

int32_t gn_sun_parameter_count(const GnSunModule *module, uint32_t key)
{
    const GnSunEntry *entry = find_entry(module, key);
    if (!entry) return -1;
    return (int32_t)gn_string_length(gn_sun_module_string(module, entry->signature)) - 2;
}

/* Readies the instance to run a function, and returns its frame; NULL if there is no room. */
static GnSunValue *enter(GnSunInstance *instance, const GnSunFunctionRecord *function)
{
    const GnSunModule *module = instance->module;
    size_t frame = offsetof(GnSunInstance, slots) + module->header->top_slots * sizeof(GnSunValue);
    if (instance->top > frame) frame = instance->top;
    if (frame + function->slots * sizeof(GnSunValue) + sizeof(GnSunReturn) > instance->calls)
        return NULL;
    uint8_t *block = (uint8_t *)instance;
    instance->calls -= (uint32_t)sizeof(GnSunReturn);
    *(GnSunReturn *)(block + instance->calls) =
        (GnSunReturn){(module->functions[1].entry - 1) * GN_SUN_INSTRUCTION_SIZE, 0};
    instance->next = function->entry * GN_SUN_INSTRUCTION_SIZE;
    instance->top = instance->frame = (uint32_t)frame;
    instance->state = GN_SUN_SLEEPING;
    return (GnSunValue *)(block + frame);
}

static void refuse(GnSunInstance *instance, const GnSunFunctionRecord *function,
                   GnSunFailureKind kind, GnSunFailure *failure)
{
    failure->kind = kind;
    if (kind == GN_SUN_FAILURE_STACK)
        gn_error_set(&failure->text, GN_SUN_STACK_OVERFLOW, instance->size);
    else
        gn_error_set(&failure->text, "a public function cannot sleep");
    gn_sun_fail(instance, instance->module->code + function->entry,
                (const GnSunReturn *)((uint8_t *)instance + instance->size), failure);
}

bool gn_sun_call(GnSunInstance *instance, uint32_t key, const GnSunTyped *arguments, uint64_t limit,
                 GnSunTyped *result, GnSunFailure *failure)
{
    const GnSunModule *module = instance->module;
    const GnSunEntry *entry = find_entry(module, key);
    *result = (GnSunTyped){GN_SUN_VOID, 0};
    if (!entry || instance->state == GN_SUN_FAILED) return true;

    const char *signature = gn_sun_module_string(module, entry->signature);
    const GnSunFunctionRecord *function = &module->functions[entry->function];
    const GnSunInstance before = *instance;
    GnSunValue *frame = enter(instance, function);
    for (size_t i = 0; frame && signature[2 + i] != '\0'; i++) {
        frame[i] = gn_sun_convert(arguments[i].value, arguments[i].type,
                                  gn_sun_letter_type(signature[2 + i]));
    }
    if (!frame)
        refuse(instance, function, GN_SUN_FAILURE_STACK, failure);
    else if (gn_sun_run(instance, limit, failure) == GN_SUN_SLEEPING)
        refuse(instance, function, GN_SUN_FAILURE_BYTECODE, failure);

    bool failed = instance->state == GN_SUN_FAILED, returned = !failed && instance->top == 0;
    if (frame && returned && signature[0] != 'v')
        *result = (GnSunTyped){gn_sun_letter_type(signature[0]), frame[0]};
    *instance = before;
    /* A run further out has no failure of its own to tell of, so to it the script has just ended.
     */
    if (failed && before.state != GN_SUN_RUNNING)
        instance->state = GN_SUN_FAILED;
    else if (!returned)
        instance->state = GN_SUN_ENDED;
    return !failed;
}
