/* What Sun's two fuzz targets do with bytecode: list it, load it, and run it for a while. */
#ifndef GN_TESTS_FUZZ_SUN_EXERCISE_H
#define GN_TESTS_FUZZ_SUN_EXERCISE_H

#include "core/sun/bytecode.h"
#include "gnista/sun/vm.h"
#include "support/heap.h"
#include "tests/fuzz/fuzz.h"
#include "tools/sun/disassemble.h"

#define SPARE_STACK 512
#define MAX_BLOCK_SIZE (64 * 1024)

static GnSunValue read_arguments(GnSunCall *call)
{
    size_t length = gn_string_length(gn_sun_call_file(call)) + gn_sun_call_line(call);
    char room[GN_FIXED_TEXT_CAPACITY];
    for (uint32_t i = 0; i < call->count; i++)
        length += gn_string_length(gn_sun_text(call, i, room));
    return (GnSunValue)length;
}

static GnSunValue raise_error(GnSunCall *call)
{
    return gn_sun_raise(call, "%s", gn_sun_string(call, 0));
}

static void call_each_function(GnSunInstance *instance)
{
    static const GnSunTyped arguments[GN_SUN_MAX_HOST_ARGUMENTS] = {{GN_SUN_INT, 1}};
    const GnSunModule *module = gn_sun_module(instance);
    GnSunTyped result;
    GnSunFailure failure;
    for (uint32_t i = 0; i < module->counts.entry_count && i < 4; i++)
        gn_sun_call(instance, module->entries[i].key, arguments, 50, &result, &failure);
}

/* Calls back into the script that is running, one level deep. */
static GnSunValue call_back(GnSunCall *call)
{
    static bool inside;
    if (inside) return 0;
    inside = true;
    call_each_function(call->instance);
    inside = false;
    return 1;
}

static const GnSunBinding bindings[] = {
    GN_SUN_PRINTING(read_arguments), {"print", "v:aii|i", read_arguments},
    {"btn", "b:i", read_arguments},  {"half", "f:|f", read_arguments},
    {"frame", "i:", call_back},      {"same", "i:i", read_arguments},
    {"where", "v:", read_arguments}, {"raise", "v:s", raise_error},
};
static const GnSunHost host = {.bindings = bindings, .binding_count = GN_COUNT(bindings)};

/* Returns whether the bytecode loads. */
static bool exercise(GnBytes bytecode)
{
    static uint8_t memory[sizeof(GnSunLink) * (GN_SUN_MAX_FUNCTIONS + 8)];
    GnError err;
    GnBuffer listing = {0};
    gn_sun_disassemble("fuzz", bytecode, &listing, &err);
    gn_buffer_free(&listing);
    GnArena arena = gn_arena_over(memory, sizeof memory);
    const GnSunModule *module =
        gn_sun_load(&arena, "fuzz", bytecode, gn_sun_host_lookup, &host, &err);
    if (!module || gn_sun_block_size(module) > MAX_BLOCK_SIZE) return module != NULL;

    size_t size = gn_sun_block_size(module) + (gn_sun_recurses(module) ? SPARE_STACK : 0);
    GnSunInstance *instance = gn_sun_start(module, gn_heap_alloc(1, size), size, NULL, &err);
    for (uint32_t i = 0; i < module->header->public_count && i < 8; i++)
        gn_sun_set(instance, module->publics[i].key, GN_SUN_INT, 1);
    for (uint32_t i = 0; i < module->counts.array_count && i < 8; i++) {
        const GnSunArray *array = &module->arrays[i];
        gn_sun_set_item(instance, array->key, (int32_t)array->length - 1, GN_SUN_INT, 1);
    }
    for (int32_t i = 0; i < 30; i++) {
        gn_sun_resume(instance, 500, &err);
        if (i % 8 == 0) call_each_function(instance);
    }
    gn_sun_key_name(module, 0);
    free(instance);
    return true;
}

#endif
