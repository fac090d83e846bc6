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
    uint32_t top;   /* Where the slots in use end, at a sleep or a call to the host; 0 after END. */
    uint32_t size;
    GnSunState state;
    GnSunValue slots[];
};

/* An entry of the call stack: where the caller goes on. `frame` is 0 if the host is the caller. */
typedef struct GN_SUN_RECORD GnSunReturn {
    uint32_t next, frame;
} GnSunReturn;

_Static_assert(sizeof(GnSunReturn) == GN_SUN_CALL_SIZE, "the compiler counts on this size");

#define GN_SUN_STACK_OVERFLOW "stack overflow: the instance's %u bytes are full"

/* Fails an instance at `site`, with `calls` as its newest call. `failure` holds the kind and the
 * cause, and gains the place and the calls. Returns GN_SUN_FAILED. */
GnSunState gn_sun_fail(GnSunInstance *instance, const GnSunInstruction *site,
                       const GnSunReturn *calls, GnSunFailure *failure);

/* The text of a string value, formatted or not; "" for a value that is neither. */
const char *gn_sun_string_in(const GnSunInstance *instance, GnSunValue value);

/* Adds a value, in a GnSunStyle, to the text in `capacity` bytes. False if it does not fit. */
bool gn_sun_append(const GnSunInstance *instance, char *text, size_t capacity, GnSunValue value,
                   uint32_t style);

/* Reads and writes an item of 1, 4 or else 8 bytes. */
static inline GnSunValue gn_sun_load_item(const uint8_t *at, uint32_t size)
{
    return size == 1 ? *at : size == 4 ? (int32_t)gn_load32(at) : (int64_t)gn_load64(at);
}

static inline void gn_sun_store_item(uint8_t *at, uint32_t size, GnSunValue value)
{
    if (size == 1)
        *at = (uint8_t)value;
    else if (size == 4)
        gn_store32(at, (uint32_t)value);
    else
        gn_store64(at, (uint64_t)value);
}

#endif
