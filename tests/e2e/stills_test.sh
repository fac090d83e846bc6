#!/bin/bash
# Scenarios with `stills`, whose command copies the folder art/.
# shellcheck disable=SC2016
# shellcheck source=tests/e2e/stills.sh
source "$(dirname "$0")/stills.sh"

scenario() {
    write scenarios/ui.scn 'command cp -r ../art/. "$GNISTA_FRAMES"' stills "$@"
}

# accepted LINE...: three stills with their goldens, and a copy of those in before/.
accepted() {
    picture art/a.png aaaa
    picture art/b.PNG bbbb
    picture 'art/sub/c d.png' cccc
    scenario
    exits 0 gnista accept
    cp -r golden_frames before
    scenario "$@"
}

touched() {
    { diff -rq before golden_frames || true; } | wc -l
}

goldens() {
    (cd "${1:-golden_frames}" && find . -type f -printf '%P\n' | sort | paste -sd,)
}

test_each_picture_is_a_test_with_one_file_for_its_golden() {
    accepted
    same "$(goldens)" 'ui/a.png,ui/b.png,ui/stills.txt,ui/sub/c d.png'
    cmp art/a.png golden_frames/ui/a.png
    exits 0 gnista check --strict
    same "$(results)" 'ui/a=ok ui/b=ok ui/sub/c d=ok'

    picture art/a.png aaza
    picture art/0.png 0000
    rm -r art/sub
    exits 1 gnista check
    says 'a.png: 1 pixel differs' '0.png is new' 'sub/c d.png is missing'
    same "$(results)" 'ui/0=different ui/a=different ui/b=ok ui/sub/c d=different'
    same "$(xmllint --xpath 'concat(count(//testcase), count(//failure))' gnista-out/junit.xml)" 43
    cmp art/a.png gnista-out/ui/a/actual.png
    same "$(touched)" 0
    exits 0 gnista accept
    same "$(goldens) $(touched)" 'ui/0.png,ui/a.png,ui/b.png,ui/stills.txt 3'
    exits 0 gnista check
    [[ ! -e gnista-out/ui/a ]]
    same "$(ls -A "$TMPDIR")" ''
}

test_accept_takes_only_the_stills_that_it_names() {
    accepted
    picture art/a.png zzzz
    picture art/b.PNG zzzz
    picture 'art/sub/c d.png' zzzz
    exits 2 gnista accept ui/aa
    says "there is no still 'ui/aa'; did you mean 'ui/a'?"
    exits 0 gnista accept ui/a.png ui/sub
    exits 1 gnista check
    same "$(results)" 'ui/a=ok ui/b=different ui/sub/c d=ok'
    says '`gnista accept ui/b`'
}

test_evidence_from_elsewhere_is_used_once_and_only_while_it_is_true() {
    accepted
    picture art/a.png zzzz
    picture art/b.PNG yyyy
    picture art/new.png nnnn
    rm -r art/sub
    exits 1 gnista check --out ci
    mv art elsewhere
    exits 0 gnista accept --from ci ui/a
    same "$(touched)" 1
    picture golden_frames/ui/b.png xxxx
    exits 1 gnista accept --from ci
    says 'its golden has changed since'
    same "$(goldens)" 'ui/a.png,ui/b.png,ui/new.png,ui/stills.txt'
    cp before/ui/a.png before/ui/b.png golden_frames/ui
    picture ci/ui/b/actual.png evil
    exits 2 gnista accept --from ci
    says 'accepted once already' 'not the picture that the report lists'
    cmp before/ui/a.png golden_frames/ui/a.png
    cmp before/ui/b.png golden_frames/ui/b.png
}

test_a_still_that_does_not_repeat_is_accepted_by_no_route() {
    accepted
    picture art/b.PNG yyyy
    picture scenarios/0.png 0000
    picture scenarios/1.png 1111
    write scenarios/ui.scn stills \
        'command cp -r ../art/. "$GNISTA_FRAMES"; echo >>runs; cp $(($(wc -l <runs) % 2)).png "$GNISTA_FRAMES/a.png"'
    exits 1 gnista check
    says 'two runs drew it differently'
    cmp scenarios/1.png gnista-out/ui/a/first-run.png
    cmp scenarios/0.png gnista-out/ui/a/second-run.png
    exits 3 gnista accept --from gnista-out ui/a
    exits 1 gnista accept
    cmp before/ui/a.png golden_frames/ui/a.png
    cmp art/b.PNG golden_frames/ui/b.png

    write scenarios/ui.scn stills 'command cp 0.png "$GNISTA_FRAMES"; mkdir once'
    exits 3 gnista accept
    says 'a second run failed'
    same "$(touched)" 1
}

