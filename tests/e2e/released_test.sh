#!/bin/bash
# Programs that were written against the last release build against this one, and pass its goldens.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

test_released_programs_build_against_an_installation_and_pass_their_goldens() {
    exits 0 make -C "$ROOT" install BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" PREFIX="$PWD/prefix"
    PATH=$PWD/prefix/bin:${PATH#"$BUILD":}
    cp -r "$ROOT/tests/compat/programs" .
    cd programs
    exits 0 make
    exits 0 gnista check
    says '2 ok, 0 failing'
    if [[ -e build/games/parts.elf ]]; then exits 0 gnista check --on elf; fi
    exits 0 ./renderer
    same "$(./embedder)" 42
}

test_a_cpp_game_builds_beside_headers_of_its_own_with_the_same_names() {
    for name in core/base.h base.h input.h; do write "$name" '#error this is not gnista'; done
    write game.cc '#include <error.h>' '#include <gnista.h>' \
        'static_assert(GN_VERSION_NUMBER >= 100, "a version");' \
        'extern "C" int gn_main() { return gn_name_key("123456789") != 0xCBF43926u; }'
    PKG_CONFIG_PATH=$(gnista --pkg-config-path) pkg-config --cflags --libs gnista |
        xargs c++ -I. -Wall -Wextra -Werror -shared -fPIC game.cc -o game.so
    write a.scn 'game ./game.so' 'frames 1'
    exits 0 gnista run a.scn
}

run_tests
