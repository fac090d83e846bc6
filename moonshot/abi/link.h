/* How the stand-in kernel and gnista talk. For a replay QEMU's RAM is a file that both have mapped,
 * so no pixel crosses a wire: the kernel fills in a request here, writes one byte to its serial
 * port, and sleeps until a byte comes back. Addresses are physical. */
#ifndef GN_MOONSHOT_ABI_LINK_H
#define GN_MOONSHOT_ABI_LINK_H

#include "capture/machine/machine.h"

/* Above the kernel's own image. */
#define GN_LINK_ADDRESS (UINT64_C(4) << 20)
/* It changes with the layout, so a kernel from another build is noticed. */
#define GN_LINK_MAGIC (UINT64_C(0x676E697374610000) + sizeof(GnQemuLink) + sizeof(GnEvent))
#define GN_LINK_SIGNAL '?'
/* What the kernel takes for itself, beyond the window and the program's addresses; and 24 MiB
 * that it must never reach, since it needs zeros and the BIOS has used the top 17 MiB of RAM. */
#define GN_LINK_KERNEL_BYTES (GN_MACHINE_WORKSPACE + (UINT64_C(32) << 20))

/* Live, the kernel ends QEMU through this port, whose status is then twice the value plus one. */
#define GN_EXIT_PORT 0xF4
typedef enum GnKernelEnd {
    GN_KERNEL_FINISHED = 16,
    GN_KERNEL_CRASHED, /* The program did. */
    GN_KERNEL_REFUSED, /* It could not be started. */
    GN_KERNEL_EXITED   /* In a replay: it exited, with a code that the plan allows. */
} GnKernelEnd;

typedef struct GnLinkRange {
    uint64_t address, size;
} GnLinkRange;

typedef enum GnRequest {
    GN_REQUEST_COPY,   /* Present `data` to the window at `number`; `number` becomes the hash. */
    GN_REQUEST_FRAME,  /* `frame`, with its pixels in `data`; hashed already if `number` is 1. */
    GN_REQUEST_FIRED,  /* Event `number`, on the way to `frame`. */
    GN_REQUEST_PLAYED, /* The GnCardBlock in `data`. */
    GN_REQUEST_PRINT,  /* `data`. */
    GN_REQUEST_FAILED, /* What was just printed, `data`, is a run-time error. */
    GN_REQUEST_WARN,   /* `text`. */
    GN_REQUEST_FILE,   /* Look `text` up; `number` becomes a GnFileKind, and `data` the contents. */
    GN_REQUEST_FOLDER, /* List `text`; `data` becomes its entries. */
    GN_REQUEST_SAVED,  /* The file `text` holds `data`, or is removed if `number` is 0. */
    GN_REQUEST_END     /* `number` is a GnKernelEnd, and `text` the reason. There is no answer. */
} GnRequest;

typedef struct GnQemuLink {
    /* From gnista, before the boot. */
    uint64_t magic;
    GnSettings settings;
    GnLinkRange program, events, font;
    uint64_t free_start; /* The kernel may use all RAM from here on. */

    /* From the kernel, after each call. */
    volatile uint64_t call_count;
    volatile int64_t tick;

    GnRequest request;
    uint64_t number;
    GnLinkRange data;
    GnFrame frame;
    GnError text;
    int64_t exit_code; /* For GN_KERNEL_EXITED. */
} GnQemuLink;

#endif
