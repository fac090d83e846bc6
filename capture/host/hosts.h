/* The ways to run a program. Each is a thin adapter around a session (capture/run/session.h). */
#ifndef GN_CAPTURE_HOST_HOSTS_H
#define GN_CAPTURE_HOST_HOSTS_H

#include "capture/run/run.h"

/* A shared object that defines gn_main, loaded into the run's process. */
extern const GnHost gn_host_native;

/* A moonshot executable, run by this processor with its system calls trapped. x86-64 Linux only. */
extern const GnHost gn_host_elf;

/* A moonshot executable in real ring 3, on the stand-in kernel in QEMU. The machine is in there
 * too, so a probe's `prepare` is never called. */
extern const GnHost gn_host_qemu;

/* A game's WebAssembly module under Node. As with qemu, the machine is in there too. */
extern const GnHost gn_host_wasm;

/* The scenario's `command`: any program that writes pictures. It has no machine. */
extern const GnHost gn_host_command;

/* The scenario's `sdl` program, unchanged, under a preloaded library: see capture/preload/. */
extern const GnHost gn_host_sdl;

/* The scenario's `app`: the same for any X11 program, on a server of its own. */
extern const GnHost gn_host_app;

/* The one host that can run the scenario's program; or NULL for a game, which has several. */
const GnHost *gn_host_of(const GnScenario *scenario);

#endif
