/* An instance is one running script. All of it lives in one block that the host provides: a small
 * header, the data stack growing up, and the call stack growing down to meet it. The VM allocates
 * nothing, and a block holds no pointer into itself, so copying one saves the script. */
#ifndef GNISTA_SUN_VM_H
#define GNISTA_SUN_VM_H

#include "module.h"

GN_BEGIN_C

/* A block larger than this is used only in part. */
#define GN_SUN_MAX_BLOCK_SIZE ((size_t)1 << 30)

/* For gn_sun_resume. */
#define GN_SUN_NO_LIMIT 0

typedef enum GnSunState {
    GN_SUN_SLEEPING, /* Not yet begun, or at a `sleep`. */
    GN_SUN_RUNNING,  /* Seen only from within host functions. */
    GN_SUN_ENDED,
    GN_SUN_FAILED
} GnSunState;

typedef enum GnSunFailureKind {
    GN_SUN_FAILURE_DIVISION, /* By zero. */
    GN_SUN_FAILURE_INDEX,
    GN_SUN_FAILURE_STACK,
    GN_SUN_FAILURE_LIMIT,   /* Too many instructions without a sleep. */
    GN_SUN_FAILURE_HOST,    /* A host function called gn_sun_raise. */
    GN_SUN_FAILURE_TEXT,    /* A formatted string is too long. */
    GN_SUN_FAILURE_BYTECODE /* It does what no compiled script can. */
} GnSunFailureKind;

/* A run-time error. */
typedef struct GnSunFailure {
    GnSunFailureKind kind;
    const char
        *script; /* The file, which may be an included one. It lasts as long as the module. */
    int32_t line;
    GnError text; /* The cause, followed by a line for each call that led there. */
} GnSunFailure;

/* An int, a float or a bool, with its type. */
typedef struct GnSunTyped {
    GnSunType type;
    GnSunValue value;
} GnSunTyped;

/* Makes an instance at the start of `block`, which is 8-aligned and may hold anything but a running
 * instance. No code runs yet, but top-level variables hold their constant initial values, so the
 * host can change public ones first. Returns NULL if `size` is below gn_sun_block_size. */
GnSunInstance *gn_sun_start(const GnSunModule *module, void *block, size_t size, void *user,
                            GnError *err);

/* Runs a sleeping instance until it sleeps, ends or fails, and returns its state; any other is left
 * as it is. It fails at the first jump or call past `limit` instructions. `failure`, which is
 * required, is filled if this run fails. */
GnSunState gn_sun_run(GnSunInstance *instance, uint64_t limit, GnSunFailure *failure);

/* The same, with a failure as one message: "script:line: text". */
GnSunState gn_sun_resume(GnSunInstance *instance, uint64_t limit, GnError *err);

/* Ends an instance that has not failed. A running one ends when its host function returns. */
void gn_sun_stop(GnSunInstance *instance);

/* Where the instance stands. */
GnSunState gn_sun_state(const GnSunInstance *instance);

/* The module that the instance runs. */
const GnSunModule *gn_sun_module(const GnSunInstance *instance);

/* The public variable whose name has the CRC-32 `key`, to read or write as *type; NULL if there is
 * none. It works in every state. */
GnSunValue *gn_sun_public(GnSunInstance *instance, uint32_t key, GnSunType *type);

/* Reads a public int, float or bool as `type`, converting as int(), float() and bool() do. Returns
 * false if there is none. Strings belong to their module, so only gn_sun_public reaches them. */
bool gn_sun_get(GnSunInstance *instance, uint32_t key, GnSunType type, GnSunValue *value);

/* Writes a value of `type` to a public variable, on gn_sun_get's terms. */
bool gn_sun_set(GnSunInstance *instance, uint32_t key, GnSunType type, GnSunValue value);

/* Reads or writes an item of a public array, on gn_sun_get's terms. False also for a bad index. */
bool gn_sun_get_item(GnSunInstance *instance, uint32_t key, int32_t index, GnSunType type,
                     GnSunValue *value);
bool gn_sun_set_item(GnSunInstance *instance, uint32_t key, int32_t index, GnSunType type,
                     GnSunValue value);

/* Runs a public function to its end, with gn_sun_parameter_count arguments, which are converted as
 * by gn_sun_set. The instance may be asleep, ended, or running and within a host function, and goes
 * on afterwards as before. `result` is void if the function is, if it stops its instance, and if
 * nothing is called since there is no such function or the instance has failed.
 *
 * Returns false, with `failure`, if the function fails. So does the instance then, except that one
 * that was running just ends. */
bool gn_sun_call(GnSunInstance *instance, uint32_t key, const GnSunTyped *arguments, uint64_t limit,
                 GnSunTyped *result, GnSunFailure *failure);

GN_END_C

#endif
