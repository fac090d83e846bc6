#!/bin/bash
# Scenarios with a `command`: any program that writes pictures.
# shellcheck disable=SC2016
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

# pictures: 2.png and 10.png beside the scenario, and their manifest in wanted.txt.
pictures() {
    write scenarios/a.scn 'command printf "P5 1 1 255 aP6 2 1 255 abcdef"' 'at frame 1 mark m'
    gnista run scenarios/a.scn --png all >wanted.txt
    mv gnista-out/000000.png scenarios/2.png
    mv gnista-out/000001.png scenarios/10.png
}

test_a_stream_and_files_in_natural_order_give_the_same_frames() {
    pictures
    same "$(sed -n 2p wanted.txt)" "0 0 1x1 $(printf 'aaa\0' | xxhsum -H3 | grep -oE '[0-9a-f]{16}')"
    write scenarios/a.scn 'command echo Painting; cp *.png "$GNISTA_FRAMES"' 'at frame 1 mark m'
    exits 0 gnista run scenarios/a.scn --on qemu
    same "$(cat "$OUT")" "$(cat wanted.txt)"
    same "$(cat "$ERR") $(ls -A "$TMPDIR")" 'Painting '
}

test_goldens_accept_and_check_work_as_for_a_game() {
    pictures
    exits 0 gnista accept
    exits 0 gnista check
    sed -i s/abcdef/abcdeg/ scenarios/a.scn
    exits 1 gnista check
    says 'first at 1,0: expected #646566, got #646567'
}

test_frames_ends_a_command_that_would_go_on() {
    write a.scn 'command while printf "P5 1 1 255 a"; do :; done' 'frames 3'
    exits 0 gnista run a.scn
    same "$(wc -l <"$OUT")" 4
}

test_pngs_on_standard_output_are_frames_unless_there_are_files() {
    pictures
    write scenarios/a.scn 'command echo one; cat 2.png; echo two; cat 10.png' 'at frame 1 mark m'
    exits 0 gnista run scenarios/a.scn
    same "$(cat "$OUT") $(xargs <"$ERR")" "$(cat wanted.txt) one two"
    write scenarios/a.scn 'command cat 10.png; cp *.png "$GNISTA_FRAMES"' 'at frame 1 mark m'
    exits 0 gnista run scenarios/a.scn
    same "$(cat "$OUT")" "$(cat wanted.txt)"
    says 'the PNGs on standard output are no frames'
    write scenarios/a.scn 'command cat 2.png; head -c 40 10.png'
    exits 2 gnista run scenarios/a.scn
    says 'frame 1: it ends in the middle of a picture'
}

test_frames_ends_a_command_that_would_go_on_with_pngs() {
    pictures
    write scenarios/a.scn 'command while cat 2.png; do :; done' 'frames 3' 'timeout 0'
    exits 0 gnista run scenarios/a.scn
    same "$(wc -l <"$OUT")" 4
    write scenarios/a.scn 'frames 2' 'timeout 2' 'at frame 1 mark m' \
        'command cp 2.png "$GNISTA_FRAMES"/a.PNG; cp 10.png "$GNISTA_FRAMES"/b.Png; sleep 90; exit 1'
    exits 0 gnista run scenarios/a.scn
    same "$(cat "$OUT")" "$(cat wanted.txt)"
    wait_until nothing_runs_here
}

test_pictures_in_a_subfolder_are_progress() {
    pictures
    write scenarios/a.scn 'timeout 2' \
        'command mkdir -p "$GNISTA_FRAMES/a/b"; for i in $(seq 16); do cp 2.png "$GNISTA_FRAMES/a/b/$i.png"; sleep 0.2; done'
    exits 0 gnista run scenarios/a.scn
}

test_an_included_command_runs_in_its_own_folder_with_the_includers_variables() {
    write 'my lib/grey.txt' 'P5 1 1 255'
    write 'my lib/draw.inc' 'command cat grey.txt; printf %s "$SHADE"' 'env SHADE a'
    write scenarios/a.scn 'include "../my lib/draw.inc"' 'env SHADE "#"'
    exits 0 gnista run scenarios/a.scn
    says "$(printf '###\0' | xxhsum -H3 | grep -oE '[0-9a-f]{16}')"
}

