#!/bin/bash
# gnista check: what passes, what fails, and how a failure explains itself.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

test_a_missing_golden_fails_and_check_writes_none() {
    puppet a/b
    exits 1 gnista check
    says 'golden_frames/a/b/frames.txt'
    [[ ! -e golden_frames ]]
    gnista accept >/dev/null
    exits 0 gnista check
    never_says $'\033'
    [[ ! -e gnista-out/a/b ]] || fail 'a pass should clear the old failure'
}

test_nothing_to_check_is_no_pass() {
    exits 2 gnista check
    mkdir scenarios
    exits 2 gnista check
    exits 2 gnista check nowhere.scn
    puppet a 'at frame 0 key q tap'
    write golden_frames/a/frames.txt 'gnista-frames 1'
    exits 2 gnista check
}

test_a_failure_names_its_first_frame_and_pixel_and_keeps_the_pictures() {
    puppet 'a b/ö' 'at frame 12 mark m'
    gnista accept >/dev/null
    sabotage 12 spot
    exits 1 gnista check --timeout 20
    says 'frames 12-39 differ' '1 pixel differs, within 1x1 at 3,3; largest channel difference 32' \
        'first at 3,3: expected #00000c, got #20000c' 'present w=4 h=4'
    local kept='gnista-out/a b/ö/000012' repeat
    repeat=$(sed -n 's/^ *repeat: //p' "$OUT")
    exits 0 gnista diff "$kept.expected.png" 'golden_frames/a b/ö/m.png'
    exits 1 gnista diff "$kept.expected.png" "$kept.actual.png" --out d
    exits 0 gnista diff "$kept.diff.png" d/diff.png
    exits 1 sh -c "$repeat"
    says 'frames 12-39 differ' '--timeout 20'
}

test_one_extra_dropped_or_late_frame_is_one_finding() {
    puppet a
    gnista accept >/dev/null
    local -A words=([repeat]='frame 10 is extra' [drop]='expected frame 10 is dropped'
        [late]='frames 10-39 start 3 ticks late: timing alone' [quit]='frames 10-39 are dropped')
    for deed in "${!words[@]}"; do
        sabotage 10 "$deed"
        exits 1 gnista check
        says "${words[$deed]}"
        same "$(grep -cE '^ +(expected )?frame' "$OUT")" 1
    done
}

test_a_crash_or_a_hang_leaves_the_others_to_go_on_and_the_highest_status_wins() {
    puppet good
    gnista accept >/dev/null
    puppet crash 'at frame 3 key p tap' 'at frame 4 key c tap'
    puppet hang 'at frame 6 key h tap'
    puppet unread 'oops'
    exits 3 gnista check --timeout 1
    says 'ok     good' 'crash.scn: frame 4, tick 4' 'log: hello <&>' 'hang.scn: frame 6' 'unread.scn:5:1'
    [[ ! -e gnista-out/crash/frames.txt ]]
}

test_the_result_is_the_same_at_any_job_count() {
    for i in {1..12}; do puppet "s$i" "at frame $i key s tap"; done
    gnista accept >/dev/null
    rm -r golden_frames/s7
    echo 'at frame 30 key d tap' >>scenarios/s3.scn
    exits 1 gnista check -j 1
    local one
    one=$(cat "$OUT")
    exits 1 gnista check -j 5
    same "$(cat "$OUT")" "$one"
}

test_each_scenario_is_in_exactly_one_shard() {
    for i in {1..7}; do puppet "s$i"; done
    gnista accept >/dev/null
    same "$(for i in 1 2 3; do gnista check --shard $i/3; done | grep ^ok | sort)" \
        "$(gnista check | grep ^ok)"
    exits 0 gnista check --shard 9/9
    exits 2 gnista check --shard 0/3
    exits 2 gnista check --shard 4/3
}

test_a_damaged_golden_never_passes() {
    puppet a
    gnista accept >/dev/null
    cp -r golden_frames good
    cp golden_frames/a/{first,last}.png
    exits 1 gnista check
    says 'last.png: this picture is not frame 39'
    rm golden_frames/a/last.png
    exits 1 gnista check
    write golden_frames/a/last.png 'version https://git-lfs.github.com/spec/v1'
    exits 2 gnista check
    says LFS
    cp good/a/last.png golden_frames/a/
    head -n 20 good/a/frames.txt >golden_frames/a/frames.txt
    exits 1 gnista check
    sed 's/$/\r/' good/a/frames.txt >golden_frames/a/frames.txt
    exits 0 gnista check
}

