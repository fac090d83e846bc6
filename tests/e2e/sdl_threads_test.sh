#!/bin/bash
# What every unchanged program gets: threads in turn, waits on the machine's clock, a home and fixed
# chance. It is tried under `sdl`, through the fixtures that use tests/fixtures/sdl/modes.h.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# fixture 'NAME MODE' LINE...: writes p.scn, for `sdl` unless KIND says otherwise.
fixture() {
    [[ -x $FIXTURES/sdl/${1% *} ]] || skip "built without SDL2"
    write p.scn "${KIND:-sdl} \"$FIXTURES/sdl/${1% *}\" ${1#* }" "frames 100" "${@:2}"
}

# prints 'NAME MODE' LINE...: what the fixture prints in a good run, on one line.
prints() {
    fixture "$@"
    exits 0 gnista run p.scn --timeout 60
    paste -sd, "$ERR"
}

# each_takes MILLISECONDS NAME...: the lines that TIMED would print.
each_takes() {
    printf "%s $1\n" "${@:2}" | paste -sd,
}

# hangs TEXT: p.scn is reported so, with a timeout that is long enough for a busy machine.
hangs() {
    local seconds
    for seconds in 0.3 3 20; do
        gnista run p.scn --timeout $seconds >"$OUT" 2>"$ERR" && fail "it did not hang"
        if grep -qF "$1" "$ERR"; then break; fi
    done
    says "$1"
}

test_every_timed_wait_runs_out_on_the_machines_clock() {
    same "$(prints "waits timeouts")" "$(each_takes 25 condition steady clockwait mutex rwlock \
        semaphore join futex bitset SDL C11 poll ppoll select pselect epoll signal)"
}

test_every_wait_ends_when_another_thread_ends_it() {
    same "$(prints "waits woken")" \
        "$(each_takes 25 mutex rwlock condition semaphore barrier once futex poll read join)"
}

test_the_systems_timers_follow_the_machines_clock() {
    same "$(prints "waits timers")" "$(each_takes 25 pause sleep sigsuspend sigwait timer thread timerfd)"
}

test_a_child_process_answers_in_no_time() {
    same "$(prints "waits child")" "child 0,waitpid 0"
    same "$(prints "waits glance")" "answers 1"
}

test_a_loader_that_sleeps_takes_that_long() {
    same "$(prints "threads load")" "loaded after 50 frames"
}

test_threads_take_turns_in_order() {
    same "$(prints "threads interleave")" abcabcabcabc
}

test_each_seed_gives_an_order_of_its_own_every_time() {
    local seed order
    for seed in 1 2 3; do
        order=$(prints "threads interleave" "threads order $seed")
        same "$(prints "threads interleave" "threads order $seed")" "$order"
        same "$(fold -w1 <<<"$order" | sort | paste -sd '')" aaaabbbbcccc
        echo "$order" >>orders
    done
    same "$(sort -u orders | wc -l)" 3
}

test_explore_finds_a_race_and_its_finding_replays_it() {
    prints "threads race"
    exits 3 gnista explore p.scn --seeds 60 --out found
    exits 3 gnista run found/p-crash.scn
    says "Aborted"
    grep -q "^threads order" found/p-crash.scn
    sed -i '/^threads order/d' found/p-crash.scn
    exits 0 gnista run found/p-crash.scn
}

test_a_finding_that_needs_no_order_has_none() {
    fixture "threads deadlock"
    exits 3 gnista explore p.scn --seeds 2 --out found
    exits 1 grep "^threads" found/p-crash.scn
}

test_free_threads_run_beside_the_program() {
    prints "threads rude" "threads free" >/dev/null
    says "warning: the program runs threads of its own"
    fixture "threads load" "threads free"
    sed -i 's/^frames.*/frames 5000/' p.scn
    exits 0 gnista run p.scn --timeout 60
    says "loaded after"
    prints "threads interleave" "threads free" >/dev/null
    same "$(tail -n 1 "$ERR" | fold -w1 | sort | paste -sd '')" aaaabbbbcccc
    write p.scn "command true" "threads free"
    exits 2 gnista run p.scn
    says "p.scn:2:9: only the threads of"
}

test_a_program_built_with_a_sanitizer_takes_turns() {
    local sanitizer
    fixture "threads interleave"
    for sanitizer in address thread; do
        cc -fsanitize=$sanitizer "$BUILD/obj/tests/fixtures/sdl/threads.o" -lSDL2 -o game ||
            skip "there is no $sanitizer sanitizer"
        export ASAN_OPTIONS=detect_leaks=0
        SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy ./game interleave >/dev/null ||
            skip "the $sanitizer sanitizer does not work here"
        write p.scn "sdl game interleave" "frames 9"
        exits 0 gnista run p.scn --timeout 60
        same "$(cat "$ERR")" abcabcabcabc
    done
}

