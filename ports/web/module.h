/* The WebAssembly module: a game, the engine and the machine. JavaScript starts it in one of two
 * ways, live.c for a page or replay.c for `--on wasm`, and then calls `run`.
 *
 * A game never returns to its caller, as a page needs. So Binaryen's Asyncify rewrites the module,
 * and the import `pause` unwinds the whole stack; the next `run` winds it up again. See module.js.
 */
#ifndef GN_PORTS_WEB_MODULE_H
#define GN_PORTS_WEB_MODULE_H

#include "capture/machine/machine.h"

#define GN_IMPORT(name) __attribute__((import_module("port"), import_name(name)))
#define GN_EXPORT(name) __attribute__((export_name(name)))

/* Hands control back to JavaScript until it calls `run` again. */
GN_IMPORT("pause") void gn_web_pause(void);

/* Zeroed memory that is never given back. It traps if there is none. */
GN_EXPORT("take") void *gn_web_take(size_t size);

/* A host with the memory that those settings need. */
GnBacking gn_web_host(const GnSettings *settings);

/* Sends the game's calls to a machine. `end` is called once that has ended, and must not return. */
void gn_web_connect(GnMachine *machine, void (*end)(void));

/* Where Asyncify may put the unwound stack. */
GN_EXPORT("stack_store") void *gn_web_stack_store(void);

/* Runs the game until it pauses. */
GN_EXPORT("run") void gn_web_run(void);

#endif
