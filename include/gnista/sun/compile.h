/* The Sun compiler as a library: source text in, bytecode or errors out. */
#ifndef GNISTA_SUN_COMPILE_H
#define GNISTA_SUN_COMPILE_H

#include "../buffer.h"
#include "host.h"

GN_BEGIN_C

#define GN_SUN_MAX_SOURCE_SIZE ((size_t)1 << 20) /* Of a script with all that it includes. */
#define GN_SUN_MAX_INCLUDES 255
#define GN_SUN_MAX_ERRORS 20

/* One "string" or @"key" in the source. */
typedef struct GnSunLiteral {
    char *text; /* UTF-8, with its escapes resolved. */
    bool is_key;
    int32_t line, column;
    /* The host function that it is passed straight to (also as an arm of ?:), or NULL; and as which
     * argument, from 0. */
    const GnSunBinding *callee;
    uint32_t argument;
    uint32_t argument_count; /* Of that call. */
    const char *file;        /* The script or an included file, as errors name it. */
} GnSunLiteral;

typedef enum GnSunWarningKind {
    GN_SUN_WARNING_DIVISION,     /* A division of ints is exact, and seems meant to be whole. */
    GN_SUN_WARNING_NEVER_CALLED, /* A function seems meant to start by itself. */
    GN_SUN_WARNING_NOT_A_FORMAT, /* A plain string seems meant to be filled in. */
    GN_SUN_WARNING_OVERWRITES,   /* An initial value replaces what was set before the script ran. */
    GN_SUN_WARNING_SLEEP         /* sleep() is given a fraction of a frame. */
} GnSunWarningKind;

/* Something that compiles, but most likely does not do what was meant. */
typedef struct GnSunWarning {
    GnSunWarningKind kind;
    const char *file;
    int32_t line, column;
    uint32_t key; /* Of the variable, for GN_SUN_WARNING_OVERWRITES. */
    char *text;   /* The trap, and its fix. */
} GnSunWarning;

typedef struct GnSunProgram {
    GnBuffer bytecode; /* For gn_sun_load; empty on failure. */
    struct {
        GnSunLiteral *items; /* In source order. */
        size_t count, capacity;
    } literals;
    /* For each error, in source order: "path:line:column: message", the line, and a caret. */
    GnBuffer errors;
    struct {
        GnSunWarning *items; /* In source order; none if there are errors. */
        size_t count, capacity;
    } warnings;
    struct {
        char **items; /* The script, and then each file that it includes. */
        size_t count, capacity;
    } files;
    /* For each of the host's bindings, a bit for each argument that is somewhere no literal. */
    uint16_t *computed_arguments;
} GnSunProgram;

/* Compiles a file's bytes, in any form that gn_text_decode reads. `path` is for messages and
 * traces, and included files are read from beside it. The same path and texts always give the same
 * bytecode. Whatever the result, *program is
 * filled, and needs gn_sun_program_free. */
bool gn_sun_compile(const char *path, GnBytes source, const GnSunHost *host, GnSunProgram *program);

/* The same for a script whose `path` is relative to `folder`, outside which it can include nothing.
 * Messages name the folder, and the bytecode does not. */
bool gn_sun_compile_within(const char *folder, const char *path, GnBytes source,
                           const GnSunHost *host, GnSunProgram *program);

/* Frees all that a program holds, and leaves it empty. */
void gn_sun_program_free(GnSunProgram *program);

GN_END_C

#endif
