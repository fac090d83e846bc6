#!/bin/bash
# gnista explore, and rules in ordinary scenarios, on the programs in tests/fixtures/fault_*.c.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

SMALL=("screen 160 120" "window 64 48" "frames 60")

# from_elsewhere STATUS FINDING: replays a finding from another working folder.
from_elsewhere() {
    local finding=$PWD/$2
    (cd / && exits "$1" gnista run "$finding")
}

# catches_on KIND FIXTURE RULE STATUS LINE...: 100 seeds find that fault alone, with at most two
# events. Once the program is put right, the finding passes, and so do the seeds.
catches_on() {
    local game=$FIXTURES/fault_$2.$1 rule=$3 status=$4 finding=gnista-out/s-$3.scn
    rm -rf gnista-out root
    mkdir root
    write s.scn "game \"$game\"" "files root" "${SMALL[@]}" "${@:5}"
    exits "$status" gnista explore s.scn --seeds 100
    says "s.scn: 100 seeds, 1 finding" "Repeat it: gnista run $finding"
    (($(sed -n '/^at /p' "$finding" | wc -l) <= 2)) || fail "too long: $(cat "$finding")"
    grep -q "^rule   $rule on" "$finding"
    grep -q "^# frame [0-9]*, tick [0-9]*: " "$finding"
    exits 0 gnista hash "${finding%.scn}.png"

    touch root/fixed
    from_elsewhere 0 "$finding"
    exits 0 gnista explore s.scn --seeds 40 --out none
    [[ ! -e none ]]
    rm root/fixed
    from_elsewhere "$status" "$finding"
}

# catches FIXTURE RULE TEXT: the same, natively and as an executable.
catches() {
    local kind
    for kind in so elf; do
        [[ $kind == so || -e $FIXTURES/fault_$1.elf ]] || continue
        catches_on "$kind" "$1" "$2" 1
        says "$2: " "${@:3}"
    done
}

test_erase_then_draw_tears() {
    catches erase tear "frame 1.1 shows #204060 at 2,4"
    same "$(grep '^at\|^frames' gnista-out/s-tear.scn)" $'frames 2\nat frame 1 before fill 2 gap 1'
}

test_asking_win_info_once_leaves_the_window_stale() {
    catches ask_once stale-window "has not called win_info since"
}

test_a_buffer_for_the_first_window_overruns() {
    catches small_buffer overrun "the program wrote to 0x" "past the end of allocation 1 (12288 bytes" \
        "The window was 64x48 then"
}

test_an_allocation_a_frame_grows_the_heap() {
    # 76,800 bytes at the start and 16,384 a frame, of 32 MiB.
    catches leak heap-growth "runs out at frame $(((33554432 - 76800) / 16384))"
}

test_movement_scaled_by_ticks_lurches() {
    catches_on so scaled_step lurch 1 "rule lurch on"
    says "'x' is 3, but 2"
    write s.scn "game \"$FIXTURES/fault_scaled_step.so\"" "${SMALL[@]}"
    exits 0 gnista explore s.scn --seeds 20
}

test_a_dirty_box_that_ignores_its_neighbours_tears() {
    catches dirty_box tear "frame 20.1"
}

test_a_frame_past_a_sprite_overruns() {
    catches sprite_frame overrun "blit would read" "byte 256 past the end of allocation 1"
    same "$(grep '^at\|^frames' gnista-out/s-overrun.scn)" $'frames 1\nat frame 0 gap 200'
}

test_an_idle_branch_that_swallows_a_release_lurches() {
    catches_on so lost_release lurch 1 "rule lurch on"
    grep -q 'key right' gnista-out/s-lurch.scn
}

test_a_read_of_real_time_is_not_deterministic() {
    catches real_time non-determinism "frame 0 has other pixels"
    catches calendar non-determinism "frame 0 has other pixels"
}

test_a_stopwatch_on_any_real_clock_is_not_deterministic() {
    local reading
    write s.scn "game ./g.so" "window 4 4" "frames 2" "rule non-determinism on"
    for reading in 'time(0)' 'clock() / CLOCKS_PER_SEC' '(gettimeofday(&v, 0), v.tv_sec)' \
        '(clock_gettime(CLOCK_MONOTONIC, &s), s.tv_sec)'; do
        write g.c '#include <sys/time.h>' '#include <time.h>' 'struct timeval v; struct timespec s;' \
            'long gn_syscall(long, long, long, long, long, long);' \
            "long now(void) { return $reading; }" 'int gn_main(void) { long start = now();' \
            'for (int i = 0; i < 99; i++) now();' 'return gn_syscall(3, 0, 0, 4, 4, now() - start); }'
        cc -shared -fPIC g.c -o g.so
        exits 1 gnista run s.scn
        says "non-determinism: frame 0 has other pixels"
    done
}

