/* How gnista and a module under Node talk, over a socket. gnista sends a GnWasmPlan, its events and
 * its font. Then the module sends notes, each followed by `size` bytes. Only a request for a file
 * or a folder is answered, with a note of the same form. Every type here is laid out alike in
 * WebAssembly and on a 64-bit host. */
#ifndef GN_PORTS_WEB_LINK_H
#define GN_PORTS_WEB_LINK_H

#include "capture/machine/machine.h"
#include "ports/bundle.h"

typedef struct GnWasmPlan {
    GnSettings settings;
    uint64_t event_count, font_size;
} GnWasmPlan;

typedef enum GnWasmNoteKind {
    GN_WASM_HELLO,  /* `number` is GN_PORT_EDITION. It comes before the plan. */
    GN_WASM_BEAT,   /* The clock has moved. */
    GN_WASM_FRAME,  /* A GnFrame, and its pixels. */
    GN_WASM_FIRED,  /* Event `number`. */
    GN_WASM_PLAYED, /* A GnCardBlock. */
    GN_WASM_PRINT,  /* Text. */
    GN_WASM_FAILED, /* Text that was just printed, and is a run-time error. */
    GN_WASM_WARN,   /* Text. */
    GN_WASM_FILE,   /* A path. The answer's `number` is a GnFileKind, and then the contents come. */
    GN_WASM_FOLDER, /* A path. The answer is its entries. */
    GN_WASM_SAVED,  /* A path with its NUL, and the contents; or removed, if `number` is 0. */
    GN_WASM_EXITED, /* The program exited with `number`, as the plan allows. */
    GN_WASM_ENDED   /* `number` is the GnEnd, and text says why if that is a failure. */
} GnWasmNoteKind;

typedef struct GnWasmNote {
    int64_t kind, number;
    int64_t frame, tick; /* Where the machine stands. */
    uint64_t size;
} GnWasmNote;

#endif
