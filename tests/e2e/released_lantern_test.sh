#!/bin/bash
# lantern as it was released, with its scenarios and goldens. It holds the small player to its
# promise: every game of that release runs on moonshot 0.2.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

released_lantern() {
    cp -r "$ROOT/tests/compat/lantern/." .
    exits 0 gnista pack games/lantern --strict -o build/games/lantern.pak
}

hashes() {
    awk 'NR > 1 { print $1, $3, $4 }' "$1"
}

test_it_gives_its_released_frames() {
    released_lantern
    exits 0 gnista check
    says '3 ok, 0 failing'
}

test_the_small_player_fits_moonshot_0_2_and_gives_the_same_frames_there() {
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    local size
    size=$(stat -c %s "$BUILD/player.elf")
    ((size <= 65536)) || fail "player.elf has $size bytes, and moonshot 0.2 loads 65536"
    released_lantern
    exits 0 gnista disk games/lantern --system 0.2 -o disk.img
    echo 'system 0.2' >>scenarios/lantern/pause.scn
    exits 0 gnista run scenarios/lantern/pause.scn --on elf
    same "$(hashes "$OUT")" "$(hashes golden_frames/lantern/pause/frames.txt)"
}

run_tests
