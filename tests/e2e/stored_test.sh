#!/bin/bash
# Frozen samples from tests/compat that only the command can open whole.
# shellcheck source=tests/e2e/stills.sh
source "$(dirname "$0")/stills.sh"

test_a_stored_golden_of_stills_still_passes_and_still_judges() {
    cp -r "$ROOT/tests/compat/stills/." .
    exits 0 gnista check
    same "$(results)" 'gallery/plain=ok gallery/text/bold 1=ok'
    exits 1 gnista check --variant dark
    cp golden_frames.dark/gallery/plain.png scenarios/drawn
    exits 0 gnista check --variant dark
    exits 1 gnista check
    same "$(results)" 'gallery/plain=different gallery/text/bold 1=ok'
}

run_tests
