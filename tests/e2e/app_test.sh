#!/bin/bash
# X11 programs as `app`s: their frames, time and input.
# shellcheck source=tests/e2e/app_lib.sh
source "$(dirname "$0")/app_lib.sh"

test_each_swap_is_a_frame_and_waits_for_the_refresh() {
    local still moved way
    still=$(picture 64 48 0) moved=$(picture 64 48 1)
    for way in glx "glx lookup" egl vulkan; do
        app "$way" "frames 4" "at frame 2 key right down" "at frame 3 key right up"
        exits 0 gnista run p.scn
        same "$(columns 1-4)" "0 0 64x48 $still,1 1 64x48 $still,2 3 64x48 $moved,3 5 64x48 $moved"
        never_says warning
    done
}

test_refresh_sets_the_pace() {
    app glx "frames 61"
    exits 0 gnista run p.scn
    same "$(tail -n 1 "$OUT" | cut -d' ' -f2)" 100
    app glx "refresh 250" "frames 6"
    exits 0 gnista run p.scn
    same "$(columns 2)" 0,0,0,1,1,2
    # One that is slower than the display is not held up: 1/60 s, and then 30 ms each.
    app "glx sleep" "frames 5"
    exits 0 gnista run p.scn
    same "$(columns 2)" 0,4,7,10,13
}

test_refresh_is_for_an_app_and_has_a_limit() {
    write p.scn "app x" "frames 1" "refresh 1001"
    exits 2 gnista run p.scn
    says "p.scn:3:9:" 1000
    write p.scn "sdl x" "frames 1" "refresh 50"
    exits 2 gnista run p.scn
    says "p.scn:3:9:" "only an app has a display"
    app xlib "refresh 1000" "frames 1"
    exits 0 gnista run p.scn
}

test_a_program_that_draws_through_x_has_a_frame_when_it_waits() {
    local still moved way
    still=$(picture 64 48 0) moved=$(picture 64 48 1)
    for way in xlib "xlib spin" "xlib grab"; do
        app "$way" "frames 3" "at frame 2 key right down"
        exits 0 gnista run p.scn
        same "$(columns 4)" "$still,$still,$moved"
    done
    same "$(columns 2)" 0,2,4
}

test_a_picture_that_is_drawn_just_before_the_end_is_a_frame() {
    local way
    for way in once "once close"; do
        app "xlib $way" "frames 3"
        exits 0 gnista run p.scn
        same "$(columns 4)" "$(picture 64 48 0)"
    done
}

test_a_wait_for_events_lets_time_pass_until_there_is_one() {
    app "xlib events" "ticks 100" "at tick 30 key a down" "at tick 70 mouse 3 3"
    exits 0 gnista run p.scn
    same "$(columns 2)" 0,30,70
    app "xlib select" "ticks 14" "at tick 7 key a down"
    exits 0 gnista run p.scn
    same "$(columns 2)" 0,5,7,12
}

test_a_program_that_never_waits_is_paced_by_the_display() {
    local way
    for way in never put; do
        app "xlib $way" "frames 4"
        exits 0 gnista run p.scn
        same "$(columns 2)" 0,1,3,5
        same "$(columns 4 | tr , '\n' | sort -u)" "$(picture 64 48 0)"
    done
}

test_input_arrives_with_the_machines_time() {
    app "xlib log" "frames 9" "at frame 1 key left tap" "at frame 2 text \"aÅ?я\"" \
        "at frame 3 key x down" "at frame 4 key x down" "at frame 4 mouse 5 6 left" \
        "at frame 5 wheel -1" "at frame 5 gap 100" "at frame 6 mouse out" "at frame 7 key close tap"
    exits 0 gnista run p.scn
    same "$(columns 1)" 0,1,2,3,4,5,6
    same "$(paste -sd, "$ERR")" "$(printf %s \
        "1000 down Left,1000 up Left,1020 down a a,1020 up a,1020 down Aring Å,1020 up Aring," \
        "1020 down Shift_L,1020 down slash ?,1020 up slash,1020 up Shift_L," \
        "1020 down U044F я,1020 up U044F,1040 down x x,1060 up x,1060 down x x," \
        "1060 move 5 6,1060 press 1,2080 press 4,2080 release 4,2080 release 1,2080 leave,close")"
}

