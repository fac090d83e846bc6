/* A small host for Sun's tests. Besides printLn and log, it has:
 *
 *     print(text, x, y, [colour])  writes "text at x,y in colour"; the colour defaults to 7
 *     btn(key)                     true for @"left" and @"up"
 *     bits(value)                  writes the value's type letter and its 64 bits in hex
 *     half(float), same(int), truth(int), raise(string), where(), frame(), quit()
 *     WIDTH = 128, GRAVITY = 9.5, DEBUG = true */
#ifndef GN_TESTS_SUPPORT_SUN_H
#define GN_TESTS_SUPPORT_SUN_H

#include "gnista/sun/compile.h"
#include "gnista/sun/vm.h"

#define SUN_PATH "script.sun"
#define SUN_BLOCK_SIZE (64 * 1024)
#define SUN_LIMIT 1000000

extern const GnSunHost sun_host;

/* One script, from its source to its instance, whose user pointer this is. */
typedef struct SunRun {
    GnSunProgram program;
    const GnSunModule *module;
    GnSunInstance *instance;
    GnBuffer output;
    int32_t frame; /* The sleeps so far, under sun_finish. */
    GnError err;
    uint8_t arena[2048];
    GnSunValue block[SUN_BLOCK_SIZE / sizeof(GnSunValue)];
} SunRun;

/* Compiles a script as SUN_PATH, and starts it if it compiled. */
SunRun *sun_open(const char *source) __attribute__((returns_nonnull));

/* sun_open for a script that must compile. */
SunRun *sun_start(const char *source) __attribute__((returns_nonnull));

/* Loads bytecode, which must outlive the run, and starts it. Returns whether it loaded. */
bool sun_load(SunRun *run, GnBytes bytecode);

/* Resumes the script, SUN_LIMIT instructions at a time, until it ends or fails. */
GnSunState sun_finish(SunRun *run);

void sun_close(SunRun *run);

#endif
