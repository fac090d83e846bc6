/* What a host function can ask about the call that it is answering. */
#include "gnista/sun/host.h"

#include "core/crc32.h"
#include "core/sun/instance_internal.h"
#include "gnista/format.h"

const GnSunBinding *gn_sun_host_lookup(const void *host, uint32_t key)
{
    const GnSunHost *table = host;
    for (size_t i = 0; i < table->binding_count; i++) {
        if (gn_name_key(table->bindings[i].name) == key) return &table->bindings[i];
    }
    return NULL;
}

GnSunType gn_sun_type(const GnSunCall *call, uint32_t index)
{
    return gn_sun_argument_type(call->site, index);
}

const char *gn_sun_string(const GnSunCall *call, uint32_t index)
{
    return gn_sun_string_in(call->instance, call->arguments[index]);
}

bool gn_sun_is_formatted(const GnSunCall *call, uint32_t index)
{
    return gn_sun_type(call, index) == GN_SUN_STRING && gn_sun_tag(call->arguments[index]) != 0;
}

const char *gn_sun_text(const GnSunCall *call, uint32_t index, char room[GN_FIXED_TEXT_CAPACITY])
{
    GnSunType type = gn_sun_type(call, index);
    if (type == GN_SUN_STRING) return gn_sun_string(call, index);
    if (type == GN_SUN_BOOL) return gn_sun_bool(call, index) ? "true" : "false";
    gn_fixed_format(type == GN_SUN_INT ? gn_fixed_from_int(gn_sun_int(call, index))
                                       : gn_sun_float(call, index),
                    room);
    return room;
}

const char *gn_sun_call_file(const GnSunCall *call)
{
    return gn_sun_file_of(call->instance->module, call->site);
}

int32_t gn_sun_call_line(const GnSunCall *call)
{
    return gn_sun_line_of(call->instance->module, call->site);
}

GnSunValue gn_sun_raise(GnSunCall *call, const char *format, ...)
{
    call->instance->state = GN_SUN_FAILED;
    if (!call->err) return 0;

    /* The arguments may include the old message, as when passing on another script's failure. */
    GnError cause;
    va_list arguments;
    va_start(arguments, format);
    gn_format_list(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    *call->err = cause;
    return 0;
}