test_the_libraries_define_no_name_of_a_users_or_the_c_librarys() {
    nm -g --defined-only "$BUILD"/libgnista{,-capture,-tools}.a >names
    grep -q ' gn_run$' names
    same "$(awk 'NF == 3 && $3 !~ /^gn_/' names)" ""
}

test_a_stall_is_a_fault_after_a_gap_but_not_after_a_pause() {
    catches_on so exact_tick crash 3 "rule stale-window off"
    says "the program stalled"
    touch root/fixed
    echo "at frame 59 key p up" >>s.scn # Seeds favour the scenario's own keys.
    exits 0 gnista explore s.scn --seeds 30
}

test_crashes_and_assertions_are_told_apart_and_merged() {
    write s.scn "game \"$FIXTURES/puppet.so\"" "screen 32 32" "frames 20" "at frame 9 key "{a,c,x}" up"
    exits 3 gnista explore s.scn --seeds 30 --timeout 2
    says "expected key != GN_KEY_A" "Segmentation fault" "exited with code 7" "30 seeds, 3 findings"
    same "$(sed -n 's/^at [a-z]* 0 key \(.\) .*/\1/p' gnista-out/*.scn | sort | paste -sd,)" a,c,x
}

test_a_hang_is_a_finding() {
    write s.scn "game \"$FIXTURES/puppet.so\"" "screen 32 32" "frames 1" "at frame 0 key h down"
    exits 3 gnista explore s.scn --timeout 0.2
    grep -q "^# frame 0, tick 0: the program hung" gnista-out/s-crash.scn
}

test_each_rule_can_be_turned_off() {
    local pair
    for pair in erase:tear ask_once:stale-window sprite_frame:overrun leak:heap-growth \
        real_time:non-determinism; do
        write s.scn "${SMALL[@]}" "rule ${pair#*:} off"
        exits 0 gnista explore s.scn --seeds 30 --game "$FIXTURES/fault_${pair%:*}.so"
    done
    write s.scn "${SMALL[@]}" "rule crash off" "rule stale-window off"
    exits 0 gnista explore s.scn --seeds 30 --game "$FIXTURES/fault_exact_tick.so"
}

test_findings_are_the_same_at_any_job_count() {
    write s.scn "game \"$FIXTURES/fault_lost_release.so\"" "${SMALL[@]}" "rule lurch on"
    exits 1 gnista explore s.scn --seeds 60 --seed 7 -j 1
    mv gnista-out one && cp "$OUT" one.txt
    exits 1 gnista explore s.scn --seeds 60 --seed 7 -j 5
    diff -r one gnista-out
    diff one.txt "$OUT"
    exits 1 gnista explore s.scn --seeds 1 --seed "$(sed -n 's/^# Found .* seed \(.*\)\./\1/p' one/*.scn)"
    diff -r one gnista-out
}

test_the_picture_is_the_torn_frame_with_an_outline() {
    write s.scn "game \"$FIXTURES/fault_erase.so\"" "${SMALL[@]}"
    exits 1 gnista explore s.scn --seeds 20
    exits 1 gnista run gnista-out/s-tear.scn --png all --out frames
    exits 1 gnista diff frames/000001.1.png gnista-out/s-tear.png --out d
    says "42 pixels differ, within 11x12 at 0,2"
}

test_a_finding_moves_with_its_project() {
    mkdir -p "my game/build/games" "my game/t/å #"
    cp "$FIXTURES/fault_erase.so" "my game/build/games/erase.so"
    write "my game/t/a b.scn" "game erase" 'files "å #"' "${SMALL[@]}"
    (cd "my game" && exits 1 gnista explore "t/a b.scn" --seeds 20 --out deep/er)
    says "gnista run 'deep/er/a b-tear.scn'"
    mv "my game" moved
    from_elsewhere 1 "moved/deep/er/a b-tear.scn"
    says "tear: "
}

test_check_and_accept_apply_rules_that_need_a_second_run() {
    mkdir root && touch root/fixed
    write scenarios/a.scn "game \"$FIXTURES/fault_scaled_step.so\"" "files ../root" "${SMALL[@]}" \
        "rule lurch on" "at frame 3 gap 48"
    exits 0 gnista accept
    exits 0 gnista check
    rm root/fixed
    exits 1 gnista check
    says "lurch: 'x' is"
    exits 1 gnista accept
    says "lurch: 'x' is"
}

