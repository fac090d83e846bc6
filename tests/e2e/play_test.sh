#!/bin/bash
# gnista play, on an X server of the test's own, with real key, mouse and resize events.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
if [[ -x $BUILD/gnista-window ]] && command -v Xvfb xdotool >/dev/null; then
    exec {server}< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x900x24 2>/dev/null)
    trap 'kill $server_pid' EXIT
    server_pid=$!
    read -r -u "$server" number
    export DISPLAY=:$number
fi

# play ARGUMENTS...: starts the player. Its frames go to `shown`, and what it says to `said`.
play() {
    [[ -n ${DISPLAY:-} ]] || skip "this needs SDL2, Xvfb and xdotool"
    export XDG_DATA_HOME=$PWD/data
    xdotool mousemove 1279 899
    : >shown
    : >said
    gnista play --manifest "$@" >shown 2>said &
    player=$!
    trap 'kill "$player" 2>/dev/null || true' EXIT
}

# open ARGUMENTS...: the same, and gives its window the keyboard.
open() {
    play "$@"
    wait_until find_window
    xdotool windowfocus --sync "$window"
}

find_window() { window=$(xdotool search --pid "$(pgrep -P "$player" gnista-window)" 2>/dev/null) && titled ' - gnista'; }
titled() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
sized() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }
count() { grep -c '^[0-9]' shown || true; }
has_frames() { (($(count) >= $1)); }
await() { wait_until grep -qF -- "$1" said; }
await_more_frames() { wait_until has_frames $(($(count) + $1)); }

# ends STATUS: the player exits so.
ends() {
    local got=0
    wait "$player" || got=$?
    ((got == $1)) || fail "the player exited with $got, not $1:"$'\n'"$(cat said)"
}

stop() {
    kill "$player"
    ends 0
}

# replays STATUS FILE: the recording gives exactly the frames shown since the last restart.
replays() {
    exits "$1" gnista run "$2"
    tac shown | sed '/^gnista-frames/q' | tac >expected
    diff <(cut -d' ' -f1-4 "$OUT") <(cut -d' ' -f1-4 expected) || fail "$(cat "$2")"
}

# actions FILE: its events less their triggers, with taps spelt out and without gaps.
actions() {
    sed -nE 's/^at (frame|tick) [0-9]+ //p' "$1" | sed -E '/^gap/d; s/(.*) tap$/\1 down\n\1 up/' |
        paste -sd,
}

# shows HASH: the real window holds exactly that picture.
shows() {
    import -window "$window" png24:window.png && gnista hash window.png | grep -q "$1"
}

test_keys_the_mouse_and_resizes_are_recorded() {
    cp "$FIXTURES/puppet.so" "my game.so"
    open "my game.so" --window 200x100 --record traces/a.scn
    xdotool keydown s key d keyup s key KP_Enter
    xdotool mousemove --window "$window" 20 30 click 3 click 5
    await_more_frames 3
    xdotool mousemove 1279 899 windowsize "$window" 1100 77
    wait_until grep -q ' 1024x77 ' shown
    xdotool key F9
    await "marked as mark-1"
    xdotool key p
    await "hello"
    await_more_frames 2
    kill "$(pgrep -P "$player" gnista-window)" # SDL takes it as the close box.
    ends 0
    replays 0 traces/a.scn
    same "$(head -n 4 traces/a.scn)" $'game   "../my game.so"\nwindow 200 100\nsound  on\nframes '"$(count)"
    actions traces/a.scn >"$OUT"
    says "key s down,key d down,key d up,key s up,key enter down,key enter up," \
        "mouse 20 30 right,mouse 20 30,wheel 1," "mouse out" "resize 1024 77,mark mark-1,key p down"
    if grep tick traces/a.scn; then fail "a game that never idles is timed in frames"; fi
}

