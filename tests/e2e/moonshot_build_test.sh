#!/bin/bash
# moonshot-cc, as a user's own game meets it.
# shellcheck source=tests/e2e/moonshot_lib.sh
source "$(dirname "$0")/moonshot_lib.sh"

# builds STATUS SOURCE [OPTION...]
builds() {
    needs_moonshot
    write 'my game.c' '#include "gnista.h"' "$2"
    exits "$1" moonshot-cc -O2 -I"$ROOT" -I"$ROOT/include" 'my game.c' "${@:3}" -o 'my game.elf'
    (($1 == 0)) || [[ ! -e 'my game.elf' ]] || fail 'a refused executable was left behind'
}

runs() {
    write a.scn 'game "my game.elf"' 'ticks 5' "system $2"
    exits "$1" gnista run a.scn
}

test_a_game_has_data_a_deep_stack_and_an_exit_code_on_every_release() {
    builds 0 'static volatile int given = 40, zero; static int (*volatile next)(void) = gn_main;
        int gn_main(void) {
            volatile char deep[200000]; deep[0] = 2;
            gn_system_print("hello\n");
            return -(given + zero + deep[0]) * (next == gn_main);
        }'
    local release
    for release in 0.2 0.7; do
        runs 3 $release
        says hello 'exited with code -42'
    done
}

test_a_stack_overflow_faults_even_on_0_2_and_leads_to_its_line() {
    builds 0 'int gn_main(void) { volatile char deep[300000]; deep[0] = 0; return deep[0]; }' -g
    runs 3 0.2
    says 'because its stack overflowed'
    exits 0 addr2line -e 'my game.debug' "$(grep -o 'instruction 0x[0-9a-f]*' "$ERR" | cut -c13-)"
    says 'my game.c:2'
    builds 0 'int gn_main(void) { volatile char deep[300000]; deep[0] = 0; return deep[0]; }' \
        -Wl,--defsym=GN_STACK_BYTES=400000
    runs 0 0.2
}

test_the_size_limit_is_exact() {
    local source='const char art[70000] = {1}; int gn_main(void) { return art[gn_system_ticks()]; }'
    builds 1 "$source"
    says 'over the limit of 65536'
    builds 0 "$source" --limit 262144
    local size
    size=$(wc -c <'my game.elf')
    builds 0 "$source" --limit "$size"
    builds 1 "$source" --limit $((size - 1))
    says "it is $size bytes, 1 over"
}

test_floating_point_is_refused_by_either_compiler() {
    local type
    for CC in gcc $(command -v clang); do
        for type in float double 'long double'; do
            CC=$CC builds 1 "volatile $type speed = 1; int gn_main(void) { return (int)(speed * 3); }"
            says 'moonshot has no floating point'
        done
    done
}

test_another_error_is_not_blamed_on_floating_point() {
    builds 1 'int gn_main(void) { GN_ASSERT(missing); return 0; }'
    never_says 'floating point'
}

test_a_source_given_as_the_output_is_not_lost() {
    needs_moonshot
    write game.c 'int gn_main(void) { return 0; }'
    exits 1 moonshot-cc -o game.c game.elf
    says 'game.c: -o names the file to write'
    grep -q gn_main game.c
}

test_vector_and_x87_instructions_are_refused() {
    local instruction
    for instruction in 'pxor %xmm0,%xmm0' 'vpxor %ymm1,%ymm1,%ymm1' 'paddb %mm0,%mm1' fld1 \
        'fildl (%rsp)' 'ldmxcsr (%rsp)' vzeroupper; do
        builds 1 "int gn_main(void) { __asm__(\"$instruction\"); return 0; }"
        says 'cannot run SSE, AVX, MMX or x87' "in gn_main: ${instruction%% *}"
    done
}

test_what_nothing_would_set_up_is_refused() {
    builds 1 'volatile int n; __attribute__((constructor)) void early(void) { n = 1; }
        int gn_main(void) { return n; }'
    says 'no constructors'
    builds 1 '_Thread_local int n; int gn_main(void) { return n++; }'
    says 'no thread-local storage'
}

test_every_game_loads_on_the_oldest_and_the_newest_release() {
    needs_moonshot
    local game release
    for game in "$BUILD"/games/*.elf; do
        for release in 0.2 0.7; do
            write a.scn 'frames 2' "system $release"
            exits 0 gnista run a.scn --game "$game"
        done
    done
}

run_tests
