/* Linux ignores what follows an executable's own bytes, so no linker is needed. */
#include <elf.h>
#include <string.h>

#include "support/file.h"
#include "support/path.h"
#include "tools/export/export.h"

#define PART_LIMIT ((size_t)256 << 20)

bool gn_export_executable(const char *code, GnBytes bundle, GnBuffer *out, GnError *err)
{
    char *port = gn_path_resource("gnista-desktop");
    GnBuffer library = {0};
    bool ok = (gn_path_exists(port) ||
               gn_fail(err,
                       "this gnista was built without SDL2, so it has no %s: run `make deps` "
                       "in its source, and build it again",
                       port)) &&
              gn_file_read(port, PART_LIMIT, out, err) &&
              gn_file_read(code, PART_LIMIT, &library, err) &&
              ((library.size > SELFMAG && memcmp(library.data, ELFMAG, SELFMAG) == 0) ||
               gn_fail(err, "%s: this is not a shared object", code));
    if (ok) {
        GnBundleTrailer trailer = {library.size, bundle.size, GN_TRAILER_MAGIC};
        gn_buffer_add(out, library.data, library.size);
        gn_buffer_add(out, bundle.data, bundle.size);
        gn_buffer_add(out, &trailer, sizeof trailer);
    }
    gn_buffer_free(&library);
    free(port);
    return ok;
}