test_play_keeps_to_real_time_and_a_stall_is_a_gap() {
    local start=${EPOCHREALTIME/./} game
    open "$FIXTURES/puppet.elf" --window 64x64 --record a.scn
    wait_until has_frames 50
    # A busy machine can only make it slower.
    ((${EPOCHREALTIME/./} - start >= 490000)) || fail "50 frames took less than 49 ticks"
    game=$(pgrep -P "$player" -x gnista)
    kill -STOP "$game"
    start=${EPOCHREALTIME/./}
    until ((${EPOCHREALTIME/./} - start > 400000)); do sleep 0.05; done
    kill -CONT "$game"
    await_more_frames 4
    stop
    replays 0 a.scn
    awk '$4 == "gap" && $5 >= 30 { found = 1 } END { exit !found }' a.scn || fail "$(cat a.scn)"
}

test_input_in_a_pause_takes_effect_in_the_next_frame() {
    open "$FIXTURES/puppet.so" --window 64x64 --record a.scn
    xdotool key F5
    await paused
    local frames
    frames=$(count)
    xdotool key s F6
    await "frame $frames, "
    stop
    same "$(tail -n 1 a.scn) of $(count)" "at frame $frames key s tap of $((frames + 1))"
}

test_a_crash_is_recorded_and_replays() {
    open "$FIXTURES/puppet.so" --window 64x64 --record a.scn
    xdotool key s c
    ends 3
    replays 3 a.scn
    says "the program crashed"
    grep -q "the program crashed" said
}

# The player answers F9 with the clock's reading.
has_idled() {
    xdotool key F9
    (($(sed -nE 's/^frame [0-9]+, tick ([0-9]+):.*/\1/p' said | tail -n 1) + 0 >
        $(tail -n 1 shown | cut -d' ' -f2) + 10))
}

test_an_idle_game_is_timed_in_ticks() {
    open "$FIXTURES/lamp.so" --window 64x64 --record a.scn
    wait_until has_frames 1
    wait_until has_idled
    xdotool keydown a
    wait_until has_frames 2
    wait_until has_idled
    xdotool keyup a
    wait_until has_frames 3
    wait_until has_idled
    stop
    replays 0 a.scn
    same "$(grep -cE '^(ticks +[0-9]+|at tick [0-9]+ key a (down|up))$' a.scn) $(count)" "3 3"
    same "$(sed -n '/^frames/p' a.scn)$(cut -d' ' -f5 "$OUT" | xargs)" "mark-1 mark-2 mark-3"
}

test_a_scenario_is_paused_stepped_and_taken_over() {
    write a.scn "game $FIXTURES/puppet.so" "window 64 64" "frames 100000" "at frame 1 key s down" \
        "at frame 2 resize 90 50" "at frame 2 mark mark-1" "at frame 4 key c tap" "rule lurch off"
    open a.scn --paused --record b.scn
    await "frame 0, tick 0: paused"
    xdotool key d F6
    await "frame 1, tick 1: paused"
    xdotool key F6
    await "frame 2, tick 2: paused"
    wait_until titled "paused at frame 2"
    wait_until sized 90x50
    xdotool key F9
    await "already marked as mark-1"
    same "$(count)" 3
    xdotool key F8
    wait_until has_frames 6
    xdotool key F9 q
    ends 0
    replays 0 b.scn
    actions b.scn >"$OUT"
    says "key s down,resize 90 50,mark mark-1,key s up,mark mark-2,key q down"
    never_says "key c"
    grep -q "rule   lurch off" b.scn
}

test_a_scenario_is_shown_to_its_end_and_left_as_it_was() {
    write a.scn "game bounce # A comment." "window 200 150" "frames 30" "at frame 5 gap 800"
    cp a.scn original
    open a.scn --games "$BUILD/games" --record a.scn --paused
    await paused
    local start=$SECONDS
    xdotool key F7
    await "the scenario ends here"
    ((SECONDS - start < 8)) || fail "fast forward was no faster than real time"
    wait_until titled "ended at frame 29"
    gnista run a.scn --games "$BUILD/games" | cmp - shown
    if command -v import >/dev/null; then wait_until shows "$(tail -n 1 shown | cut -d' ' -f4)"; fi
    stop
    cmp a.scn original
}

