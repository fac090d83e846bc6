/* A moonshot executable on the host's disk. */
#ifndef GN_CAPTURE_HOST_ELF_FILE_H
#define GN_CAPTURE_HOST_ELF_FILE_H

#include "gnista/buffer.h"
#include "moonshot/abi/executable.h"

/* Reads a file into `contents`, which starts empty and needs freeing either way, and checks it as
 * gn_executable_read does. The error names the file. */
bool gn_elf_file_read(const char *path, GnRelease release, GnBuffer *contents, GnExecutable *out,
                      GnError *err);

#endif
