/* Sun beside Lua 5.4 and LuaJIT's interpreter, on the same programs. Lua's are written as a Lua
 * programmer would write them for speed, with locals throughout. Compiling is outside the times,
 * and the results must agree. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/crc32.h"
#include "gnista/sun/compile.h"
#include "gnista/sun/vm.h"
#include "support/heap.h"
#include "tests/bench/luajit.h"
#include "tests/bench/measure.h"

#define ROUNDS 7
#define BLOCK_SIZE (64 * 1024)
#define LIMIT 1000000000 /* Never reached, but counted against, as in a game. */
#define SLEEPERS 10000
#define FRAMES 100

typedef struct Program {
    const char *name, *sun, *lua;
    const char *luajit; /* NULL where it reads the same as Lua 5.4. */
} Program;

static const Program programs[] = {
    {"calls: fib(30)",
     "int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }\n"
     "public float result = fib(30);",
     "local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end\n"
     "return fib(30)",
     NULL},
    {"loops: multiply, add, branch",
     "int x = 1, count = 0;\n"
     "for (int i = 0; i < 5000000; i++) {\n"
     "    x = (x * 75 + i) & 65535;\n"
     "    if (x < 1000) count++;\n"
     "}\n"
     "public float result = count;",
     "local x, count = 1, 0\n"
     "for i = 0, 4999999 do\n"
     "    x = (x * 75 + i) & 65535\n"
     "    if x < 1000 then count = count + 1 end\n"
     "end\n"
     "return count",
     "local band, x, count = bit.band, 1, 0\n"
     "for i = 0, 4999999 do\n"
     "    x = band(x * 75 + i, 65535)\n"
     "    if x < 1000 then count = count + 1 end\n"
     "end\n"
     "return count"},
    {"arrays: sieve",
     "bool crossed[8001];\n"
     "public float result;\n"
     "for (int turn = 0; turn < 200; turn++) {\n"
     "    int count = 0;\n"
     "    for (int i = 1; i <= 8000; i++) crossed[i] = false;\n"
     "    for (int i = 2; i <= 8000; i++) {\n"
     "        if (crossed[i]) continue;\n"
     "        count++;\n"
     "        for (int j = i + i; j <= 8000; j += i) crossed[j] = true;\n"
     "    }\n"
     "    result += count;\n"
     "}",
     "local crossed, result = {}, 0\n"
     "for turn = 1, 200 do\n"
     "    local count = 0\n"
     "    for i = 1, 8000 do crossed[i] = false end\n"
     "    for i = 2, 8000 do\n"
     "        if not crossed[i] then\n"
     "            count = count + 1\n"
     "            for j = i + i, 8000, i do crossed[j] = true end\n"
     "        end\n"
     "    end\n"
     "    result = result + count\n"
     "end\n"
     "return result",
     NULL},
    {"arrays: insertion sort",
     "int a[3001], x = 1;\n"
     "for (int i = 1; i <= 3000; i++) a[i] = x = x * 75 % 65537;\n"
     "for (int i = 2; i <= 3000; i++) {\n"
     "    int held = a[i], j = i;\n"
     "    while (j > 1 && a[j - 1] > held) { a[j] = a[j - 1]; j--; }\n"
     "    a[j] = held;\n"
     "}\n"
     "public float result = a[1500];",
     "local a, x = {}, 1\n"
     "for i = 1, 3000 do x = x * 75 % 65537 a[i] = x end\n"
     "for i = 2, 3000 do\n"
     "    local held, j = a[i], i\n"
     "    while j > 1 and a[j - 1] > held do a[j] = a[j - 1] j = j - 1 end\n"
     "    a[j] = held\n"
     "end\n"
     "return a[1500]",
     NULL},
    {"fractions: Mandelbrot",
     "int inside = 0;\n"
     "for (int row = 0; row < 200; row++) for (int column = 0; column < 300; column++) {\n"
     "    float cx = column / 100 - 2, cy = row / 100 - 1, x = 0, y = 0;\n"
     "    int n = 0;\n"
     "    while (n < 50 && x * x + y * y < 4) {\n"
     "        float next = x * x - y * y + cx;\n"
     "        y = 2 * x * y + cy;\n"
     "        x = next;\n"
     "        n++;\n"
     "    }\n"
     "    if (n == 50) inside++;\n"
     "}\n"
     "public float result = inside;",
     "local inside = 0\n"
     "for row = 0, 199 do for column = 0, 299 do\n"
     "    local cx, cy, x, y, n = column / 100 - 2, row / 100 - 1, 0.0, 0.0, 0\n"
     "    while n < 50 and x * x + y * y < 4 do\n"
     "        local next = x * x - y * y + cx\n"
     "        y = 2 * x * y + cy\n"
     "        x = next\n"
     "        n = n + 1\n"
     "    end\n"
     "    if n == 50 then inside = inside + 1 end\n"
     "end end\n"
     "return inside",
     NULL},
    {"fractions: sqrt, sin, cos, atan2",
     "public float result;\n"
     "for (int i = 1; i <= 200000; i++) {\n"
     "    float x = 3 + cos(i / 100), y = 2 + sin(i / 70);\n"
     "    result += atan2(y, x) / sqrt(x * x + y * y);\n"
     "}",
     "local sqrt, sin, cos, atan, result = math.sqrt, math.sin, math.cos, math.atan2 or math.atan, "
     "0\n"
     "for i = 1, 200000 do\n"
     "    local x, y = 3 + cos(i / 100), 2 + sin(i / 70)\n"
     "    result = result + atan(y, x) / sqrt(x * x + y * y)\n"
     "end\n"
     "return result",
     NULL},
    {"structs: particles, by ref",
     "struct Spark { float x, y, vx, vy; int age; };\n"
     "Spark sparks[500];\n"
     "void step(ref Spark s) {\n"
     "    s.vy += 0.125; s.x += s.vx; s.y += s.vy; s.age++;\n"
     "    if (s.y > 100) { s.y = 100; s.vy = -s.vy; }\n"
     "}\n"
     "public float result;\n"
     "for (int i = 0; i < 500; i++) sparks[i] = Spark(0, i % 100, i % 7 + 0.5, 0, 0);\n"
     "for (int frame = 0; frame < 1000; frame++) for (int i = 0; i < 500; i++) step(sparks[i]);\n"
     "for (int i = 0; i < 500; i++) result += sparks[i].x + sparks[i].y + sparks[i].age;",
     "local sparks, result = {}, 0\n"
     "local function step(s)\n"
     "    s.vy = s.vy + 0.125 s.x = s.x + s.vx s.y = s.y + s.vy s.age = s.age + 1\n"
     "    if s.y > 100 then s.y = 100.0 s.vy = -s.vy end\n"
     "end\n"
     "for i = 0, 499 do\n"
     "    sparks[i + 1] = {x = 0.0, y = i % 100 + 0.0, vx = i % 7 + 0.5, vy = 0.0, age = 0}\n"
     "end\n"
     "for frame = 1, 1000 do for i = 1, 500 do step(sparks[i]) end end\n"
     "for i = 1, 500 do local s = sparks[i] result = result + s.x + s.y + s.age end\n"
     "return result",
     NULL},
    {"host calls",
     "int x = 0;\n"
     "for (int i = 0; i < 2000000; i++) x = mix(x, i);\n"
     "public float result = x;",
     "local mix, x = mix, 0\n"
     "for i = 0, 1999999 do x = mix(x, i) end\n"
     "return x",
     NULL},
};