test_a_command_that_fails_or_writes_nothing_removes_no_golden() {
    accepted
    write scenarios/ui.scn stills 'command cp ../art/a.png "$GNISTA_FRAMES"; exit 4'
    exits 3 gnista check
    same "$(results)" ui=crashed
    exits 3 gnista accept --from gnista-out
    exits 3 gnista accept
    write scenarios/ui.scn stills 'command cat ../art/a.png'
    exits 2 gnista accept
    says 'gave no stills'
    same "$(touched)" 0
}

test_accept_leaves_what_passes_unless_it_is_to_be_exact() {
    accepted 'tolerance 1' 'for sub/* allow 25%' 'for typo/* allow 1'
    picture art/a.png abab
    picture 'art/sub/c d.png' cczc
    exits 0 gnista check
    says 'which took tolerance 1' 'which took allow 1' "ui.scn:5: no still matches 'typo/*'"
    exits 0 gnista accept
    same "$(touched)" 0
    picture art/b.PNG bbzb
    exits 1 gnista check --tolerance 99
    says 'gnista accept ui/b --tolerance 99'
    exits 0 gnista check --allow 1
    exits 0 gnista accept --allow 1
    same "$(touched)" 0
    exits 0 gnista accept --exact --allow 1
    same "$(touched)" 3
}

test_a_still_may_be_skipped_or_known_to_fail() {
    accepted 'for a known-failure "too dark"' 'for sub/* skip "slow"'
    exits 1 gnista check
    says 'it passes now'
    picture art/a.png zzzz
    rm -r art/sub
    exits 0 gnista check
    says '1 ok, 0 failing, 1 known to fail, 1 skipped'
    exits 0 gnista accept
    same "$(touched)" 0

    scenario 'known-failure "all of it"'
    exits 0 gnista check
    says '1 ok, 0 failing, 2 known to fail'
    cp -r before/ui/{a.png,sub} art
    exits 1 gnista check
    says 'it passes now'
}

test_a_variant_holds_only_the_stills_that_differ() {
    accepted
    picture art/a.png zzzz
    exits 0 gnista accept --variant arm
    same "$(goldens golden_frames.arm) $(touched)" 'ui/a.png,ui/stills.txt 0'
    exits 0 gnista check --variant arm
    exits 1 gnista check
    picture art/a.png aaaa
    exits 1 gnista check --variant arm
    exits 0 gnista accept --variant arm --from gnista-out
    same "$(goldens golden_frames.arm)" ''
    rm art/a.png
    exits 1 gnista accept --variant arm
    same "$(touched)" 0
}

test_pruning_takes_the_stills_and_spares_what_is_not_theirs() {
    write scenarios/ui/walk.scn 'command printf "P5 1 1 255 a"'
    accepted
    exits 0 gnista check --strict
    write golden_frames/ui/notes.txt mine
    rm scenarios/ui.scn
    exits 1 gnista check --strict
    exits 0 gnista accept --prune
    same "$(goldens)" 'ui/notes.txt,ui/walk/first.png,ui/walk/frames.txt,ui/walk/last.png'
}

test_a_scenario_may_go_from_frames_to_stills_and_back() {
    accepted
    sed -i /^stills/d scenarios/ui.scn
    exits 0 gnista accept
    same "$(goldens)" 'ui/first.png,ui/frames.txt,ui/last.png'
    scenario
    exits 1 gnista check
    never_says first.png
    exits 0 gnista accept
    same "$(touched)" 0
}

test_pictures_in_a_folder_that_gnista_never_marked_are_not_removed() {
    accepted
    rm golden_frames/ui/stills.txt
    exits 0 gnista check
    picture golden_frames/ui/holiday.png hhhh
    exits 2 gnista accept
    exits 2 gnista accept
    says "holiday.png may not be gnista's"
    [[ -e golden_frames/ui/holiday.png ]]
}

test_a_bad_or_uncompared_file_is_named_and_stops_no_other() {
    accepted
    echo text >art/a.png
    cp art/b.PNG art/B.png
    touch art/x.jpg art/.y.png
    echo text >'golden_frames/ui/sub/c d.png'
    exits 2 gnista accept
    says 'a.png: this is not a PNG' 'letter case aside' 'x.jpg is no frame' '.y.png is no frame'
    same "$(touched)" 0
    exits 2 gnista check
    same "$(results)" 'ui/B=error ui/a=error ui/b=error ui/sub/c d=ok ui=ok'
}

