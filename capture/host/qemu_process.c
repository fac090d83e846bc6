/* The serial port is one end of a socket pair, so nothing listens anywhere and no file is left. */
#include "capture/host/qemu_process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/heap.h"
#include "support/path.h"
#include "support/spawn.h"

int gn_qemu_shared_file(size_t size, GnError *err)
{
    int file = memfd_create("gnista", 0);
    if (file >= 0 && ftruncate(file, (off_t)size) == 0) return file;
    gn_error_set(err, "cannot make %zu bytes of memory to share with QEMU: %s", size,
                 strerror(errno));
    if (file >= 0) close(file);
    return -1;
}

/* Returns 0, or an errno. */
static int spawn(const char *kernel, const char *const *options, GnQemu *out)
{
    int serial[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, serial) != 0) return errno;
    char port[64];
    snprintf(port, sizeof port, "socket,id=serial,fd=%d", serial[1]);
    const char *const common[] = {
        GN_QEMU_PROGRAM, "-no-user-config", "-nodefaults", "-nic", "none",     "-accel",
        "tcg",           "-no-reboot",      "-kernel",     kernel, "-chardev", port,
        "-serial",       "chardev:serial"};
    GN_LIST(const char *) arguments = {0};
    for (size_t i = 0; i < GN_COUNT(common); i++) gn_list_push(&arguments, common[i]);
    while (*options) gn_list_push(&arguments, *options++);
    gn_list_push(&arguments, NULL);

    *out = (GnQemu){gn_spawn(&(GnSpawn){arguments.items, .kept = {serial[1]}}), serial[0]};
    int reason = out->process < 0 ? errno : 0;
    free(arguments.items);
    close(serial[1]);
    if (reason != 0) close(serial[0]);
    return reason;
}

bool gn_qemu_start(const char *const *options, GnQemu *out, GnError *err)
{
    char *kernel = gn_path_resource("kernel.elf");
    bool has_kernel = gn_path_exists(kernel);
    int reason = has_kernel ? spawn(kernel, options, out) : 0;
    if (!has_kernel)
        gn_error_set(err, "there is no stand-in kernel at %s; it needs a compiler for x86-64",
                     kernel);
    if (reason != 0)
        gn_error_set(err, "cannot run " GN_QEMU_PROGRAM ": %s%s", strerror(reason),
                     reason == ENOENT ? "; install QEMU (on Debian, qemu-system-x86)" : "");
    free(kernel);
    return has_kernel && reason == 0;
}

int gn_qemu_finish(GnQemu *qemu, bool kill_it)
{
    if (kill_it) kill(qemu->process, SIGKILL);
    int status = gn_spawn_wait(qemu->process);
    close(qemu->serial);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
