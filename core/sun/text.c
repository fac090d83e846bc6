/* Formatted strings. The text is built in slots of the frame, which the compiler has set aside. */
#include "core/mem.h"
#include "core/sun/instance_internal.h"
#include "gnista/format.h"

const char *gn_sun_string_in(const GnSunInstance *instance, GnSunValue value)
{
    if (GN_SUN_VERSION < 2 || gn_sun_tag(value) == 0)
        return gn_sun_module_string(instance->module, value);
    const char *slots = (const char *)instance->slots;
    size_t start = (uint32_t)value, end = instance->size - offsetof(GnSunInstance, slots);
    for (size_t at = start; at < end; at++) {
        if (slots[at] == '\0') return slots + start;
    }
    return "";
}

/* A half goes away from zero, and what rounds to zero has no sign. */
static void format_decimals(GnFixed value, uint32_t decimals, char room[GN_SUN_NUMBER_CAPACITY])
{
    uint64_t scale = 1, size = (uint64_t)gn_fixed_abs(value);
    for (uint32_t i = 0; i < decimals; i++) scale *= 10;
    uint64_t units = (size >> 32) * scale + (((uint32_t)size * scale + (1u << 31)) >> 32);
    size_t length = gn_format(room, GN_SUN_NUMBER_CAPACITY, "%s%u", value < 0 && units ? "-" : "",
                              (uint32_t)(units / scale));
    if (decimals == 0) return;
    gn_format(room + length, GN_SUN_NUMBER_CAPACITY - length, ".%0*u", (int)decimals,
              (uint32_t)(units % scale));
}

static const char *text_of(const GnSunInstance *instance, GnSunValue value, uint32_t style,
                           char room[GN_SUN_NUMBER_CAPACITY])
{
    uint32_t type = style & GN_SUN_STYLE_TYPE, decimals = style >> GN_SUN_STYLE_DECIMALS_SHIFT & 15;
    if (type == GN_SUN_STRING) return gn_sun_string_in(instance, value);
    if (type == GN_SUN_BOOL) return value ? "true" : "false";
    if (style & GN_SUN_STYLE_HEX)
        gn_format(room, GN_SUN_NUMBER_CAPACITY, "%x", (uint32_t)value);
    else if (type == GN_SUN_INT)
        gn_format(room, GN_SUN_NUMBER_CAPACITY, "%d", (int32_t)value);
    else if (decimals == 0)
        gn_fixed_format(value, room);
    else
        format_decimals(value, gn_min((int32_t)decimals - 1, GN_SUN_MAX_DECIMALS), room);
    return room;
}

bool gn_sun_append(const GnSunInstance *instance, char *text, size_t capacity, GnSunValue value,
                   uint32_t style)
{
    char room[GN_SUN_NUMBER_CAPACITY];
    const char *piece = text_of(instance, value, style, room);
    size_t used = 0, size = 0, padding = style >> GN_SUN_STYLE_WIDTH_SHIFT;
    while (used < capacity && text[used] != '\0') used++;
    /* A width counts characters, and not the bytes that continue one. */
    for (; piece[size] != '\0'; size++) padding -= padding > 0 && (piece[size] & 0xC0) != 0x80;
    if (used + size + padding >= capacity) return false;

    bool zeros = style & GN_SUN_STYLE_ZEROS;
    size_t before = style & GN_SUN_STYLE_LEFT ? size : zeros && size > 0 && piece[0] == '-';
    char *at = text + used;
    memmove(at, piece, size);
    memmove(at + before + padding, at + before, size - before);
    memset(at + before, zeros ? '0' : ' ', padding);
    at[size + padding] = '\0';
    return true;
}
