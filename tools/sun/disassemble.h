/* Bytecode as text, for people. */
#ifndef GN_TOOLS_SUN_DISASSEMBLE_H
#define GN_TOOLS_SUN_DISASSEMBLE_H

#include "gnista/buffer.h"
#include "gnista/errors.h"

/* Verifies a file and adds its listing to `out`. It needs no host. */
bool gn_sun_disassemble(const char *path, GnBytes bytecode, GnBuffer *out, GnError *err);

#endif