test_a_rule_that_cannot_judge_says_so() {
    write s.scn "game \"$FIXTURES/fault_erase.so\"" "${SMALL[@]}" "rule lurch on"
    exits 0 gnista run s.scn
    says "warning: rule lurch was not applied: the program declared no state"
    write s.scn "game \"$FIXTURES/fault_leak.so\"" "window 8 8" "frames 31" "rule heap-growth on"
    exits 0 gnista run s.scn
    says "warning: rule heap-growth was not applied: the run has too few frames"
    write s.scn "command printf 'P6 1 1 255 abc'" "rule tear on" "rule non-determinism on"
    exits 0 gnista run s.scn
    says "warning: rule tear was not applied"
    never_says non-determinism
}

test_a_time_budget_ends_the_search() {
    write s.scn "game \"$FIXTURES/fault_erase.so\"" "${SMALL[@]}" "rule tear off"
    local seconds
    for seconds in 0.2 2 20; do # A busy machine may not finish one seed in the first.
        if gnista explore s.scn --time $seconds >"$OUT" 2>"$ERR"; then break; fi
    done
    never_says ": 0 seeds"
    says "0 findings (the time is up)"
}

test_an_interrupt_keeps_what_was_found() {
    write s.scn "game \"$FIXTURES/fault_erase.so\"" "${SMALL[@]}"
    gnista explore s.scn --seeds 100000000 >"$OUT" 2>"$ERR" &
    wait_until test -e gnista-out/s-tear.png
    kill -TERM $!
    wait $! || same $? 143
    says "1 finding (interrupted)"
    exits 1 gnista run gnista-out/s-tear.scn
}

test_what_cannot_be_explored_is_refused() {
    write s.scn "command true"
    exits 2 gnista explore s.scn
    says "s.scn:1:9: a command has no clock"
    write s.scn "game \"$FIXTURES/puppet.so\"" "screen 8 8" "frames 9" "at frame 2 key q tap" "at frame 5 gap 1"
    exits 1 gnista explore s.scn
    says "never fired"
    exits 2 gnista explore s.scn --time soon
    exits 2 gnista explore s.scn --on qemu
    write s.scn "game \"$FIXTURES/puppet.so\"" "screen 8 8" "frames 9" "at frame 2 key c tap"
    exits 3 gnista explore s.scn
    says "0 seeds, 1 finding (the scenario must run to its end first)"
    exits 3 gnista explore s.scn --out s.scn
    says "s.scn: "
    never_says "Repeat it"
}

test_an_sdl_program_that_keeps_its_first_surface_is_stale() {
    [[ -x $FIXTURES/sdl/probe ]] || skip "built without SDL2"
    mkdir t && cp "$FIXTURES/sdl/probe" t/
    local rest=("screen 96 96" "frames 20" "rule crash off")
    write t/s.scn "sdl ./probe surface stale resizable" "${rest[@]}"
    exits 1 gnista explore t/s.scn --seeds 10 --timeout 2
    from_elsewhere 1 gnista-out/s-stale-window.scn
    says "A resize ends the window's surface"
    write t/s.scn "sdl ./probe surface resizable" "${rest[@]}"
    exits 0 gnista explore t/s.scn --seeds 10 --timeout 2
    write t/s.scn "sdl ./probe surface stale" "${rest[@]}"
    exits 0 gnista explore t/s.scn --seeds 10 --timeout 2
}

test_our_own_games_survive() {
    local game
    for game in bounce swarm; do
        write s.scn "game $game" "window 512 376" "frames 60" "rule lurch on" \
            "at frame 2 key space tap" "at frame 5 key right down" "at frame 30 key right up"
        exits 0 gnista explore s.scn --games "$BUILD/games" --seeds 32
        never_says "not applied"
    done
    write s.scn "game lantern" "screen 520 360" "window 256 176" "frames 60" "rule lurch on" \
        "at frame 1 key z tap" "at frame 30 key esc tap"
    exits 0 gnista explore s.scn --games "$BUILD/games" --seeds 32
    never_says "not applied"
}

test_assertions_on_different_lines_are_different_findings() {
    cc -shared -fPIC -I"$ROOT/include" -x c - -x none "$BUILD/libgnista.a" -o g.so <<'C'
#include "gnista/harness.h"
#include "gnista/keys.h"
#include "gnista/syscall.h"
int gn_main(void) {
    for (;; gn_syscall(GN_CALL_SLEEP, 1, 0, 0, 0, 0)) {
        int64_t event = gn_syscall(GN_CALL_KEY_POLL, 0, 0, 0, 0, 0);
        GN_EXPECT(event != GN_KEY_A * 2);
        GN_EXPECT(event != GN_KEY_B * 2);
    }
}
C
    write s.scn "game ./g.so" "screen 8 8" "ticks 40" "rule stale-window off" \
        "at tick 9 key "{a,b}" up"
    exits 1 gnista explore s.scn --seeds 30
    says "expected event != GN_KEY_A" "expected event != GN_KEY_B" "30 seeds, 2 findings"
}

run_tests
