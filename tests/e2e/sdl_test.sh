#!/bin/bash
# Unchanged SDL2 programs, through tests/fixtures/sdl/probe.c.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

PROBE=$FIXTURES/sdl/probe
GROUND='\x20\x40\x60' BLANK='\x10\x10\x30'

# probe ARGUMENTS LINE...: writes p.scn.
probe() {
    [[ -x $PROBE ]] || skip "built without SDL2"
    write p.scn "sdl \"$PROBE\" $1" "${@:2}"
}

# columns LIST: those columns of the last manifest, on one line.
columns() {
    tail -n +2 "$OUT" | cut -d' ' -f"$1" | paste -sd,
}

# times_out STATUS TEXT: p.scn ends so, with a timeout that is long enough for a busy machine.
times_out() {
    local seconds got
    for seconds in 0.3 3 20; do
        got=0
        gnista run p.scn --timeout $seconds >"$OUT" 2>"$ERR" || got=$?
        if grep -qF "$2" "$ERR"; then break; fi
    done
    says "$2"
    same $got "$1"
}

# picture W H GROUND X: the hash of the square at X on that ground, from a model.
picture() {
    local x y
    write model.scn "command cat model.ppm"
    echo "P6 $1 $2 255" >model.ppm
    for ((y = 0; y < $2; y++)); do
        for ((x = 0; x < $1; x++)); do
            if ((x >= $4 && x < $4 + 8 && y / 8 == 1)); then printf '\xff\x80\0'; else printf %b "$3"; fi
        done
    done >>model.ppm
    gnista run model.scn | tail -n 1 | cut -d' ' -f4
}

test_each_present_is_a_frame_of_the_size_that_the_program_asks_for() {
    local still moved way
    still=$(picture 64 48 "$GROUND" 0) moved=$(picture 64 48 "$GROUND" 1)
    for way in renderer surface; do
        probe $way "frames 4" "at frame 2 key right down" "at frame 3 key right up"
        exits 0 gnista run p.scn
        same "$(columns 1-4)" "0 0 64x48 $still,1 1 64x48 $still,2 2 64x48 $moved,3 3 64x48 $moved"
        never_says warning
    done
}

test_a_partial_update_leaves_the_rest_of_the_window() {
    probe "surface part" "frames 1"
    exits 0 gnista run p.scn
    same "$(columns 4)" "$(picture 64 48 "$BLANK" 0)"
}

test_the_scenario_decides_the_size() {
    probe "" "window 30 20" "frames 3" "at frame 2 resize 100 50"
    exits 0 gnista run p.scn
    same "$(columns 3)" "30x20,30x20,100x50"
    same "$(tail -n 1 "$OUT" | cut -d' ' -f4)" "$(picture 100 50 "$GROUND" 0)"
    same "$(cat "$ERR")" $'resized 30 20\nresized 100 50'
    probe "" "frames 1" "at frame 0 resize 20 20"
    exits 0 gnista run p.scn
    same "$(columns 3)" 20x20
    probe fullscreen "screen 200 100" "frames 1"
    exits 0 gnista run p.scn
    same "$(columns 3)" 200x100
    probe wide "frames 1"
    exits 2 gnista run p.scn
    says "wants a window of 1280x48" "screen 1280 48"
}

test_every_clock_is_the_machines() {
    probe clocks "frames 1"
    exits 0 gnista run p.scn
    same "$(cat "$ERR")" "start: 0 0 0 1767225600 1767225600.000000
SDL_Delay: 16 16 16 1767225600 1767225600.016000
usleep: 20 20 20 1767225600 1767225600.020000
nanosleep: 1025 1025 1025 1767225601 1767225601.025000
sleep: 3601025 3601025 3601025 1767229201 1767229201.025000
clock_nanosleep: 4000000 4000000 4000000 1767229600 1767229600.000000
spin: 4000030 4000030 4000030 1767229600 1767229600.030000
thrd_sleep: 4000031 4000031 4000031 1767229600 1767229600.031000
poll: 4000033 4000033 4000033 1767229600 1767229600.033000
select: 4001037 4001037 4001037 1767229601 1767229601.037000
writable: 1
event at 4001037"
}

test_short_sleeps_add_up_and_gaps_reach_the_program() {
    probe 60hz "clock 100" "frames 7" "at frame 6 gap 50" "at frame 6 key a tap"
    exits 0 gnista run p.scn
    same "$(columns 2)" "100,101,103,104,106,108,159"
    says "key A down mod 0 at 1596"
}

test_timers_and_sound_follow_the_clock() {
    probe timers "frames 1"
    exits 0 gnista run p.scn
    same "$(paste -sd, "$ERR")" \
        "timer slower at 25,timer removed at 30,timer slower at 60,timer slower at 105"
    probe audio "frames 1"
    exits 0 gnista run p.scn
    same "$(paste -sd, "$ERR")" "tune ends at 1000,queue ends at 1200"
}