test_a_spin_that_calls_something_lets_time_pass() {
    same "$(prints "threads polite")" "$(each_takes 30 yield mutex try clock delay atomic)"
}

test_a_cancelled_thread_tidies_up_in_its_turn() {
    same "$(prints "threads cancel")" "cleaned,destroyed,cancelled 20"
}

test_the_mixer_shares_locks_with_the_program() {
    same "$(prints "threads mixer")" "0 under the mutex,0 under the device's lock,11 in all"
}

test_a_deadlock_says_who_waits_for_whom() {
    fixture "threads deadlock"
    exits 3 gnista run p.scn --timeout 60
    says "frame 1, tick 1: the program hung in a deadlock" \
        "thread 1 (threads) waits for a mutex, which thread 2 holds" \
        "thread 2 (mixer) waits for a mutex, which thread 1 holds"
    fixture "threads behind"
    exits 3 gnista run p.scn --timeout 60
    says "thread 3 (mixer) waits for a mutex, which thread 2 holds"
    fixture "threads starve"
    hangs "thread 1 (threads) waits for thread 2 to end"
    says "deadlock" "thread 2 (threads) waits on a semaphore"
    fixture "threads stall"
    exits 3 gnista run p.scn --timeout 60
    says "the program stalled" "thread 1 (threads) sleeps" "thread 2 (threads) waits on a semaphore"
}

test_a_spin_that_never_gives_way_is_reported() {
    fixture "threads rude"
    hangs "thread 1 (threads) has the turn, and spins or computes without giving way"
    grep -qE "made no call for (0.3|3|20) s" "$ERR"
    says "is ready to run" "add \`threads free\`"
}

test_the_limits() {
    same "$(prints "world limits")" "255 timers, 1048576 bytes"
    same "$(prints "world crowd" "env TIMERS 1024")" "1 playing,1 recording"
    fixture "world crowd" "env TIMERS 1025"
    exits 2 gnista run p.scn --timeout 60
    says "has more than 1024 timers at once"
    fixture "threads crowd" "env CROWD 1024"
    exits 0 gnista run p.scn --timeout 60
    fixture "threads crowd" "env CROWD 1025"
    exits 2 gnista run p.scn --timeout 60
    says "has more than 1024 threads at once"
}

test_random_numbers_are_the_same_in_every_run() {
    local first
    first=$(prints "world chance")
    same "$(prints "world chance")" "$first"
    same "$(sort -u "$ERR" | wc -l)" 5
    # SplitMix64's first number from the seed 0.
    same "${first%%,*}" e220a8397b1dcdaf
}

test_c_plus_plus_and_openmp_need_nothing_more() {
    fixture "world chance"
    command -v c++ >/dev/null || skip "there is no C++ compiler"
    c++ -std=c++20 -fopenmp "$ROOT/tests/fixtures/sdl/standard.cc" -lSDL2 -o game
    write p.scn "sdl game" "frames 1" "env OMP_NUM_THREADS 3"
    exits 3 gnista run p.scn --timeout 60
    says "device 7b1dcdaf" "future 25" "latch 25" "atomic 25" "timeout 25" "sum 4950" "exited with code 7"
}

test_the_process_id_is_fixed_and_still_works() {
    same "$(prints "world process")" "4200000 4200000,/world,signalled,the child knows itself"
}

test_every_way_of_asking_for_home_gives_the_runs_own() {
    same "$(prints "world home")" "getpwnam ok,getpwuid_r ok,getpwnam_r ok,getpwent ok"
}

test_the_rarer_clocks_are_the_machines() {
    same "$(prints "world clocks")" "1230000 123 230000 230000000 230000000"
}

test_an_app_waits_in_the_same_way_and_gets_zeroed_memory() {
    fixture "waits woken"
    [[ -f $BUILD/preload-x11.so ]] || skip "built without the packages of WITH=apps"
    command -v Xvfb >/dev/null || skip "Xvfb is not installed"
    same "$(KIND=app prints "waits woken")" "$(prints "waits woken")"
    same "$(KIND=app prints "threads interleave")" abcabcabcabc
    same "$(KIND=app prints "world heap")" 0,0,0,0
}

run_tests
