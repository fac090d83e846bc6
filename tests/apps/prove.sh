#!/bin/bash
# `make test-apps`: Debian's own builds of programs that know nothing of gnista, with no network
# where that can be had. Each scenario here is accepted and then checked ten times, the last five
# with every processor busy. A run without its input must end in another picture.
#
# Usage: prove.sh [WORD], for the scenarios with that word in their name. CHECKS=N is another number
# of checks. With KEEP=DIR, the first and the last picture of each are left there.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"

offline=()
if unshare -rn true 2>/dev/null; then offline=(unshare -rn); fi

last_hash() {
    tail -n 1 "$1" | cut -d' ' -f4
}

# Each loop ends by itself if this test does.
keep_processors_busy() {
    local i test=$BASHPID
    for ((i = 0; i < $(nproc); i++)); do
        while [[ -d /proc/$test ]]; do :; done &
    done
}

proves() {
    local name=$1 checks=${CHECKS:-10} i
    mkdir scenarios
    cp -r "$ROOT"/tests/apps/*-game scenarios
    cat "$ROOT/tests/apps/$name.scn" - <<<"timeout 120" >"scenarios/$name.scn"
    exits 0 "${offline[@]}" gnista accept
    if [[ -n ${KEEP:-} ]]; then
        install -D "golden_frames/$name/first.png" "$KEEP/$name.first.png"
        install -D "golden_frames/$name/last.png" "$KEEP/$name.last.png"
    fi
    if grep -qE '^at .* (key|mouse|text) ' "scenarios/$name.scn"; then
        grep -vE '^at .* (key|mouse|text) ' "scenarios/$name.scn" >scenarios/idle.txt
        exits 0 "${offline[@]}" gnista run scenarios/idle.txt
        [[ $(last_hash "$OUT") != $(last_hash "golden_frames/$name/frames.txt") ]] ||
            fail "the input did not change the last frame of $name"
    fi
    for ((i = 0; i < checks; i++)); do
        if ((i == checks / 2)); then keep_processors_busy; fi
        exits 0 "${offline[@]}" gnista check
    done
}

for scenario in "$ROOT"/tests/apps/*.scn; do
    name=$(basename "$scenario" .scn)
    eval "test_$name() { proves $name; }"
done
run_tests