test_the_option_overrides_the_scenarios_timeout() {
    write a.scn 'command sleep 60' 'timeout 0.2'
    exits 3 gnista run a.scn
    says 'for 0.2 s'
    exits 3 gnista run a.scn --timeout 0.3
    says 'for 0.3 s'
}

test_what_a_frames_hash_leaves_out_is_mentioned() {
    convert -size 2x2 xc:'#123456789abc' PNG48:deep.png
    convert -size 2x2 xc:red -set gamma 1 PNG24:linear.png
    write a.scn 'command cp deep.png linear.png "$GNISTA_FRAMES"'
    exits 0 gnista run a.scn
    says 'deep.png has 16-bit samples' 'linear.png has a gamma or a colour profile'
}

test_each_way_to_go_wrong_is_named() {
    while IFS='|' read -r status line words; do
        write a.scn "command $line"
        exits "$status" gnista run a.scn --timeout "$([[ $line == sleep* ]] && echo 0.2 || echo 30)"
        says "$words"
    done <<'CASES'
2|true|the command gave no frames
2|printf "P6 2 2 255 abc"|ends in the middle of a picture
2|printf "P5 1 1 255 a oops "|frame 1: a binary PGM, PPM or PAM picture starts with
2|echo text >"$GNISTA_FRAMES/a.png"|$GNISTA_FRAMES/a.png
2|printf "P5 1 1 255 a"; : >"$GNISTA_FRAMES/a.png"|use one way or the other
3|printf "P5 1 1 255 a"; exit 4|frame 1, tick 0: the command exited with code 4
3|printf "P5 1 1 255 a"; kill -KILL $$|the command crashed: Killed
3|no-such-program|not found
3|sleep 60|gave no frame for 0.2 s
CASES
}

test_a_failure_is_seen_even_if_the_caller_ignores_sigchld() {
    write a.scn 'command printf "P5 1 1 255 a"; exit 4'
    exits 3 env --ignore-signal=CHLD gnista run a.scn
    says 'exited with code 4'
}

test_the_timeout_is_for_each_frame_and_not_for_the_run() {
    write a.scn 'command for i in 1 2 3 4 5 6 7 8; do printf "P5 1 1 255 a"; sleep 0.2; done'
    exits 0 gnista run a.scn --timeout 1.2
}

test_a_hung_command_leaves_no_process_even_in_a_group_of_its_own() {
    write a.scn 'command timeout 90 sleep 90; :'
    exits 3 gnista run a.scn --timeout 0.5
    wait_until nothing_runs_here
}

test_a_read_only_folder_among_the_frames_is_removed_too() {
    write a.scn 'command cd "$GNISTA_FRAMES"; mkdir a; : >a/b; chmod a-w a; printf "P5 1 1 255 a"'
    local mortal=() # Root would remove it anyway.
    ((EUID != 0)) || mortal=(setpriv --bounding-set -dac_override)
    "${mortal[@]}" true || skip "root's rights cannot be given up here"
    exits 0 "${mortal[@]}" gnista run a.scn
    same "$(ls -A "$TMPDIR")" ''
}

test_what_is_left_out_of_netpbm_pictures_is_mentioned() {
    write deep.scn 'command printf "P5 1 1 255 A\\nP5 1 1 65535 ABP5 1 1 65535 CD"'
    exits 0 gnista accept deep.scn
    same "$(grep -c 'standard output has 16-bit samples' "$OUT")" 1
    write plain.scn 'command printf "P5 1 1 255 A"'
    exits 0 gnista accept plain.scn
    never_says warning
    write mixed.scn 'command cat golden_frames/plain/first.png; printf P; sleep 0.1; printf "5 1 1 255 A"'
    exits 0 gnista accept mixed.scn
    says 'picture that follows a PNG on standard output is no frame'
}

run_tests
