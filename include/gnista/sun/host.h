/* What a host offers to Sun scripts. One table serves the compiler, which checks each call against
 * it, and the loader, which finds each function in it by the CRC-32 of its name.
 *
 *     static GnSunValue pset(GnSunCall *call)
 *     {
 *         Game *game = call->user;
 *         put(game, gn_sun_int(call, 0), gn_sun_int(call, 1), gn_sun_int_or(call, 2, game->pen));
 *         return 0;
 *     }
 *     static const GnSunBinding bindings[] = {GN_SUN_PRINTING(print_line), {"pset", "v:ii|i",
 * pset}}; static const GnSunHost host = {.bindings = bindings, .binding_count =
 * GN_COUNT(bindings)};
 */
#ifndef GNISTA_SUN_HOST_H
#define GNISTA_SUN_HOST_H

#include "../errors.h"
#include "../fixed.h"

GN_BEGIN_C

#define GN_SUN_MAX_HOST_ARGUMENTS 16

typedef enum GnSunType {
    GN_SUN_INT,
    GN_SUN_FLOAT,
    GN_SUN_BOOL,
    GN_SUN_STRING,
    GN_SUN_VOID
} GnSunType;

/* An int (a key is one too) with its sign extended, a GnFixed, 0 or 1, or a string's place in its
 * own module, where 0 is "". */
typedef int64_t GnSunValue;

typedef struct GnSunInstance GnSunInstance;

/* A call from a script, valid until the host function returns. */
typedef struct GnSunCall {
    void *user; /* As given to gn_sun_start. */
    GnSunInstance *instance;
    const GnSunValue *arguments;         /* Already converted to the signature's types. */
    uint32_t count;                      /* How many the script gave. */
    const struct GnSunInstruction *site; /* The VM's own. */
    GnError *err;                        /* The VM's own. */
} GnSunCall;

/* Returns a value of the signature's result type; anything for void. An int is cut to 32 bits, and
 * any bool but 0 is true. It may start, resume and stop other instances, and stop its own. */
typedef GnSunValue (*GnSunFunction)(GnSunCall *call);

/* A signature is the result, a colon, and a letter for each parameter: i int, f float, b bool,
 * s string, a any of those (parameters only), v void (results only). Parameters after a | are
 * optional: "v:ii|i" takes two or three ints and returns nothing. */
typedef struct GnSunBinding {
    const char *name;
    const char *signature;
    GnSunFunction function;
} GnSunBinding;

/* The two bindings that every host has. `function` writes gn_sun_text(call, 0, ...) as a line. */
/* clang-format off */
#define GN_SUN_PRINTING(function) {"printLn", "v:a", function}, {"log", "v:a", function}
/* clang-format on */

/* A name for an int, a float or a bool. The compiler puts the value in its place. */
typedef struct GnSunConstant {
    const char *name;
    GnSunType type;
    GnSunValue value;
} GnSunConstant;

/* A script's own names hide the host's, so adding to a host breaks no script. */
typedef struct GnSunHost {
    const GnSunBinding *bindings;
    size_t binding_count;
    const GnSunConstant *constants;
    size_t constant_count;
} GnSunHost;

/* Finds the binding whose name has the CRC-32 `key`, or returns NULL. */
typedef const GnSunBinding *(*GnSunLookup)(const void *context, uint32_t key);

/* The GnSunLookup whose context is a GnSunHost. */
const GnSunBinding *gn_sun_host_lookup(const void *host, uint32_t key);

/* A required int argument, counted from 0. */
static inline int32_t gn_sun_int(const GnSunCall *call, uint32_t index)
{
    return (int32_t)call->arguments[index];
}

/* A required int argument that holds a key. */
static inline uint32_t gn_sun_key(const GnSunCall *call, uint32_t index)
{
    return (uint32_t)call->arguments[index];
}

/* A required float argument. */
static inline GnFixed gn_sun_float(const GnSunCall *call, uint32_t index)
{
    return call->arguments[index];
}

/* A required bool argument. */
static inline bool gn_sun_bool(const GnSunCall *call, uint32_t index)
{
    return call->arguments[index] != 0;
}

/* An optional int or bool argument, or `fallback` if the script left it out. */
static inline int32_t gn_sun_int_or(const GnSunCall *call, uint32_t index, int32_t fallback)
{
    return index < call->count ? gn_sun_int(call, index) : fallback;
}

/* An optional float argument, or `fallback` if the script left it out. */
static inline GnFixed gn_sun_float_or(const GnSunCall *call, uint32_t index, GnFixed fallback)
{
    return index < call->count ? gn_sun_float(call, index) : fallback;
}

/* The type of an argument that was given, for parameters that take any. */
GnSunType gn_sun_type(const GnSunCall *call, uint32_t index);

/* A string argument that was given, as UTF-8. It lasts as long as the module, unless it is
 * formatted: then only until the host function returns. */
const char *gn_sun_string(const GnSunCall *call, uint32_t index);

/* Whether an argument that was given is a formatted string, f"...". */
bool gn_sun_is_formatted(const GnSunCall *call, uint32_t index);

/* Any argument that was given, as printLn shows it. Only a number's text is kept in `room`. */
const char *gn_sun_text(const GnSunCall *call, uint32_t index, char room[GN_FIXED_TEXT_CAPACITY]);

/* The path of the script or included file that holds the call. It lasts as long as the module. */
const char *gn_sun_call_file(const GnSunCall *call);

/* The line of the call, from 1. */
int32_t gn_sun_call_line(const GnSunCall *call);

/* Fails the script once the host function returns; the VM adds the place and the trace. Yields 0:
 * `return gn_sun_raise(call, "no sprite %d", n);` */
GnSunValue gn_sun_raise(GnSunCall *call, const char *format, ...) GN_PRINTF(2, 3);

GN_END_C

#endif
