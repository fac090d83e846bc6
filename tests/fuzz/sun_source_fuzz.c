/* Any text either compiles to bytecode that loads, or has errors. It can include the frozen
 * samples. */
#include "gnista/sun/compile.h"
#include "tests/fuzz/sun_exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnSunProgram program;
    bool compiled = gn_sun_compile_within("tests/compat/sun", "fuzz.sun", (GnBytes){data, size},
                                          &host, &program);
    GN_ASSERT(compiled == (program.errors.size == 0));
    if (compiled) GN_ASSERT(exercise(gn_buffer_bytes(&program.bytecode)));
    gn_sun_program_free(&program);
    return 0;
}
