/* A host for Sun, on release 0.1's compiler and VM. It prints 42. */
#include "capture/os/buffer.h"
#include "core/sun/vm.h"
#include "tools/sun/compile.h"
#include <gnista/sun.h>
#include <stdio.h>

static GnSunValue print_value(GnSunCall *call)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    return puts(gn_sun_text(call, 0, room));
}

static GnSunValue twice(GnSunCall *call)
{
    return 2 * (GnSunValue)gn_sun_int(call, 0);
}

int main(void)
{
    static const GnSunBinding bindings[] = {GN_SUN_PRINTING(print_value), {"twice", "i:i", twice}};
    static const GnSunHost host = {bindings, GN_COUNT(bindings), NULL, 0};
    static const uint8_t source[] = "int struct = 21; sleep; log(twice(struct));";
    static GnSunValue memory[512], block[512];
    GnSunProgram program;
    GnError err;
    if (!gn_sun_compile("a.sun", (GnBytes){source, sizeof source - 1}, &host, &program)) return 1;
    GnArena arena = gn_arena_over(memory, sizeof memory);
    const GnSunModule *module = gn_sun_load(&arena, "a.sun", gn_buffer_bytes(&program.bytecode),
                                            gn_sun_host_lookup, &host, &err);
    GnSunInstance *instance = gn_sun_start(module, block, sizeof block, NULL, &err);
    while (gn_sun_resume(instance, GN_SUN_NO_LIMIT, &err) == GN_SUN_SLEEPING) continue;
    gn_sun_program_free(&program);
    return gn_sun_state(instance) != GN_SUN_ENDED;
}