test_marks_can_be_added_to_a_scenario() {
    write a.scn "game $FIXTURES/puppet.so" "window 64 64" "frames 9" "at frame 5 key s tap"
    open a.scn --paused --record b.scn
    await paused
    xdotool key F9
    await marked
    stop
    same "$(tail -n 4 b.scn)" $'frames 9\n\nat frame 0 mark mark-1\nat frame 5 key s tap'
}

test_an_sdl_program_can_be_taken_over() {
    write start.sh "exec '$FIXTURES/sdl/probe'"
    write a.scn "sdl sh start.sh" "frames 1"
    open a.scn --record other/b.scn
    await "the scenario ends here"
    wait_until sized 64x48
    xdotool key F8 e
    await "text e"
    await_more_frames 2
    stop
    replays 0 other/b.scn
    says "text e"
    if grep -E '^window| resize ' other/b.scn; then fail "the program chooses its own size"; fi
}

test_an_app_can_be_taken_over() {
    [[ -x $FIXTURES/x11/xlib ]] || skip "built without the packages of WITH=apps"
    write a.scn "app \"$FIXTURES/x11/xlib\" log" "frames 1"
    open a.scn --record b.scn
    await "the scenario ends here"
    wait_until sized 64x48
    xdotool key F8 e
    await "up e"
    await_more_frames 2
    stop
    replays 0 b.scn
    same "$(grep -c "down e" "$ERR")" 1
}

test_a_game_controller_presses_keys() {
    SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1 LD_PRELOAD=$FIXTURES/sdl/pad.so \
        play "$FIXTURES/puppet.so" --window 64x64 --record a.scn
    ends 3
    same "$(actions a.scn)" "key space down,key up down,key space up,key right down,key up up,\
key right up,key left down,key c down"
}

test_watch_reloads_a_build_and_survives_a_broken_one() {
    cp "$FIXTURES/puppet.so" game.so
    open game.so --window 64x64 --watch --record a.scn
    xdotool key s p
    await hello
    echo "half a build" >game.so
    await "not reloaded"
    grep -q "cannot load the game" said
    await_more_frames 3
    xdotool key F5
    await paused
    local frames
    frames=$(count)
    cp "$FIXTURES/puppet.so" game.so
    await "frame $((frames - 1)), "
    await ": reloaded"
    same "$(tail -n +$((frames + 2)) shown)" "$(head -n $((frames + 1)) shown)"
    xdotool key F5 c
    await "the program has ended"
    cp "$FIXTURES/clear.so" game.so
    wait_until reloaded 2
    stop
    replays 0 a.scn
    same "$(ls -A ../tmp)" ""
}

test_watch_refuses_a_version_that_does_not_reach_the_present() {
    local key
    for key in c:"the program crashed" q:"the new version exits"; do
        cp "$FIXTURES/lamp.so" game.so
        open game.so --window 64x64 --watch
        xdotool key "${key%:*}"
        wait_until has_frames 3
        wait_until has_idled
        cp "$FIXTURES/puppet.so" game.so
        await "not reloaded"
        grep -q "${key#*:}" said
        stop
    done
}

reloaded() { (($(grep -c ": reloaded" said || true) >= $1)); }

test_watch_reloads_a_script_and_shows_its_errors() {
    cp -r "$ROOT/tests/fixtures/garden" garden
    open garden --window 320x200 --watch --record a.scn
    xdotool keydown Right
    await_more_frames 5
    cp garden/actors/walker.sun good.sun
    echo "nonsense here" >>garden/actors/walker.sun
    await "not reloaded"
    grep -q "walker.sun:" said
    await_more_frames 3
    xdotool keyup Right
    cp good.sun garden/actors/walker.sun
    wait_until reloaded 1
    await_more_frames 3
    stop
    replays 0 a.scn
    grep -qx "game   ./garden" a.scn
}

