/* QEMU, running the stand-in kernel on an emulated PC that has no network. */
#ifndef GN_CAPTURE_HOST_QEMU_PROCESS_H
#define GN_CAPTURE_HOST_QEMU_PROCESS_H

#include <sys/types.h>

#include "gnista/errors.h"

#define GN_QEMU_PROGRAM "qemu-system-x86_64"

typedef struct GnQemu {
    pid_t process;
    int serial; /* Our end of the first serial port. It reads as ended once QEMU has. */
} GnQemu;

/* A zeroed file in memory, which QEMU inherits and can open as /proc/self/fd/N. Returns N, or -1.
 */
int gn_qemu_shared_file(size_t size, GnError *err);

/* Starts QEMU with these options beside the common ones; a NULL ends them. It dies with us. */
bool gn_qemu_start(const char *const *options, GnQemu *out, GnError *err);

/* Waits for QEMU to end, having ended it if `kill_it`. Returns its exit status, or -1 if a signal
 * ended it. */
int gn_qemu_finish(GnQemu *qemu, bool kill_it);

#endif
