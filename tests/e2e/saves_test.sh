#!/bin/bash
# `saves on`, `golden none` and expectations, through check and accept.
# shellcheck source=tests/e2e/moonshot_lib.sh
source "$(dirname "$0")/moonshot_lib.sh"

# scenario LINE...: writes scenarios/a.scn for the clerk fixture.
scenario() {
    write scenarios/a.scn "game $FIXTURES/clerk.so" 'window 8 8' 'frames 4' "$@"
}

test_the_golden_holds_what_was_written_on_every_host() {
    needs_moonshot
    write scenarios/root/old 'old' && write scenarios/root/deep/kept 'kept'
    scenario 'saves on' 'files root' \
        'args write deep/open text write . dot write "a b" "" count tmp remove tmp remove old'
    exits 0 gnista accept
    same "$(cat golden_frames/a/saves.txt)" \
        $'gnista-saves 1\nfile %2E\nfile a%20b\nfile deep/open\nremoved old'
    same "$(cat golden_frames/a/saves/{%2E,a%20b,deep/open})" dottext
    exits 0 gnista check
    exits 0 gnista check --game "$FIXTURES/clerk.elf"
    exits 0 gnista check --on qemu
}

test_a_changed_save_fails_with_the_same_frames_and_can_be_accepted() {
    write scenarios/root/old 'old'
    scenario 'saves on' 'files root' 'args write best 1234 write gone x'
    exits 0 gnista accept
    write golden_frames/a/saves/mine 'a stranger'
    scenario 'saves on' 'files root' 'args write best 12X45 write new y remove old'
    exits 1 gnista check
    says 'the saved file best differs at offset 2; its size is 5, and 4 in the golden' \
        'the saved file gone is missing' 'the saved file new is not in the golden' \
        'the file old is removed'
    same "$(cat gnista-out/a/saves/best)" 12X45
    exits 0 gnista accept --from gnista-out
    same "$(echo golden_frames/a/saves/*)" "$(echo golden_frames/a/saves/{best,mine,new})"
    exits 0 gnista check

    rm golden_frames/a/saves/best && exits 1 gnista check
    scenario && exits 1 gnista check && says 'the golden holds saves'
    exits 0 gnista accept
    [[ ! -e golden_frames/a/saves.txt && ! -e golden_frames/a/saves/new && -e golden_frames/a/saves/mine ]]
    scenario 'saves on' && exits 1 gnista check && says 'the golden has no saves.txt'
}

test_the_frozen_golden_with_saves_passes() {
    cp -r "$ROOT/tests/compat/saves/." .
    exits 0 gnista check --games "$FIXTURES"
    sed -i 's/$/  \r/' golden_frames/clerk/saves.txt
    exits 0 gnista check --games "$FIXTURES"
}

test_a_false_expectation_is_never_accepted() {
    scenario 'at end expect frame == 3' && exits 0 gnista accept
    cp -r golden_frames before
    scenario 'at end expect frame == 7' 'args count other-frames count other-frames'
    exits 1 gnista check && says 'frame is 3' 'differ'
    never_says 'makes them the goldens'
    exits 3 gnista accept --from gnista-out && says "that run failed"
    exits 1 gnista accept && says 'frame is 3'
    diff -r before golden_frames
}

test_golden_none_is_judged_by_its_demands_alone() {
    scenario 'golden none' 'at end expect frame == 3'
    exits 0 gnista check
    exits 0 gnista accept && says 'keeps no golden'
    [[ ! -e golden_frames ]]
    scenario 'golden none' 'at end expect frame == 4'
    exits 1 gnista check && says 'frame is 3'
    never_says 'the golden is missing'
    exits 1 gnista accept
    exits 3 gnista accept --from gnista-out && says "that run failed"
    scenario 'golden none' 'args exit 2' && exits 3 gnista check
    scenario 'golden none' 'args exit 2' 'exit 2' && exits 0 gnista check
    [[ ! -e golden_frames ]]

    scenario && exits 0 gnista accept
    scenario 'golden none' 'args count a count a'
    exits 0 gnista check && says 'golden_frames/a is not used'
}

test_the_report_counts_unchecked_expectations() {
    needs_moonshot
    scenario 'golden none' 'at end expect frame == 3' 'at frame 1 expect frame == 1'
    exits 0 gnista check --game "$FIXTURES/clerk.elf" && says '2 expectations were not checked'
    grep -q '"unchecked_expectations": 2' gnista-out/results.json
    exits 0 gnista check
    grep -q '"unchecked_expectations": 0' gnista-out/results.json
}

test_run_prints_the_declared_values_in_a_manifest() {
    scenario && exits 0 gnista accept
    exits 0 gnista run scenarios/a.scn --declared
    same "$(sed -n 's/.*  # //p' "$OUT")" $'frame=0\nframe=1\nframe=2 "late one"=-5\nframe=3'
    cp "$OUT" golden_frames/a/frames.txt && exits 0 gnista check
    exits 2 gnista run scenarios/a.scn --declared --game "$FIXTURES/clerk.elf"
}

run_tests
