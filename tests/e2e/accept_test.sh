#!/bin/bash
# gnista accept: it writes only what changed, and never loses a golden.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

test_a_golden_is_the_manifest_and_the_first_last_and_marked_frames() {
    puppet a/b 'at frame 7 mark seven'
    exits 0 gnista accept
    says golden_frames/a/b
    same "$(cd golden_frames/a/b && shopt -s dotglob && echo *)" 'first.png frames.txt last.png seven.png'
    same "$(cat golden_frames/a/b/frames.txt)" "$(gnista run scenarios/a/b.scn)"
    same "$(gnista hash golden_frames/a/b/{first,seven,last}.png | cut -d' ' -f2)" \
        "$(sed -n '2p;9p;$p' golden_frames/a/b/frames.txt | cut -d' ' -f4)"
}

test_only_what_changed_is_written() {
    puppet a 'at frame 7 mark old'
    puppet a/nested
    gnista accept >/dev/null
    optipng -quiet -nx -force -i1 golden_frames/a/first.png
    write golden_frames/a/notes.png 'not ours'
    find golden_frames -type f -exec touch -d 2001-01-01 {} +
    exits 0 gnista accept
    says '0 written, 2 unchanged'
    puppet a 'at frame 9 key s tap' 'at frame 7 mark new'
    exits 0 gnista accept
    says 'last.png, new.png, frames.txt, old.png (removed)'
    same "$(find golden_frames -type f -mtime -9 | sort | xargs)" \
        'golden_frames/a/frames.txt golden_frames/a/last.png golden_frames/a/new.png'
    [[ -e golden_frames/a/notes.png ]]
}

test_the_last_frame_is_kept_when_no_limit_foretells_it() {
    puppet a 'ticks 12' 'at frame 11 key i tap' 'at frame 11 resize 2 2'
    exits 0 gnista accept
    exits 0 gnista check
}

test_a_run_that_fails_is_refused() {
    puppet a
    gnista accept >/dev/null
    local before
    before=$(snapshot golden_frames)
    sabotage 5 crash
    exits 3 gnista accept
    sabotage 0 quit
    exits 2 gnista accept
    says 'no frames'
    sabotage 5 quit
    puppet a 'at frame 9 gap 1'
    exits 1 gnista accept
    write scenarios/a.scn 'command printf "P5 8 1 255 "; head -c 8 /dev/urandom'
    exits 1 gnista accept
    says 'not deterministic'
    same "$(snapshot golden_frames)" "$before"
}

test_a_full_disk_leaves_the_old_golden_whole() {
    puppet a
    gnista accept >/dev/null
    local before
    before=$(snapshot golden_frames)
    sabotage 0 spot
    # The PNGs fit under this limit on a file's size, and the manifest does not.
    exits 2 bash -c 'trap "" XFSZ; ulimit -f 1; exec gnista accept'
    says 'frames.txt: cannot write'
    same "$(snapshot golden_frames)" "$before"
}

test_an_interrupt_at_any_moment_leaves_each_golden_old_or_new() {
    for i in {1..20}; do puppet "s$i"; done
    gnista accept --golden old >/dev/null
    sabotage 0 spot
    gnista accept --golden new >/dev/null
    for delay in 0.004 0.008 0.015 0.03 0.06; do
        for signal in TERM KILL; do
            rm -rf golden_frames && cp -r old golden_frames
            timeout --foreground -s $signal $delay gnista accept >/dev/null || true
            wait_until nothing_runs_here
            for i in {1..20}; do
                diff -r {old,golden_frames}/s"$i" >/dev/null || diff -r {new,golden_frames}/s"$i"
            done
        done
    done
}

test_two_accepts_at_once_leave_sound_goldens() {
    for i in {1..20}; do puppet "s$i" 'keep all'; done
    gnista accept >/dev/null &
    exits 0 gnista accept
    wait $!
    exits 0 gnista check
    same "$(find golden_frames -name '.*')" ''
}

test_from_takes_a_downloaded_folder_without_running_anything() {
    puppet a 'at frame 30 mark m'
    puppet b 'at frame 3 key q tap'
    gnista accept >/dev/null
    sabotage 9 spot
    exits 1 gnista check --out artefact
    gnista accept --golden wanted >/dev/null
    sabotage 0 crash
    exits 0 gnista accept --from artefact
    says '1 written'
    diff -r wanted golden_frames
    exits 3 gnista check --out crashed
    exits 3 gnista accept --from crashed
    diff -r wanted golden_frames
    exits 2 gnista accept --from files
}