test_goldens_are_found_from_any_folder() {
    puppet a/b
    gnista accept >/dev/null
    (cd scenarios/a && exits 0 gnista check b.scn)
    (mkdir elsewhere && cd elsewhere && exits 0 gnista check ../scenarios)
    exits 0 gnista check "$PWD/scenarios/a/b.scn" ./scenarios/a/
    says '1 ok'
    mv scenarios traces
    exits 0 gnista check traces
    sabotage 3 drop
    exits 1 gnista check traces
    exits 1 sh -c "$(sed -n 's/^ *repeat: //p' "$OUT")"
    says 'frame 3 is dropped'
}

test_names_that_collide_are_refused() {
    puppet a/One
    puppet a/one
    exits 2 gnista check
    says 'scenarios/a/One.scn' 'letter case'
    exits 2 gnista accept
    [[ ! -e golden_frames ]]
}

test_the_output_folder_cannot_be_the_goldens() {
    puppet a
    gnista accept >/dev/null
    local before
    before=$(snapshot golden_frames/a)
    sabotage 0 spot
    exits 2 gnista check --out ./golden_frames/
    same "$(snapshot golden_frames/a)" "$before"
}

test_keep_all_gives_any_frame_its_picture_and_a_tolerance_something_to_judge() {
    puppet a 'at frame 5 key r tap' 'tolerance 32'
    gnista accept >/dev/null
    sabotage 20 spot
    exits 1 gnista check
    says 'frames 20-38 differ' 'which a tolerance needs'

    rm files/keys
    puppet a 'at frame 5 key r tap' 'keep all'
    gnista accept >/dev/null
    same "$(find golden_frames -name '*.png' | wc -l)" 39
    sabotage 20 spot
    exits 1 gnista check
    says 'frame 20, at tick 20: 1 pixel differs'
    for line in 'tolerance 31' 'ignore 0 0 3 4'; do
        puppet a 'at frame 5 key r tap' 'keep all' "$line"
        exits 1 gnista check
    done
    for line in 'tolerance 32' 'ignore 3 3 1 1'; do
        puppet a 'at frame 5 key r tap' 'keep all' "$line"
        exits 0 gnista check
        says 'the tolerance was needed: 20 differing pixels were overlooked, in 20 frames'
    done
}

test_an_interrupt_stops_every_process() {
    puppet a 'at frame 0 key h tap'
    # shellcheck disable=SC2016
    write scenarios/b.scn 'command cd .. && : >started && sleep 600 >"$GNISTA_FRAMES/x" & sleep 600'
    for signal in TERM KILL; do
        rm -f started
        gnista check -j 2 --timeout 0 >/dev/null &
        wait_until test -e started
        kill -s $signal $!
        wait $! 2>/dev/null && fail 'an interrupted check passed'
        wait_until nothing_runs_here
        same "$(ls -A "$TMPDIR")" ''
    done
}

test_clearing_a_failure_removes_all_of_it_and_nothing_else() {
    puppet art 'at frame 3 mark m' 'at frame 4 key p tap' 'keep all'
    gnista accept >/dev/null
    write art/hero.png 'not ours'
    write art/000001.png 'nor this'
    local -A statuses=([spot]=1 [crash]=3)
    for deed in "${!statuses[@]}"; do
        sabotage 9 "$deed"
        exits "${statuses[$deed]}" gnista check --out .
        rm files/keys
        exits 0 gnista check --out .
        same "$(cd art && echo *)" '000001.png hero.png'
    done
}

test_a_sound_last_picture_does_not_excuse_an_earlier_one() {
    puppet a 'at frame 7 mark m'
    gnista accept >/dev/null
    cp golden_frames/a/{last,m}.png
    exits 1 gnista check
    says 'm.png: this picture is not frame 7'
    write golden_frames/a/first.png 'no picture'
    exits 2 gnista check
    says 'first.png'
}

test_a_folder_that_holds_no_failure_is_not_cleared() {
    puppet art
    gnista accept >/dev/null
    cp -r golden_frames/art .
    write art/log.txt 'not ours'
    local before
    before=$(snapshot art)
    exits 0 gnista check --out .
    same "$(snapshot art)" "$before"
}

run_tests
