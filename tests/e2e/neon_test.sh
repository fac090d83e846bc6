#!/bin/bash
# The NEON kernels, cross-compiled and run under emulation.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

test_the_neon_kernels_equal_the_model() {
    local tool
    for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
    aarch64-linux-gnu-gcc -std=c11 -O1 -Wall -Wextra -Werror -static -I"$ROOT" -I"$ROOT/include" \
        -ffunction-sections -Wl,--gc-sections \
        "$ROOT"/tests/render/neon_check.c "$ROOT"/tests/support/{draw,canvas}_model.c \
        "$ROOT"/core/{arena,error,fixed,font8x8,format,harness,random,utf8}.c \
        "$ROOT"/core/assets/{map,records}.c "$ROOT"/render/small_font.c \
        "$ROOT"/render/{canvas,raster,raster/kernels,view}/*.c -lm -o check
    exits 0 qemu-aarch64 ./check
    says 'equal the model'
}

run_tests