test_a_long_turn_of_the_wheel_comes_in_parts() {
    app "xlib log" "frames 4" "at frame 1 mouse 1 1" "at frame 1 wheel 250"
    exits 0 gnista run p.scn
    same "$(grep 'press 5' "$ERR" | uniq -c | awk '{ print $1 }' | paste -sd,)" 100,100,50
    app xlib "frames 4" "at frame 1 wheel -1000000"
    exits 0 gnista run p.scn
}

test_an_event_may_wait_for_a_look() {
    app glx "frames 3" "at frame 1 before key_poll key right down"
    exits 0 gnista run p.scn
    same "$(columns 4)" "$(picture 64 48 0),$(picture 64 48 1),$(picture 64 48 2)"
}

test_closing_ends_a_program_that_does_not_listen() {
    app "xlib deaf" "frames 9" "at frame 2 key close tap"
    exits 0 gnista run p.scn
    same "$(columns 1)" 0,1
}

test_the_scenario_decides_the_size() {
    local way
    for way in xlib glx; do
        app $way "window 30 20" "frames 4" "at frame 2 resize 100 50"
        exits 0 gnista run p.scn
        same "$(columns 3)" 30x20,30x20,100x50,100x50
        same "$(tail -n 1 "$OUT" | cut -d' ' -f4)" "$(picture 100 50 0)"
    done
    app "xlib fullscreen" "screen 120 90" "frames 1"
    exits 0 gnista run p.scn
    same "$(columns 3-4)" "120x90 $(picture 120 90 0)"
    app "xlib 2000x100" "frames 1"
    exits 2 gnista run p.scn
    says "add \`screen 2000"
}

test_a_fullscreen_program_may_switch_modes() {
    app "xlib fullscreen mode" "refresh 75" "frames 3" "at frame 1 resize 700 500"
    exits 0 gnista run p.scn
    says "75 Hz"
    local small large
    small=$(columns 3-4 | cut -d, -f1) large=$(columns 3-4 | cut -d, -f3)
    same "$small" "640x480 $(picture 640 480 0)"
    same "$large" "700x500 $(picture 700 500 0)"
}

# In the middle of this window, the dialog is where the square is when it has not moved.
test_a_dialog_appears_over_the_window() {
    app "xlib dialog 8x24" "frames 12" "at frame 0 key right down"
    exits 0 gnista run p.scn
    same "$(tail -n 1 "$OUT" | cut -d' ' -f3-4)" "8x24 $(picture 8 24 0)"
}

test_more_than_a_socket_holds_takes_no_time() {
    app "xlib big" "frames 1"
    exits 0 gnista run p.scn
    says "fetched ff8000 at 0"
}

test_sound_goes_nowhere_at_its_own_pace() {
    app "xlib sound" "frames 4"
    exits 0 gnista run p.scn
    same "$(columns 2)" 0,10,20,30
}

test_a_child_that_sleeps_between_orders_answers_in_no_time() {
    app "xlib child" "frames 1"
    exits 0 gnista run p.scn
    says "answers 1"
}

test_a_script_may_use_the_display_before_the_program() {
    app xlib
    write start.sh "#!/bin/sh" "'$FIXTURES/x11/glx' 20x20 1" "'$FIXTURES/x11/xlib'"
    chmod +x start.sh
    write p.scn "app ./start.sh" "timeout 120" "frames 3"
    exits 0 gnista run p.scn
    same "$(columns 3)" 20x20,64x48,64x48
}

run_tests