static const Program sleeper = {
    "10,000 sleepers, 100 resumes each",
    "public float result;\n"
    "float speed = 0.5;\n"
    "while (true) { result += speed; if (result > 30) result = 0; sleep; }",
    "local yield = coroutine.yield\n"
    "local result, speed = 0, 0.5\n"
    "while true do result = result + speed if result > 30 then result = 0 end yield(result) end",
    NULL};

static GnSunValue sun_mix(GnSunCall *call)
{
    return (gn_sun_int(call, 0) * 3 + gn_sun_int(call, 1)) & 0xFFFFF;
}

static int lua_mix(lua_State *lua)
{
    lua_pushinteger(lua, (lua_tointeger(lua, 1) * 3 + lua_tointeger(lua, 2)) & 0xFFFFF);
    return 1;
}

/* One program in both languages. */
typedef struct Pair {
    GnSunProgram program;
    uint8_t arena[1024];
    const GnSunModule *module;
    uint8_t *blocks;
    lua_State *lua, *threads[SLEEPERS];
    double lua_result;
} Pair;

static Pair *open_pair(const Program *program, size_t block_size)
{
    static const GnSunBinding binding = {"mix", "i:ii", sun_mix};
    const GnSunHost host = {.bindings = &binding, .binding_count = 1};
    Pair *pair = gn_heap_alloc(1, sizeof *pair);
    GnBytes source = {(const uint8_t *)program->sun, strlen(program->sun)};
    bool compiled = gn_sun_compile(program->name, source, &host, &pair->program);
    bench_require(compiled, gn_buffer_text(&pair->program.errors));
    GnArena arena = gn_arena_over(pair->arena, sizeof pair->arena);
    pair->module = gn_sun_load(&arena, program->name, gn_buffer_bytes(&pair->program.bytecode),
                               gn_sun_host_lookup, &host, NULL);
    pair->blocks = gn_heap_alloc(1, block_size);

    pair->lua = luaL_newstate();
    luaL_openlibs(pair->lua);
    lua_register(pair->lua, "mix", lua_mix);
    bench_require(luaL_loadstring(pair->lua, program->lua) == LUA_OK, "Lua compiles");
    return pair;
}

