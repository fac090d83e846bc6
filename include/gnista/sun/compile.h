/* The Sun compiler as a library: source text in, bytecode or errors out. */
#ifndef GNISTA_SUN_COMPILE_H
#define GNISTA_SUN_COMPILE_H

#include "../buffer.h"
#include "host.h"

GN_BEGIN_C

#define GN_SUN_MAX_SOURCE_SIZE ((size_t)1 << 20)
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
} GnSunLiteral;

typedef struct GnSunProgram {
    GnBuffer bytecode; /* For gn_sun_load; empty on failure. */
    struct {
        GnSunLiteral *items; /* In source order. */
        size_t count, capacity;
    } literals;
    /* For each error, in source order: "path:line:column: message", the line, and a caret. */
    GnBuffer errors;
} GnSunProgram;

/* Compiles a file's bytes, in any form that gn_text_decode reads. `path` is for messages and
 * traces; the same path and text always give the same bytecode. Whatever the result, *program is
 * filled, and needs gn_sun_program_free. */
bool gn_sun_compile(const char *path, GnBytes source, const GnSunHost *host, GnSunProgram *program);

/* Frees all that a program holds, and leaves it empty. */
void gn_sun_program_free(GnSunProgram *program);

GN_END_C

#endif
