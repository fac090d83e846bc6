/* LuaJIT's interpreter, with its compiler off. It has the same function names as Lua 5.4, so it is
 * loaded apart from the program, and reached only through these. */
#ifndef GN_TESTS_BENCH_LUAJIT_H
#define GN_TESTS_BENCH_LUAJIT_H

typedef struct LuaJit {
    void *state;
    double result; /* What the last run returned. */
} LuaJit;

/* Compiles a chunk, which can call the C function mix(a, b). */
LuaJit luajit_open(const char *source);

/* Runs the chunk of the LuaJit that `user` is. */
void luajit_run(void *user);

void luajit_close(LuaJit *jit);

#endif
