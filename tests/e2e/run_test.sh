#!/bin/bash
# gnista run: the manifest, pictures, and every way for a run to end.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

test_standard_output_is_the_manifest_alone_and_its_hash_is_xxh3() {
    puppet a 'at frame 1 key p tap' 'at frame 2 mark m'
    exits 0 gnista run scenarios/a.scn
    local hash
    hash=$(printf '\2\0\0\0%.0s' {1..16} | xxhsum -H3 | grep -oE '[0-9a-f]{16}')
    same "$(sed -n '1p;4p' "$OUT")" "gnista-frames 1"$'\n'"2 2 4x4 $hash m"
    same "$(wc -l <"$OUT")" 41
    same "$(cat "$ERR")" 'hello <&>'
}

test_png_chooses_frames_and_each_hashes_as_its_line_says() {
    puppet a 'at frame 7 mark m'
    gnista run scenarios/a.scn --png marks --out marks >frames.txt
    gnista run scenarios/a.scn --png 3-4 --out range >/dev/null
    gnista run scenarios/a.scn --png all >/dev/null
    same "$(echo marks/* range/*)" 'marks/000007.png range/000003.png range/000004.png'
    same "$(gnista hash gnista-out/*.png | cut -d' ' -f1,2)" "$(tail -n +2 frames.txt | cut -d' ' -f3,4)"
    exits 2 gnista run scenarios/a.scn --png 4-3
}

test_a_crash_a_hang_an_exit_code_and_a_stall_are_status_3_with_their_frame() {
    local -A words=([c]='SIGSEGV' [h]='made no call for 0.2 s' [x]='exited with code 7' [i]='at tick')
    for key in c h x i; do
        puppet a "at frame 5 key $key tap" 'clock 100'
        exits 3 gnista run scenarios/a.scn --timeout "$([[ $key == h ]] && echo 0.2 || echo 30)"
        says "${words[$key]}" 'scenarios/a.scn: frame 5, tick '
        same "$(wc -l <"$OUT")" 6
    done
}

test_an_event_that_never_fires_is_named() {
    puppet a 'at frame 2 key q tap' 'at frame 9 gap 3'
    exits 1 gnista run scenarios/a.scn
    says 'scenarios/a.scn:6:1: this event never fired: at frame 9 gap 3'
}

test_a_games_assertion_fails_the_run_unless_it_is_turned_off() {
    puppet a 'at frame 2 key a tap'
    exits 1 gnista run scenarios/a.scn
    says 'puppet.c:' 'expected key != GN_KEY_A'
    puppet a 'at frame 2 key a tap' 'rule assertion off'
    exits 0 gnista run scenarios/a.scn
}

test_a_game_is_found_by_name_by_path_or_by_option() {
    mkdir -p build/games 'my gämes'
    cp "$FIXTURES/puppet.so" build/games/toy.so
    cp "$FIXTURES/puppet.so" 'my gämes/other.so'
    write s/name.scn 'game toy' 'frames 1'
    write s/path.scn 'game "../my gämes/other.so"' 'frames 1'
    write s/none.scn 'frames 1'
    write s/slip.scn 'frames 1' 'game tyo'
    exits 0 gnista run s/name.scn
    exits 0 gnista run s/path.scn
    exits 0 gnista run s/none.scn --game build/games/toy.so
    exits 0 gnista run s/slip.scn --game other --games 'my gämes'
    exits 2 gnista run s/none.scn
    says 'names no game'
    exits 2 gnista run s/slip.scn
    says 's/slip.scn:2:6: ' "did you mean 'toy'?"
    same "$(cat "$OUT")" ''
}

test_a_file_that_is_no_game_is_bad_input() {
    write a.scn 'frames 1'
    write text.so 'hello'
    echo 'int other;' | cc -shared -x c - -o empty.so
    exits 2 gnista run a.scn --game text.so
    says text.so
    exits 2 gnista run a.scn --game empty.so
    says 'does not export'
    write a.scn 'frames 1' 'files nowhere'
    exits 2 gnista run a.scn --game "$FIXTURES/puppet.so"
    says 'a.scn:2:7: there is no folder nowhere'
}