test_input_arrives_in_order_as_events_and_as_state() {
    probe "" "frames 9" "at frame 1 key shift down" "at frame 1 text hé" "at frame 1 key w down" \
        "at frame 2 key w down" "at frame 2 key shift up" "at frame 3 mouse 5 6" \
        "at frame 4 mouse 9 5 right" "at frame 5 mouse 9 5 left" "at frame 5 mouse 9 5" \
        "at frame 6 wheel 2" "at frame 6 mouse out" "at frame 7 key close tap"
    exits 0 gnista run p.scn
    same "$(cat "$ERR")" "key Left Shift down mod 1 at 0
text h
text é
key W down mod 1 at 0
key W repeat mod 1 at 10
key Left Shift up mod 0 at 10
motion 5 6 by 0 0; polled 5 6 buttons 0
motion 9 5 by 4 -1; polled 9 5 buttons 4
button 3 down
moved by 4 -1
button 1 down
button 3 up
button 1 up
wheel -2
mouse left"
    same "$(columns 1)" 0,1,2,3,4,5,6
}

test_a_second_click_counts_if_it_is_soon_and_near() {
    local click=() at
    for at in "10 5" "59 5" "200 5" "210 38" "300 38" "350 38"; do
        click+=("at tick ${at% *} mouse ${at#* } 5 left" "at tick ${at% *} mouse ${at#* } 5")
    done
    probe "" "ticks 400" "${click[@]}"
    exits 0 gnista run p.scn
    same "$(sed -n 's/button 1 down/click/p' "$ERR" | paste -sd,)" "click,click twice,click,click,click,click"
    says "button 1 up twice"
}

test_a_warp_is_a_motion_by_nothing_except_in_relative_mode() {
    probe "" "frames 9" "at frame 1 mouse 1 1" "at frame 2 key m tap" "at frame 3 mouse 22 31" \
        "at frame 4 key r tap" "at frame 5 key m tap"
    exits 0 gnista run p.scn
    same "$(grep motion "$ERR" | cut -d';' -f1 | paste -sd,)" \
        "motion 1 1 by 0 0,motion 20 30 by 0 0,motion 22 31 by 2 1"
}

test_an_event_that_queues_its_successor_does_not_hold_up_the_frame() {
    probe echo "frames 5"
    exits 0 gnista run p.scn
    same "$(grep -c echo "$ERR")" 10
}

test_the_older_window_is_captured_again_once_a_dialog_has_gone() {
    probe "" "frames 4"
    gnista run p.scn >expected
    probe "" "frames 4" "at frame 2 key d tap"
    exits 0 gnista run p.scn
    cmp "$OUT" expected
    never_says resized
}

test_sdl_that_is_reached_through_dlsym_is_replayed() {
    probe "" "frames 3"
    write p.scn "sdl \"$FIXTURES/sdl/late\"" "frames 3" "at frame 1 key a tap"
    exits 0 gnista run p.scn
    same "$(columns 1-3)" "0 0 8x8,1 5 8x8,2 10 8x8"
    says "key at 50"
}

test_another_version_of_sdl_is_named() {
    probe "" "frames 1"
    write old.c 'int SDL_Init(unsigned flags) { return 0; }'
    write main.c 'int SDL_Init(unsigned);' 'int main(void) { return SDL_Init(0); }'
    cc -shared -fPIC old.c -o libSDL-1.2.so.0
    cc main.c ./libSDL-1.2.so.0 -o game
    write p.scn "sdl game" "frames 1"
    exits 2 gnista run p.scn
    says "game uses libSDL-1.2.so.0, which is not SDL2; write \`app\`"
}

test_why_names_the_renderers_calls() {
    probe "" "frames 3"
    exits 0 gnista why p.scn 1 2 10
    says "#ff8000 -> #204060  SDL_RenderClear" "#204060 -> #ff8000  SDL_RenderFillRect x=0 y=8 w=8 h=8"
    if command -v addr2line >/dev/null && readelf -S "$PROBE" | grep debug_line >/dev/null; then
        says "probe.c:$(grep -n SDL_RenderFillRect "$ROOT/tests/fixtures/sdl/probe.c" | cut -d: -f1))"
    fi
}

test_no_input_is_lost_in_a_burst() {
    probe "" "frames 2"
    for _ in {1..200}; do echo "at frame 1 key a tap"; done >>p.scn
    exits 0 gnista run p.scn
    same "$(grep -c 'key A' "$ERR")" 400
}

test_a_program_that_waits_for_events_is_timed_in_ticks() {
    probe wait "ticks 500" "at tick 300 key a tap"
    exits 0 gnista run p.scn
    same "$(columns 2)" 0,300
    probe wait "frames 2"
    exits 3 gnista run p.scn
    says "the program stalled" "at tick"
}

test_the_scenarios_variables_reach_the_program_and_win() {
    [[ -x $PROBE ]] || skip "built without SDL2"
    write start '#!/bin/sh' 'printenv WORDS TZ' "exec \"$PROBE\" home"
    chmod +x start
    write p.scn 'sdl ./start' 'frames 1' 'env WORDS "two words"' 'env TZ CET-1'
    exits 0 gnista run p.scn
    says 'two words' CET-1
}

