/* An instance's block. Places in it, and in the code, are kept as byte offsets. */
#ifndef GN_CORE_SUN_INSTANCE_INTERNAL_H
#define GN_CORE_SUN_INSTANCE_INTERNAL_H

#include "core/sun/bytecode.h"
#include "gnista/sun/vm.h"

struct GnSunInstance {
    const GnSunModule *module;
    void *user;
    uint32_t next;  /* Into the code: the instruction to resume at. */
    uint32_t frame; /* The innermost frame. */
    uint32_t calls; /* The newest entry of the call stack, or `size` if it is empty. */
    uint32_t size;
    GnSunState state;
    GnSunValue slots[];
};

/* An entry of the call stack: where the caller goes on. */
typedef struct GN_SUN_RECORD GnSunReturn {
    uint32_t next, frame;
} GnSunReturn;

_Static_assert(sizeof(GnSunReturn) == GN_SUN_CALL_SIZE, "the compiler counts on this size");

/* Fails an instance at `site`, with `calls` as its newest call. `err` holds the cause, and gains
 * the place and the trace. Returns GN_SUN_FAILED. */
GnSunState gn_sun_fail(GnSunInstance *instance, const GnSunInstruction *site,
                       const GnSunReturn *calls, GnError *err);

#endif
