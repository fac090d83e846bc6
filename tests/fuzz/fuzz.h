/* What a fuzz target defines. libFuzzer calls it under `make fuzz`, and replay.c in `make test`. */
#ifndef GN_TESTS_FUZZ_FUZZ_H
#define GN_TESTS_FUZZ_FUZZ_H

#include "gnista/bytes.h"

/* Feeds one input to a reader, and returns 0. It must neither crash nor leak. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