/* Points on the Mandelbrot set's very edge may fall either way. */
static void close_pair(Pair *pair)
{
    GnSunValue result = 0;
    gn_sun_get((GnSunInstance *)pair->blocks, gn_name_key("result"), GN_SUN_FLOAT, &result);
    bench_require(fabs(ldexp((double)result, -32) / pair->lua_result - 1) < 1e-4, "results agree");
    lua_close(pair->lua);
    gn_sun_program_free(&pair->program);
    free(pair->blocks);
    free(pair);
}

static void run_sun(void *user)
{
    Pair *pair = user;
    GnSunInstance *instance = gn_sun_start(pair->module, pair->blocks, BLOCK_SIZE, NULL, NULL);
    bench_require(gn_sun_resume(instance, LIMIT, NULL) == GN_SUN_ENDED, "the script ends");
}

static void run_lua(void *user)
{
    Pair *pair = user;
    lua_pushvalue(pair->lua, 1);
    lua_call(pair->lua, 0, 1);
    pair->lua_result = lua_tonumber(pair->lua, -1);
    lua_pop(pair->lua, 1);
}

static void resume_sun(void *user)
{
    const Pair *pair = user;
    size_t size = gn_sun_block_size(pair->module);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < SLEEPERS; i++)
            gn_sun_resume((GnSunInstance *)(pair->blocks + i * size), LIMIT, NULL);
    }
}

static void resume_lua(void *user)
{
    Pair *pair = user;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < SLEEPERS; i++) {
            int count;
            lua_resume(pair->threads[i], pair->lua, 0, &count);
            if (i == 0) pair->lua_result = lua_tonumber(pair->threads[i], -1);
            lua_pop(pair->threads[i], count);
        }
    }
}

static int lua_kilobytes(lua_State *lua)
{
    lua_gc(lua, LUA_GCCOLLECT);
    return lua_gc(lua, LUA_GCCOUNT);
}

static void race_sleepers(void)
{
    const size_t target = 256;
    Pair *pair = open_pair(&sleeper, SLEEPERS * target);
    size_t size = gn_sun_block_size(pair->module);
    bench_require(size <= target && lua_checkstack(pair->lua, SLEEPERS + 1), "the sleepers fit");
    int before = lua_kilobytes(pair->lua);
    for (size_t i = 0; i < SLEEPERS; i++) {
        gn_sun_start(pair->module, pair->blocks + i * size, size, NULL, NULL);
        pair->threads[i] = lua_newthread(pair->lua);
        lua_pushvalue(pair->lua, 1);
        lua_xmove(pair->lua, pair->threads[i], 1);
    }
    BenchContender both[] = {{resume_sun, pair, 0}, {resume_lua, pair, 0}};
    bench_race(both, 2, ROUNDS);
    bench_faster(sleeper.name, both[0].seconds, "Lua 5.4 coroutines", both[1].seconds, 8);
    bench_note("bytes for each sleeper", "%zu, against Lua's %d   (at most %zu: met)", size,
               (lua_kilobytes(pair->lua) - before) * 1024 / SLEEPERS, target);
    close_pair(pair);
}

int main(void)
{
    static const char *const peers[] = {"Sun", "Lua 5.4", "LuaJIT, compiler off"};
    bench_heading("Sun");
    double logs[GN_COUNT(peers)] = {0}, count = 0;
    for (const Program *program = programs; program < programs + GN_COUNT(programs); program++) {
        Pair *pair = open_pair(program, BLOCK_SIZE);
        LuaJit jit = luajit_open(program->luajit ? program->luajit : program->lua);
        BenchContender all[] = {{run_sun, pair, 0}, {run_lua, pair, 0}, {luajit_run, &jit, 0}};
        bench_race(all, GN_COUNT(all), ROUNDS);
        bench_require(fabs(jit.result / pair->lua_result - 1) < 1e-9, "the two Luas agree");
        for (size_t i = 0; i < GN_COUNT(all); i++) {
            if (i > 0) bench_faster(program->name, all[0].seconds, peers[i], all[i].seconds, 0);
            logs[i] += log(all[i].seconds);
        }
        count++;
        luajit_close(&jit);
        close_pair(pair);
    }
    bench_faster("geometric mean", exp(logs[0] / count), peers[1], exp(logs[1] / count), 2.5);
    bench_faster("geometric mean", exp(logs[0] / count), peers[2], exp(logs[2] / count), 1);
    race_sleepers();
    return 0;
}
