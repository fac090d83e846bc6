/* The code is the very shared object that `gnista check` runs. It is loaded from a file in memory,
 * so nothing is unpacked onto the disk. */
#include "ports/desktop/cargo.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "ports/bundle.h"
#include "support/file.h"

#define EXECUTABLE_LIMIT ((size_t)1 << 30)

static bool load_code(GnCargo *cargo, GnBytes code, GnError *err)
{
    int file = memfd_create("game", MFD_CLOEXEC);
    if (file < 0 || !gn_file_write_all(file, code.data, code.size))
        return gn_fail(err, "cannot load the game: %s", strerror(errno));
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library) cargo->entry = (int (*)(void))dlsym(library, "gn_main");
    return cargo->entry || gn_fail(err, "cannot load the game: %s", dlerror());
}

bool gn_cargo_load(GnCargo *cargo, GnError *err)
{
    if (!gn_file_read("/proc/self/exe", EXECUTABLE_LIMIT, &cargo->file, err)) return false;
    GnBundleTrailer trailer;
    size_t room = cargo->file.size - sizeof trailer;
    const uint8_t *end = (const uint8_t *)cargo->file.data + room;
    memcpy(&trailer, end, sizeof trailer);
    if (trailer.magic != GN_TRAILER_MAGIC || trailer.bundle_size > room ||
        trailer.code_size > room - trailer.bundle_size)
        return gn_fail(err, "this file holds no game. `gnista export --linux` adds one at its end, "
                            "which `strip` or a broken download would cut off");
    cargo->bundle = (GnBytes){end - trailer.bundle_size, trailer.bundle_size};
    return load_code(cargo, (GnBytes){cargo->bundle.data - trailer.code_size, trailer.code_size},
                     err);
}