test_findings_about_frames_name_their_files() {
    accepted
    write scenarios/ui.scn 'command cp -r ../art/. "$GNISTA_FRAMES"' 'keep all'
    exits 0 gnista accept
    picture 'art/sub/c d.png' cczc
    rm art/a.png
    exits 1 gnista check
    says ', before b.PNG' ': sub/c d.png' 'frame 1, sub/c d.png: 1 pixel differs'
}

test_a_name_takes_only_its_own_still_where_a_folder_or_a_suffix_shares_it() {
    local name from
    for from in '' --from; do
        rm -rf golden_frames before
        for name in a a/b x x.png k.scn; do picture "art/$name.png" aaaa; done
        scenario
        exits 0 gnista accept
        cp -r golden_frames before
        picture other.png zzzz
        find art -type f -exec cp other.png {} ';'
        exits 1 gnista check
        exits 0 gnista accept ${from:+--from gnista-out} ui/a ui/x.png ui/k.scn
        same "$(touched)" 3
        for name in a x.png k.scn; do cmp other.png "golden_frames/ui/$name.png"; done
        exits 0 gnista accept ${from:+--from gnista-out} ui/a/
        same "$(touched)" 4
    done
}

test_stills_outside_the_working_tree_are_accepted_as_advised_and_by_name() {
    local path
    for path in tests/ui.scn sub/scenarios/deep/ui.scn; do
        write "$path" "command cp -r '$PWD/art/.' \"\$GNISTA_FRAMES\"" stills
        picture art/a.png aaaa
        picture art/b.png bbbb
        exits 1 gnista check "$path" --out elsewhere
        says "\`gnista accept $path\`"
        exits 0 gnista accept "$path"
        picture art/a.png cccc
        picture art/b.png dddd
        exits 1 gnista check "$path"
        exits 0 gnista accept "$(jq -r '.scenarios[0].name' gnista-out/results.json)"
        exits 1 gnista check "$path"
        same "$(results | sed 's|deep/||g')" 'ui/a=ok ui/b=different'
    done
}

test_a_still_cannot_have_a_scenario_s_name() {
    accepted
    write scenarios/ui/a.scn 'command cat ../../art/b.PNG'
    exits 0 gnista accept scenarios/ui/a.scn
    exits 2 gnista check
    says "another test's golden"
}

test_a_pipe_among_the_pictures_is_an_error_and_no_hang() {
    accepted
    mkfifo art/pipe.png
    exits 2 timeout -s KILL 60 gnista check
    says 'pipe.png: this is a pipe, not a PNG'
    exits 2 timeout -s KILL 60 gnista diff --by-name before/ui art
    exits 2 timeout -s KILL 60 gnista diff before/ui art
    says 'pipe.png: this is a pipe, not a PNG'
}

test_evidence_that_has_been_removed_is_out_of_date() {
    accepted
    picture art/a.png zzzz
    exits 1 gnista check
    rm -r gnista-out/ui/a
    exits 1 gnista accept --from gnista-out
    says 'gnista-out/ui/a is out of date: its files are gone'
}

test_diff_writes_into_neither_of_its_folders() {
    accepted
    exits 2 gnista diff --by-name before/ui art --out art
    says '--out would write among the pictures'
    same "$(goldens art)" 'a.png,b.PNG,sub/c d.png'
}

test_no_picture_is_removed_through_a_link_to_a_folder() {
    accepted
    picture photos/mine.png mmmm
    ln -s ../../photos golden_frames/ui/linked
    exits 2 gnista accept
    says 'linked/mine.png may not be gnista'
    mv scenarios/ui.scn scenarios/other.scn
    exits 0 gnista accept --prune-only
    same "$(goldens)" ''
    same "$(goldens photos)" mine.png
}

test_an_accept_that_cannot_write_a_still_leaves_its_evidence() {
    accepted
    picture art/new/e.png eeee
    exits 1 gnista check
    touch golden_frames/ui/new
    exits 2 gnista accept
    rm golden_frames/ui/new
    exits 0 gnista accept --from gnista-out
    cmp art/new/e.png golden_frames/ui/new/e.png
}

run_tests