test_what_is_missing_is_named() {
    GNISTA_BUILD=$PWD exits 2 gnista play "$FIXTURES/puppet.so"
    says "built without SDL2"
    exits 2 gnista play "$FIXTURES/puppet.so" --record game.so
    says "a recording's name ends in .scn"
    write file ""
    exits 2 gnista play "$FIXTURES/puppet.so" --record file/a.scn
    write a.scn "command true"
    exits 2 gnista play a.scn
    says "a.scn:1:9: a command has no clock or input"
    exits 2 gnista play "$FIXTURES/puppet.so" --window 640
    says "such as 640x480"
    if ldd "$BUILD/gnista" | grep SDL; then fail "the command itself needs SDL2"; fi
    [[ -x $BUILD/gnista-window ]] || return 0
    exits 2 env -u DISPLAY XDG_RUNTIME_DIR="$PWD" gnista play "$FIXTURES/puppet.so" --record b.scn
    says "there is no display"
    [[ ! -e b.scn ]]
}

test_saves_outlast_play_and_a_recording_carries_those_that_it_began_with() {
    write files/art 'art' && write traces/b.files/mine 'a stranger'
    play "$FIXTURES/clerk.so" --window 8x8 --files files --record traces/a.scn
    await 'saves are kept in' && await_more_frames 1 && stop
    same "$(cat data/gnista/saves/clerk-*/runs)" x
    [[ ! -e traces/a.files && ! -e files/runs ]]
    replays 0 traces/a.scn

    play "$FIXTURES/clerk.so" --window 8x8 --files files --record traces/b.scn
    await "list '': art:1:4 runs:1:2" && await_more_frames 1 && stop
    same "$(cat data/gnista/saves/clerk-*/runs)" xx
    same "$(cat traces/b-2.files/{art,runs}) $(ls traces/b.files)" $'art\nx mine'
    replays 0 traces/b.scn && says 'run 2'

    play traces/b.scn && await 'run 2' && stop
    play "$FIXTURES/clerk.so" --fresh && await 'run 1' && stop
    play "$FIXTURES/clerk.so" --saves mine && await 'run 1' && stop
    same "$(cat data/gnista/saves/clerk-*/runs mine/runs)" xxx
}

test_saves_that_cannot_be_kept_are_an_error() {
    write data 'not a folder'
    play "$FIXTURES/clerk.so" --window 8x8
    await 'a save was not kept' && kill "$player" && ends 2
}

test_saves_past_a_limit_are_refused() {
    mkdir many && (cd many && seq 4096 | xargs touch)
    play "$FIXTURES/clerk.so" --saves many && await 'run 1' && stop
    exits 2 gnista play "$FIXTURES/clerk.so" --saves many && says 'the limit is 4096 files'
    mkdir big && truncate -s 8M big/file
    play "$FIXTURES/clerk.so" --saves big && await 'file:1:8388608' && stop
    echo >>big/file
    exits 2 gnista play "$FIXTURES/clerk.so" --saves big && says big/file
}

test_a_scripted_game_has_a_title_saves_and_a_scene_to_start_in() {
    write game/game.json '{"scene": "a", "title": "Blåbär & Co", "saved": ["best"]}'
    write game/scenes/a.json '{}' && write game/scenes/b.json '{"script": "scenes/b"}'
    write game/scenes/b.sun 'dset(@"best", dget(@"best") + 7); log(dget(@"best")); while (true) sleep;'
    open game --scene b --record a.scn && wait_until titled ' & Co - gnista'
    await 'saves are kept in' && await_more_frames 1 && stop
    play game --scene b --record a.scn && wait_until grep -qx 14 said && await_more_frames 1 && stop
    replays 0 a.scn && says 14
    grep -qx 'args   --scene b' a.scn
}

test_marking_a_scenario_keeps_its_expectations() {
    write a.scn "game $FIXTURES/clerk.so" 'window 8 8' 'frames 3' 'at end expect frame == 2' 'exit 0'
    open a.scn --record a.scn && await 'the scenario ends here'
    xdotool key F9 && await 'marked as' && stop
    grep -qx 'at end expect frame == 2' a.scn && grep -qx 'exit   0' a.scn
}

run_tests
