#!/bin/bash
# docs/testing-a-renderer.md, followed step by step on the Cairo example.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

test_both_routes_go_from_nothing_to_a_failing_report() {
    cp -r "$ROOT"/examples/cairo/{*.[ch],Makefile,scenarios} .
    make -s
    exits 1 ./clock_test
    says 'ten-past-ten: the golden is missing'
    exits 0 gnista accept
    says 'golden_frames/hours' 'golden_frames/ten-past-ten'
    exits 0 ./clock_test
    exits 0 gnista check
    never_says orphan
    exits 0 gnista accept --prune
    exits 0 ./clock_test

    sed -i 's/HOUR_HAND 30/HOUR_HAND 32/' clock.c
    make -sB
    exits 1 gnista check
    says 'frames 0-11 differ' 'pixels differ'
    grep -qF hours gnista-out/index.html
    exits 1 ./clock_test
    says 'pixels differ'
    grep -qF ten-past-ten gnista-out/index.html
    [[ -e gnista-out/ten-past-ten/000000.diff.png ]]
    exits 0 gnista accept --from gnista-out
    exits 0 ./clock_test
    exits 0 gnista check
}

test_the_library_links_from_cxx() {
    write a.cpp '#include <gnista/capture.h>' '#include <cstdio>' 'int main() {' \
        '    auto result = gn_capture("dot", gn_pixels("abc", 1, 1, 0, GN_PIXELS_RGB));' \
        '    std::puts(result.message);' '    return result.status;' '}'
    PKG_CONFIG_PATH=$(gnista --pkg-config-path) pkg-config --cflags --libs gnista-capture |
        xargs c++ -Wall -Wextra -pedantic -Werror a.cpp
    exits 1 ./a.out
    exits 0 gnista accept
    exits 0 ./a.out
}

run_tests