test_a_game_that_uses_the_c_library_keeps_the_manifest_clean() {
    cc -shared -fPIC -x c - -o libc-game.so <<'C'
#include <stdio.h>
#include <stdlib.h>
long gn_syscall(long, long, long, long, long, long);
int gn_main(void) { puts("chatter"); gn_syscall(3, 0, 0, 1, 1, 5); exit(0); }
C
    write a.scn 'game libc-game.so' 'frames 9'
    exits 0 gnista run a.scn
    same "$(cut -d' ' -f1 "$OUT" | xargs) $(cat "$ERR")" 'gnista-frames 0 chatter'
}

test_no_fork_gives_the_same_frames() {
    puppet a 'at frame 3 resize 5 3' 'at tick 9 gap 4'
    same "$(gnista run scenarios/a.scn --no-fork)" "$(gnista run scenarios/a.scn)"
}

test_a_long_run_fits_in_the_memory_of_a_short_one() {
    write a.scn "game \"$FIXTURES/puppet.so\"" 'window 1 1' 'screen 1 1' 'frames 1000000'
    # A list of this run's frames would take 100 MB.
    same "$(ulimit -d 60000 && gnista run a.scn | wc -l)" 1000001
}

test_a_closed_pipe_or_a_full_disk_ends_the_run() {
    write a.scn "game \"$FIXTURES/puppet.so\"" 'window 1 1' 'frames 1000000000000'
    same "$({ gnista run a.scn || true; } | head -n 1)" 'gnista-frames 1'
    exits 2 sh -c 'gnista run a.scn >/dev/full'
    says 'cannot write to standard output'
    nothing_runs_here
}

test_every_command_has_help_with_an_example() {
    for command in $(gnista --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        exits 0 gnista "$command" --help
        says "Usage: gnista $command" 'Example:'
    done
    exits 2 gnista chek
    says "did you mean 'check'?"
    exits 2 gnista run --tiemout 3
    says "did you mean '--timeout'?"
}

test_a_file_that_cannot_be_reached_is_not_taken_for_a_missing_one() {
    puppet a
    ln -s keys files/keys # Even root cannot follow this link.
    exits 2 gnista run scenarios/a.scn
    says 'files/keys: cannot read: Too many levels'
}

test_closed_streams_lose_no_frames() {
    write a.scn "game \"$FIXTURES/puppet.so\"" 'window 4 4' 'frames 2000'
    same "$(gnista run a.scn <&- 2>&- | cksum)" "$(gnista run a.scn | cksum)"
}

test_an_error_cannot_steer_the_terminal() {
    write a.scn $'\033[2Jgame a'
    exits 2 gnista run a.scn
    says "unknown setting '\x1b[2Jgame'"
}

test_on_elf_never_takes_a_names_native_build() {
    mkdir -p build/games
    cp "$FIXTURES/puppet.so" build/games/toy.so
    write a.scn 'game toy' 'frames 1'
    exits 0 gnista run a.scn --on native
    exits 2 gnista run a.scn --on elf
    says 'has no toy.elf'
}

test_what_gn_main_returns_is_its_exit_code() {
    echo 'int gn_main(void) { return 5; }' | cc -shared -fPIC -x c - -o game.so
    write a.scn 'game game.so' 'frames 1'
    exits 3 gnista run a.scn
    says 'exited with code 5'
}

test_a_game_that_vanishes_with_code_0_is_no_pass() {
    write game.c '#include <unistd.h>' 'int gn_main(void) { _exit(0); }'
    cc -shared -fPIC game.c -o game.so
    write a.scn 'game game.so' 'frames 1'
    exits 3 gnista run a.scn
    says 'without calling exit'
}

test_a_missing_file_or_a_folder_is_no_file_however_often_it_is_read() {
    cc -shared -fPIC -I"$ROOT/include" -x c - -o game.so <<'C'
#include "gnista/syscall.h"
static int64_t size(const char *path) {
    return gn_syscall(GN_CALL_READFILE, (int64_t)path, 0, 0, 0, 0);
}
int gn_main(void) {
    if (size("file") != 4 || size("none") != -1 || size("none") != -1) return 1;
    return size("folder") != -1 || size("folder") != -1 || size("file") != 4 ? 2 : 0;
}
C
    mkdir -p root/folder
    write root/file abc
    write a.scn 'game game.so' 'files root' 'frames 1'
    exits 0 gnista run a.scn
}

run_tests
