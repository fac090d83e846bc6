/* Each function is found by name, and has the type that LuaJIT's own header gives it. */
#include "tests/bench/luajit.h"

#include <dlfcn.h>
#include <lauxlib.h>
#include <luajit.h>
#include <lualib.h>

#include "tests/bench/measure.h"

static void *find(const char *name)
{
    void *library = dlopen("libluajit-5.1.so.2", RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    bench_require(library != NULL, "LuaJIT is installed");
    return dlsym(library, name);
}

#define FOUND(name) ((__typeof__(&(name)))find(#name))

/* Those that are called while the clock runs are found once. */
static __typeof__(&lua_tointeger) to_integer;
static __typeof__(&lua_pushinteger) push_integer;

static int mix(lua_State *lua)
{
    push_integer(lua, (to_integer(lua, 1) * 3 + to_integer(lua, 2)) & 0xFFFFF);
    return 1;
}

LuaJit luajit_open(const char *source)
{
    to_integer = FOUND(lua_tointeger);
    push_integer = FOUND(lua_pushinteger);
    lua_State *lua = FOUND(luaL_newstate)();
    FOUND(luaL_openlibs)(lua);
    FOUND(luaJIT_setmode)(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    FOUND(lua_pushcclosure)(lua, mix, 0);
    FOUND(lua_setfield)(lua, LUA_GLOBALSINDEX, "mix");
    bench_require(FOUND(luaL_loadstring)(lua, source) == 0, "LuaJIT compiles");
    return (LuaJit){lua, 0};
}

void luajit_run(void *user)
{
    LuaJit *jit = user;
    FOUND(lua_pushvalue)(jit->state, 1);
    FOUND(lua_call)(jit->state, 0, 1);
    jit->result = FOUND(lua_tonumber)(jit->state, -1);
    FOUND(lua_settop)(jit->state, 1);
}

void luajit_close(LuaJit *jit)
{
    FOUND(lua_close)(jit->state);
}
