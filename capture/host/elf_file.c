/* A file is read well past any release's limit, so that the loader can say what is wrong with it.
 */
#include "capture/host/elf_file.h"

#include "support/file.h"

#define ELF_FILE_LIMIT ((size_t)64 << 20)

bool gn_elf_file_read(const char *path, GnRelease release, GnBuffer *contents, GnExecutable *out,
                      GnError *err)
{
    if (!gn_file_read(path, ELF_FILE_LIMIT, contents, err)) return false;
    return gn_executable_read(gn_buffer_bytes(contents), release, out, err) ||
           gn_fail(err, "%s: %s", path, err->message);
}
