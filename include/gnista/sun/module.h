/* A module is one compiled script: verified once, never changed, and shared by all its instances.
 */
#ifndef GNISTA_SUN_MODULE_H
#define GNISTA_SUN_MODULE_H

#include "../arena.h"
#include "../bytes.h"
#include "host.h"

GN_BEGIN_C

typedef struct GnSunModule GnSunModule;

/* Verifies bytecode, and finds each host function that it calls. `bytecode` is used in place, at
 * any alignment, and must outlive the module, which lives until `arena` rewinds. On failure it
 * returns NULL and takes nothing; the error starts with `path`.
 *
 *     gn_sun_load(arena, path, bytecode, gn_sun_host_lookup, &host, err) */
const GnSunModule *gn_sun_load(GnArena *arena, const char *path, GnBytes bytecode,
                               GnSunLookup lookup, const void *context, GnError *err);

/* The bytes that an instance needs for its variables and its deepest chain of calls; a multiple
 * of 8. A script that recurses needs more, by how deep it goes. */
size_t gn_sun_block_size(const GnSunModule *module);

/* Whether some function of the script can call itself, directly or through others. */
bool gn_sun_recurses(const GnSunModule *module);

/* Whether the script has a public function. A block has room for one call from the host at a time,
 * and more are as recursion. */
bool gn_sun_has_functions(const GnSunModule *module);

/* How many parameters the public function with this key has, or -1 if there is none. */
int32_t gn_sun_parameter_count(const GnSunModule *module, uint32_t key);

/* The length of the public array of ints, floats or bools with this key, or 0 if there is none. */
int32_t gn_sun_array_length(const GnSunModule *module, uint32_t key);

/* The script's path, as the compiler was given it. */
const char *gn_sun_module_file(const GnSunModule *module);

/* The text of a string value; "" for a value that is none of this module's. */
const char *gn_sun_module_string(const GnSunModule *module, GnSunValue value);

/* The name that the script gave a key, or NULL. It searches, so it suits error messages. */
const char *gn_sun_key_name(const GnSunModule *module, uint32_t key);

GN_END_C

#endif
