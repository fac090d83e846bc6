#!/bin/bash
# Variants, known failures, skipping, names, shards, and what CI systems make of the output.
# shellcheck source=tests/e2e/grey.sh
source "$(dirname "$0")/grey.sh"

test_a_variant_holds_only_what_differs() {
    grey a A
    grey b A
    grey near A 'tolerance 1'
    gnista accept >/dev/null
    local before
    before=$(snapshot golden_frames)
    paint b B
    paint near B
    exits 1 gnista check --variant arm
    same "$(advice)" 'gnista accept scenarios/b.scn --variant arm'
    exits 0 gnista accept --variant arm
    same "$(ls golden_frames.arm)" b
    exits 0 gnista check --variant arm
    exits 1 gnista check
    paint b A
    exits 1 gnista check --variant arm
    exits 0 gnista accept --variant arm --from gnista-out
    same "$(ls golden_frames.arm)" ''
    exits 0 gnista accept --variant arm --exact
    same "$(ls golden_frames.arm)" near
    same "$(snapshot golden_frames)" "$before"
    rm scenarios/near.scn
    exits 0 gnista accept --variant arm --prune
    same "$(echo golden_frames*/*)" 'golden_frames/a golden_frames/b'
    exits 2 gnista check --variant ../x
    exits 2 gnista check --variant "$(printf 'v%.0s' {1..64})"
    exits 0 gnista check --variant "$(printf 'v%.0s' {1..63})"
}

test_known_failures_and_skips_are_shown_and_counted() {
    for name in fine known skipped; do grey $name A; done
    gnista accept >/dev/null
    grey known B 'known-failure "bug <12>"'
    write scenarios/crash.scn 'command exit 1' 'known-failure "later"'
    write scenarios/skipped.scn 'command touch ../ran' 'skip "too slow"'
    local before
    before=$(snapshot golden_frames)
    exits 0 gnista check
    says 'known  known' 'known failure: bug <12>' 'frame 0 differs' 'skip   skipped' \
        '1 ok, 0 failing, 2 known to fail, 1 skipped'
    same "$(report)" '0 crash:known-failure known:known-failure skipped:skipped'
    same "$(jq -c '[.passed, .failed, .known_failures, .skipped]' gnista-out/results.json)" '[1,0,2,1]'
    same "$(xmllint --xpath 'concat(//testsuite/@skipped, //testcase[@name="known"]/skipped/@message)' \
        gnista-out/junit.xml)" '3known failure: bug <12>'
    exits 0 gnista accept --prune
    says '3 left alone'
    exits 0 gnista accept --from gnista-out
    same "$(snapshot golden_frames)" "$before"
    [[ ! -e ran ]]
    paint known A
    write scenarios/broken.scn 'game ./nowhere.so' 'known-failure "no excuse"'
    exits 2 gnista check
    says 'it passes now'
    same "$(report)" '2 broken:error crash:known-failure known:different skipped:skipped'
}

test_strict_fails_on_an_orphan() {
    grey a A
    grey b A
    gnista accept >/dev/null
    rm scenarios/b.scn
    exits 0 gnista check
    exits 1 gnista check --strict
    same "$(report)" '1 golden_frames/b:different'
    exits 0 sh -c "$(advice)"
    exits 0 gnista check --strict
}

test_accept_takes_names() {
    for name in walk walk/slow ui/menu ui/title other; do grey $name A; done
    mkdir walk
    exits 0 gnista accept walk ui
    same "$(cd golden_frames && find . -name frames.txt | sort | xargs)" \
        './ui/menu/frames.txt ./ui/title/frames.txt ./walk/frames.txt'
    exits 2 gnista accept othre
    says "did you mean 'other'"
    exits 1 gnista check
    exits 0 gnista accept --from gnista-out other
    exits 1 gnista check
    same "$(report)" '1 walk/slow:different'
}