test_home_is_new_each_time_and_starts_as_the_files_folder() {
    probe home "frames 1"
    mkdir real
    for _ in 1 2; do
        HOME=$PWD/real XDG_DATA_HOME=$PWD/real exits 0 gnista run p.scn
        says "home holds nothing; settings in it"
    done
    mkdir saved
    printf 'a saved game' >saved/.probe
    echo "files saved" >>p.scn
    exits 0 gnista run p.scn
    says "home holds a saved game;"
    same "$(cat saved/.probe)$(find real ../tmp -mindepth 1)" "a saved game"
}

test_programs_are_found_and_may_be_started_by_a_script() {
    probe "" "frames 3"
    gnista run p.scn >expected
    mkdir "my games" "gnista: installed"
    cp "$PROBE" "my games/game"
    chgrp games "my games/game" 2>/dev/null || true # Only root may, and CI often is.
    chmod g+s "my games/game"
    cp "$BUILD/gnista" "$BUILD/preload.so" "gnista: installed"
    write "my games/start.sh" '#!/bin/sh' 'sleep 0.01' './game'
    chmod +x "my games/start.sh"
    for name in game ./start.sh; do
        write "my games/p.scn" "sdl $name" "frames 3"
        GNISTA_BUILD="$PWD/gnista: installed" exits 0 gnista run "my games/p.scn"
        cmp "$OUT" expected
    done
    write p.scn "sdl probe" "frames 3"
    exits 2 gnista run p.scn
    says "p.scn:1:5: there is no program 'probe'"
    PATH=$PATH:$FIXTURES/sdl exits 0 gnista run p.scn
    cmp "$OUT" expected
}

test_a_bad_end_is_reported() {
    probe "" "frames 9" "at frame 2 key c tap"
    exits 3 gnista run p.scn
    says "frame 2, tick 1: the program crashed: Aborted (SIGABRT)"
    probe "" "frames 9" "at frame 2 key x tap"
    exits 3 gnista run p.scn
    says "exited with code 7"
    probe nothing "frames 9"
    exits 2 gnista run p.scn
    says "ended with no frame"
    probe "" "frames 9" "at frame 0 key h tap"
    times_out 3 "the program hung"
}

test_what_cannot_be_replayed_is_named() {
    probe opengl "frames 1"
    exits 2 gnista run p.scn
    says "draws with OpenGL"
    write main.c 'int main(void) { return 0; }'
    cc -static main.c -o static
    write p.scn "sdl static" "frames 1"
    exits 2 gnista run p.scn
    says "static is statically linked"
    write p.scn "sdl true" "frames 1"
    exits 2 gnista run p.scn
    says "ended without calling SDL2"
    write p.scn "sdl sleep 100" "frames 1"
    times_out 2 "ran until the timeout without calling SDL2"
    probe "" "frames 1"
    GNISTA_BUILD=$PWD exits 2 gnista run p.scn
    says "built without SDL2"
}

test_sdl_that_is_linked_statically_gives_the_same_frames() {
    local lines=("frames 5" "at frame 2 key right down" "at frame 3 resize 40 30") archive libraries
    probe "timers audio 60hz" "${lines[@]}"
    archive=$(pkg-config --variable=libdir sdl2)/libSDL2.a
    [[ -f $archive ]] || skip "there is no static SDL2"
    gnista run p.scn >expected 2>expected.log
    read -ra libraries < <(pkg-config --static --libs sdl2 | sed 's/-lSDL2 //g')
    cc -s "$BUILD/obj/tests/fixtures/sdl/probe.o" "$archive" "${libraries[@]}" -o game
    write p.scn "sdl game timers audio 60hz" "${lines[@]}"
    exits 0 gnista run p.scn
    cmp "$OUT" expected
    cmp "$ERR" expected.log
}

test_goldens_are_accepted_and_checked() {
    probe "" "frames 9" "at frame 2 key right down" "at frame 5 mark moving"
    mkdir scenarios
    mv p.scn scenarios
    exits 0 gnista accept
    exits 0 gnista check
    [[ -f golden_frames/p/moving.png ]]
    sed -i 's/frame 2/frame 3/' scenarios/p.scn
    exits 1 gnista check
    says "frame 2"
}

test_a_program_that_differs_between_runs_is_refused() {
    probe "home-name" "frames 2"
    mkdir scenarios
    mv p.scn scenarios
    exits 1 gnista accept
    says "two runs differ from frame 0"
}

test_explore_applies_its_rules() {
    probe resizable "frames 30" "at frame 9 key c tap"
    exits 3 gnista explore p.scn --seeds 1 --out found
    says "the program crashed"
    exits 3 gnista run found/p-crash.scn
    exits 3 gnista explore p.scn --seeds 1 --out .
    grep '^sdl' p-crash.scn >"$OUT"
    never_says "env -C"
    probe home-name "frames 3" "rule crash off"
    exits 1 gnista explore p.scn --seeds 1
    says "non-determinism"
}

run_tests
