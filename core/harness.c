/* The engine's one global: gn_attach has no context to keep the harness in. */
#include "gnista/harness.h"

#ifndef GN_NO_HARNESS

#include "core/mem.h"

static GnHarness attached = {.simd = 1};

void gn_attach(const GnHarness *harness)
{
    attached = (GnHarness){.simd = 1};
    memcpy(&attached, harness, harness->size < sizeof attached ? harness->size : sizeof attached);
}

const GnHarness *gn_harness(void)
{
    return &attached;
}

void gn_harness_declare(const char *name, int64_t value)
{
    if (attached.declare) attached.declare(attached.user, name, value);
}

void gn_harness_fail(const char *file, int32_t line, const char *condition)
{
    if (attached.assertion_failed) attached.assertion_failed(attached.user, file, line, condition);
}

#endif