test_orphans_are_listed_and_pruned_only_after_a_full_run() {
    puppet kept
    puppet deep/er/gone
    gnista accept >/dev/null
    rm -r scenarios/deep
    exits 0 gnista check
    says 'orphan golden_frames/deep/er/gone'
    exits 0 gnista check scenarios/kept.scn
    never_says orphan
    exits 2 gnista accept --prune scenarios/kept.scn
    exits 2 gnista accept --prune --shard 1/2
    exits 2 gnista accept --prune --from gnista-out
    sabotage 1 crash
    exits 3 gnista accept --prune
    [[ -e golden_frames/deep/er/gone/frames.txt ]]
    rm files/keys
    exits 0 gnista accept --prune
    same "$(ls -A golden_frames)" kept
}

test_from_refuses_a_run_that_did_not_repeat_itself() {
    # Each run starts with the same pictures, and ends with one that counts the runs.
    # shellcheck disable=SC2016
    write scenarios/draw.sh 'echo >>runs' 'printf "P5 1 1 255 %s" a b c d e' \
        'printf "P5 1 1 255 %s" "$(wc -l <runs)" z'
    write scenarios/a.scn 'command printf "P5 1 1 255 %s" 1 2 3 4 z y x'
    gnista accept >/dev/null
    write scenarios/a.scn 'command sh draw.sh'
    exits 1 gnista check
    says 'not deterministic'
    exits 3 gnista accept --from gnista-out
}

test_a_scenario_and_a_capture_cannot_share_a_name() {
    puppet a
    exits 1 gnista check
    rm -r gnista-out/{gnista-record,a/kept.txt} # As release 0.1 left it.
    write gnista-out/a/captured.txt
    cp -r gnista-out/a gnista-out/b
    cp -r gnista-out/a gnista-out/B
    cp -r gnista-out/a gnista-out/c
    exits 2 gnista accept
    says "collides with the scenario scenarios/a.scn" "collides with 'B'" "collides with 'b'"
    same "$(cd golden_frames && echo * */captured.txt)" 'a c c/captured.txt'

    rm -r gnista-out
    local before
    before=$(snapshot golden_frames)
    puppet c 'at frame 0 key s tap'
    exits 2 gnista accept
    says 'collides with a captured frame'
    same "$(snapshot golden_frames)" "$before"
}

test_a_second_run_that_goes_on_longer_is_not_the_same() {
    write scenarios/a.scn 'command printf "P5 1 1 255 a" | tee -a stream >/dev/null; cat stream'
    exits 1 gnista accept
    says 'not deterministic'
}

test_drafts_that_a_killed_accept_left_are_swept_up() {
    puppet a
    write golden_frames/a/.gnista-batch-1-0 draft
    exits 0 gnista accept
    [[ ! -e golden_frames/a/.gnista-batch-1-0 ]]
}

test_a_golden_may_have_more_files_than_can_be_open() {
    puppet a 'keep all'
    exits 0 bash -c 'ulimit -n 32; exec gnista accept'
    exits 0 gnista check
}

test_a_partial_frame_is_neither_the_first_nor_the_last() {
    cc -shared -fPIC -I"$ROOT/include" -x c - -o dots.so <<'C'
#include "gnista/syscall.h"
int gn_main(void) {
    for (int color = 1;; color++) {
        gn_syscall(GN_CALL_FILL, 0, 0, 1, 1, color);
        gn_syscall(GN_CALL_FILL, 1, 0, 1, 1, color);
        gn_syscall(GN_CALL_SLEEP, 1, 0, 0, 0, 0);
    }
}
C
    write scenarios/a.scn 'game ../dots.so' 'window 2 1' 'ticks 9' \
        'at frame 0 before fill 2 gap 1' 'at frame 2 before fill 2 gap 9'
    exits 0 gnista accept
    cd golden_frames/a || return
    same "$(cut -d' ' -f1 frames.txt | xargs)" 'gnista-frames 0.1 0 1 2.1'
    same "$(gnista hash {first,last}.png | cut -d' ' -f2)" \
        "$(sed -n 3,4p frames.txt | cut -d' ' -f4)"
}

test_dropping_keep_all_removes_its_pictures_and_nothing_else() {
    puppet a 'keep all'
    gnista accept >/dev/null
    write golden_frames/a/frame.notes.txt 'not ours'
    puppet a
    exits 0 gnista accept
    same "$(cd golden_frames/a && echo *)" 'first.png frame.notes.txt frames.txt last.png'
}

run_tests