test_shards_merge_into_one_report_and_none_may_be_missing() {
    for i in {1..5}; do grey "s$i" A; done
    gnista accept >/dev/null
    paint s1 B
    paint s2 B
    for i in 1 2 3; do gnista check --shard $i/3 --out "all/$i" >"log$i" || true; done
    grep -qF 'shard 2/3' log2
    same "$(jq -c .shards all/2/results.json)" '[{"index":2,"count":3,"variant":null}]'
    exits 2 gnista report all/1 all/3
    same "$(report)" '2 shard 2/3:error s1:different'
    exits 2 gnista report all/3 nowhere --out some
    says 'nowhere: there is no such folder'
    exits 1 gnista report gnista-out all/2 all/2
    exits 1 gnista report all/* --out all
    for out in gnista-out all; do
        same "$(report_in $out) $(jq .passed $out/results.json)" '1 s1:different s2:different 3'
    done
    gnista check --out whole >/dev/null || true
    same "$(grep -c data:image/png gnista-out/index.html)" "$(grep -c data:image/png whole/index.html)"
    exits 0 gnista accept --from gnista-out
    exits 0 gnista check

    grey s6 A
    gnista check --shard 2/3 --out all/2 >/dev/null
    exits 2 gnista report all/{1,2,3}
}

test_shards_of_two_variants_are_counted_apart() {
    grey a A
    grey b A
    gnista accept >/dev/null
    for variant in arm mac; do
        paint a "${variant:0:1}"
        for i in 1 2; do gnista check --variant $variant --shard $i/2 --out $variant$i >/dev/null || true; done
    done
    exits 2 gnista report arm1 arm2 mac1
    says 'shard 2/2 of mac'
    exits 1 gnista report arm? mac?
    same "$(jq -r '.scenarios[] | "\(.name).\(.variant)"' gnista-out/results.json | xargs)" \
        'a.arm a.mac b.arm b.mac'
    for variant in arm mac; do
        paint a "${variant:0:1}"
        exits 0 gnista accept --from gnista-out --variant $variant
        exits 0 gnista check --variant $variant --out after
    done
}

test_github_gets_no_more_than_ten_annotations() {
    for i in {1..10}; do grey "s$i" A; done
    GITHUB_ACTIONS=true exits 1 gnista check
    same "$(grep -c '^::error file=' "$OUT")" 10
    grey s11 A
    GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary.md exits 1 gnista check
    same "$(grep -c '^::error' "$OUT") $(grep -c '^<details>' summary.md)" '10 11'
    says '2 more tests fail, which the report shows:%0As10%0As11'
}

test_every_output_path_is_one_that_an_artefact_upload_takes() {
    local names=('a:b' 'a%3Ab' 'why?/<"x">|*' $'line\nbreak' index.html gnista-record)
    for name in "${names[@]}"; do write "scenarios/$name.scn" 'command printf "P5 1 1 255 A"'; done
    exits 1 gnista check
    same "$(find gnista-out -name $'*[":<>|*?\r\n]*' -o -name '.*')" ''
    exits 0 gnista accept --from gnista-out
    says '6 written'
    exits 0 gnista check
}

# The names are those that junit-10.xsd, of Jenkins's xUnit plugin, allows in each element.
test_junit_has_only_what_jenkins_allows() {
    grey fine A
    gnista accept >/dev/null
    grey new A
    grey skipped A 'skip "no"'
    write scenarios/crash.scn 'command echo log >&2; exit 1'
    exits 3 gnista check --shard 1/1
    local -A attributes=([testsuites]='name time tests failures errors' [property]='name value'
        [testsuite]='name tests failures errors time skipped' [testcase]='name time classname'
        [failure]='type message' [error]='type message' [skipped]='type message')
    local all=" ${!attributes[*]} properties system-out system-err "
    for element in "${!attributes[@]}"; do
        same "$element $(xmllint --xpath "count(//$element) > 0 and count(//$element/@*[not(contains(
            ' ${attributes[$element]} ', concat(' ', name(), ' ')))]) = 0" gnista-out/junit.xml)" \
            "$element true"
    done
    same "$(xmllint --xpath "count(//*[not(contains('$all', concat(' ', name(), ' ')))])" \
        gnista-out/junit.xml)" 0
}

run_tests
