#!/bin/bash
# Every scenario passes the same goldens on every host.
# shellcheck source=tests/e2e/moonshot_lib.sh
source "$(dirname "$0")/moonshot_lib.sh"

passes_on() {
    local out=$PWD
    cd "$ROOT" || return
    exits 0 gnista check --on "$1" --games "$BUILD/games" --out "$out"
}

test_every_scenario_passes_on_native() {
    passes_on native
}

test_every_scenario_passes_on_elf() {
    needs_moonshot
    passes_on elf
}

test_every_scenario_passes_on_qemu() {
    needs_moonshot
    passes_on qemu
}

run_tests
