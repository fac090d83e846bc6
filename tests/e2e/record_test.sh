#!/bin/bash
# The report is never greener than the truth, and evidence is used only for what it was made from.
# shellcheck source=tests/e2e/grey.sh
source "$(dirname "$0")/grey.sh"

test_scenarios_and_captures_share_the_report() {
    build_capturer one
    grey a A
    exits 1 ./one dot A
    gnista accept >/dev/null
    paint a B
    exits 1 gnista check
    exits 0 ./one dot A
    same "$(report)" '1 a:different'
    paint a A
    ABRUPT=1 exits 1 ./one dot B
    exits 0 gnista check
    says 'Captures, from test programs, in the same report: 0 ok, 1 failing'
    same "$(report)" '1 dot:different'
    ABRUPT=1 exits 0 ./one dot A
    same "$(report)" 0
    ABRUPT=1 exits 2 ./one dot -
    same "$(report)" '2 dot:error'

    cp one two
    exits 1 ./one dot B
    exits 0 ./two dot A
    says "$PWD/one captures under this name too"
    same "$(report)" '1 dot:different'
    [[ -e gnista-out/dot/000000.diff.png ]]
    exits 0 ./one dot A
    same "$(report)" 0

    local many=()
    for i in {1..70}; do many+=("n$i" A); done
    ABRUPT=1 exits 2 ./one "${many[@]}" last -
    same "$(jq -c '[.status, .failed]' gnista-out/results.json)" '[2,71]'
}

test_a_test_that_is_mended_by_another_name_turns_green() {
    build_capturer test ../bad
    exits 2 ./test @ A
    same "$(report)" '2 ../bad:error'
    build_capturer test good
    exits 1 ./test @ A
    exits 0 gnista accept
    exits 0 ./test @ A
    same "$(report)" 0
}

test_a_check_that_stops_early_shows_in_the_report() {
    grey a A
    write scenarios/b.scn 'command cd ..; if [ -e hold ]; then : >held; sleep 600; fi; cat paint/a'
    gnista accept >/dev/null
    for signal in TERM KILL; do
        rm -f hold held
        exits 0 gnista check
        touch hold
        gnista check -j 1 --timeout 0 >/dev/null &
        wait_until test -e held
        kill -s $signal $!
        wait $! 2>/dev/null || true
        wait_until nothing_runs_here
        [[ $(report) == '2 '*b:error ]] || fail "after $signal: $(report)"
    done
    rm hold
    exits 0 gnista check
    exits 2 gnista check --baseline nowhere
    same "$(report)" '2 gnista check:error a:error b:error'
}

