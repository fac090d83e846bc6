/* What is outside the benchmark's own process or our own code: commands, and libpng's encoder. */
#ifndef GN_TESTS_BENCH_OUTSIDE_H
#define GN_TESTS_BENCH_OUTSIDE_H

#include "capture/image/image.h"
#include "gnista/buffer.h"

/* odiff's exit status for pictures that differ. */
#define BENCH_ODIFF_DIFFERENT 22

typedef struct BenchCommand {
    const char *words[12];
    int status; /* What it must exit with. */
    long peak_kilobytes;
} BenchCommand;

/* Runs a command in silence. Returns whether the program was there to be run. */
bool bench_try_command(BenchCommand *command);

/* The same for a BenchCommand that must be there, in the shape of a contender. */
void bench_run_command(void *command);

/* The program that a variable names, by its absolute path, or else `name`; for free(). */
char *bench_find_peer(const char *variable, const char *name);

/* Adds an opaque picture as libpng writes it by default. */
void bench_encode_libpng(GnImage image, GnBuffer *out);

#endif