test_append_keeps_the_others_even_side_by_side() {
    for i in {1..8}; do grey "s$i" A; done
    gnista accept >/dev/null
    paint s3 B
    printf '%s\n' scenarios/*.scn | xargs -P8 -n1 gnista check --append >/dev/null || true
    same "$(report) $(jq .passed gnista-out/results.json)" '1 s3:different 7'
    exits 0 gnista check --append scenarios/s1.scn
    exits 2 gnista check --append scenarios/s9.scn
    same "$(report)" '2 gnista check:error s3:different'
    grey s9 A
    exits 0 gnista accept s3 s9
    exits 0 gnista check --append scenarios/s9.scn
    exits 0 gnista check --append scenarios/s3.scn
    same "$(report) $(jq .passed gnista-out/results.json)" '0 9'
    exits 0 gnista check scenarios/s1.scn
    same "$(jq .passed gnista-out/results.json)" 1
}

test_stale_evidence_is_refused_with_its_reason() {
    grey a A
    grey b A
    gnista accept >/dev/null
    cp -r golden_frames first
    paint a B
    exits 1 gnista check
    grey a B 'frames 1'
    exits 1 gnista accept --from gnista-out
    says 'its scenario has changed since'
    grey a C '# A comment changes nothing.'
    gnista accept >/dev/null
    exits 1 gnista accept --from gnista-out
    says 'its golden has changed since'
    cp first/a/* golden_frames/a/
    exits 0 gnista accept --from gnista-out
    says '1 written'
    exits 0 gnista accept --from gnista-out
    says '0 written'
    cp first/a/* golden_frames/a/
    exits 1 gnista accept --from gnista-out
    says 'accepted once already'
    exits 1 gnista check
    exits 0 gnista check scenarios/b.scn
    exits 0 gnista accept --from gnista-out
    says 'the report does not list them: a'
    diff -r first golden_frames
}

test_evidence_is_for_the_goldens_that_it_was_checked_against() {
    grey a A
    for options in '--golden gpu' '--variant arm'; do
        # shellcheck disable=SC2086
        exits 1 gnista check $options
        exits 1 gnista accept --from gnista-out
        says "it was checked with $options"
    done
    exits 1 gnista check --out one
    paint a B
    exits 1 gnista check --out two
    exits 1 gnista accept --from one --from two
    says 'hold different frames'
    cp two/a/{*.png,frames.txt} one/a/
    exits 2 gnista accept --from one
    says 'not the frames that the report lists'
    [[ ! -e golden_frames ]]
}

test_a_capture_is_accepted_once_and_by_its_name() {
    build_capturer test
    grey a A
    GNISTA_OUT=out GNISTA_GOLDEN=gpu exits 1 ./test other A 'shapes/a dot' A
    exits 0 sh -c "$(advice)"
    same "$(find gpu -name frames.txt)" 'gpu/shapes/a dot/frames.txt'
    exits 1 ./test dot A
    exits 0 gnista accept scenarios
    [[ ! -e golden_frames/dot ]]
    exits 0 gnista accept
    exits 1 ./test dot B
    GNISTA_OUT=mate exits 1 ./test dot C
    exits 0 gnista accept --from mate
    exits 0 gnista accept
    says 'left   dot' 'its golden has changed since'
    exits 1 gnista accept dot
    exits 0 ./test dot C
}

test_what_does_not_repeat_is_refused_with_both_pictures() {
    # shellcheck disable=SC2016
    write draw.sh 'echo >>runs' 'printf "P5 1 1 255 %s" a b c "$(($(wc -l <runs) % 2))" z'
    write scenarios/a.scn 'command cd .. && sh draw.sh'
    for command in accept check; do
        rm -rf gnista-out
        exits 1 gnista $command
        says 'two runs differ from frame 3 on'
        exits 1 gnista diff gnista-out/a/000003.{first,second}-run.png --out d
        says '#313131' '#303030'
    done
    never_says 'gnista accept'
    exits 3 gnista accept --from gnista-out
    echo 'tolerance 1' >>scenarios/a.scn
    exits 1 gnista accept
    says 'keep all'
    [[ ! -e golden_frames/a ]]
    echo 'keep all' >>scenarios/a.scn
    exits 0 gnista accept

    write scenarios/b.scn 'command printf "P5 1 1 255 a"; mkdir ../ran'
    exits 3 gnista accept b
    says 'a second run failed'
}

test_the_suggested_command_takes_only_the_failures() {
    for name in "a b" c; do grey "$name" A; done
    gnista accept --golden gpu >/dev/null
    paint 'a b' B
    exits 1 gnista check --golden gpu --timeout 30
    same "$(advice)" "gnista accept 'scenarios/a b.scn' --golden gpu --timeout 30"
    paint c B
    exits 0 sh -c "$(advice)"
    exits 1 gnista check --golden gpu
    same "$(report)" '1 c:different'
    rm 'scenarios/a b.scn'
    exits 1 gnista check --golden gpu
    says 'gnista accept --prune-only --golden gpu'
}

test_a_long_run_passes_in_little_memory_and_still_fails() {
    write scenarios/a.scn "game \"$FIXTURES/puppet.so\"" 'window 1 1' 'frames 200000' \
        'at frame 70001 mark m'
    gnista accept >/dev/null
    # Both manifests together would take 40 MB.
    exits 0 env time -f %M -o peak gnista check
    says '200000 frames checked'
    (($(cat peak) < 20000))
    same "$(jq -c '.scenarios[0] | [.frames, .expected_frames]' gnista-out/results.json)" \
        '[200000,200000]'
    same "$(sed -n 's|.*id="timeline-0">\(.*\)</script>|\1|p' gnista-out/index.html |
        jq -c '[.length, .rows[-1][0], (.rows[] | select(.[1] | endswith(" m"))[0])]')" \
        '[200000,199999,70001]'
    cp golden_frames/a/frames.txt good
    { echo '# A comment.' && cat good; } >golden_frames/a/frames.txt
    exits 0 gnista check
    { cat good && tail -n 1 good | sed 's/^199999/200000/'; } >golden_frames/a/frames.txt
    exits 1 gnista check
    says 'frame 200000 is dropped'
}

test_a_failing_run_does_not_hold_every_picture() {
    # shellcheck disable=SC2016
    write scenarios/a.scn 'keep all' \
        'command for i in $(seq 80); do printf "P6 512 512 255 "; head -c 786432 /dev/urandom; done'
    exits 1 env time -f %M -o peak gnista check
    (($(tail -n 1 peak) < 90000)) # The two runs' pictures take 125 MB.
}

test_diff_compares_what_goldens_hold_beside_their_frames() {
    puppet a 'saves on'
    gnista accept >/dev/null
    cp -r golden_frames other
    exits 0 gnista diff golden_frames other
    rm other/a/saves.txt
    exits 1 gnista diff golden_frames other
    exits 0 gnista check --golden golden_frames
    same "$(report)" 0
}

test_stored_output_folders_still_serve() {
    for version in 0.1 record-1; do
        rm -rf ./*
        cp -r "$ROOT/tests/compat/output/$version" out
        write scenarios/dot.scn 'command printf "P5 1 1 255 A"'
        exits 1 gnista report out
        same "$(report)" '1 dot:different'
        exits 0 gnista accept --from out
        if [[ $version == 0.1 ]]; then says 'comes from an older gnista'; else never_says warning; fi
        exits 0 gnista check --out out
        [[ ! -e out/dot ]]
    done
}

test_a_capture_needs_no_scenario_and_cannot_have_a_stills_name() {
    build_capturer one
    mkdir scenarios
    exits 1 ./one dot A
    exits 0 gnista accept dot
    exits 1 ./one dot B
    exits 0 gnista accept
    exits 2 gnista accept --prune
    # shellcheck disable=SC2016
    write scenarios/ui.scn 'command cp ../golden_frames/dot/first.png "$GNISTA_FRAMES/a.png"' stills
    exits 0 gnista accept
    exits 1 ./one ui/a A
    exits 2 gnista accept ui/a
    says 'the name collides with the still golden_frames/ui/a.png'
    exits 0 gnista check
}

run_tests
