#!/bin/bash
# The commands around an `app`, its server, and what it says when a part is missing.
# shellcheck source=tests/e2e/app_lib.sh
source "$(dirname "$0")/app_lib.sh"

# line_of FIXTURE TEXT: the number of the line that has the text.
line_of() {
    grep -nF -- "$2" "$ROOT/tests/fixtures/$1" | head -n 1 | cut -d: -f1
}

test_why_names_opengl_draws_and_their_lines() {
    app glx "frames 3"
    exits 0 gnista why p.scn 1 2 9
    same "$(sed -E 's|\([^)]*/|(|' "$OUT")" "pixel 2,9 of frame 1 is #ff8000, drawn by:
  #ff8000 -> #204060  glClear mask=0x4000  (glx.c:$(line_of x11/glx.c 'glClear('))
  #204060 -> #ff0000  glRecti 0,8 to 4,12  (glx.c:$(line_of x11/glx.c glRecti))
  #ff0000 -> #ff8000  glEnd GL_QUADS  (glx.c:$(line_of x11/glx.c glEnd))
  #ff8000 -> #ff8000  present w=64 h=48"
    app egl "frames 3"
    exits 0 gnista why p.scn 0 7 15
    says "#204060 -> #ff8000  glDrawArrays GL_TRIANGLE_STRIP first=0 count=4" \
        "egl.c:$(line_of x11/egl.c glDrawArrays))"
    exits 0 gnista why p.scn 0 7 16
    never_says glDrawArrays
}

test_why_names_sdl_renderer_draws_on_both_routes() {
    local route
    app xlib
    [[ -x $FIXTURES/sdl/probe ]] || skip "built without SDL2"
    for route in app sdl; do
        write p.scn "$route \"$FIXTURES/sdl/probe\" renderer" "timeout 120" "frames 3"
        exits 0 gnista why p.scn 1 2 9
        says "-> #204060  SDL_RenderClear" "#204060 -> #ff8000  SDL_RenderFillRect x=0 y=8 w=8 h=8" \
            "probe.c:$(line_of sdl/probe.c SDL_RenderFillRect))"
        never_says " gl"
    done
}

test_a_golden_notes_mesa_and_a_failure_says_when_it_differs() {
    app glx "frames 2"
    mkdir scenarios
    mv p.scn scenarios
    exits 0 gnista accept
    grep -qE '^Mesa [0-9]+\.[0-9]+' golden_frames/p/versions.txt
    sed -i 's/^Mesa .*/Mesa 1.2.3/' golden_frames/p/versions.txt
    exits 0 gnista check
    never_says Mesa
    echo "at frame 1 key right down" >>scenarios/p.scn
    exits 1 gnista check
    says "the golden was made with Mesa 1.2.3, and this run has Mesa " glClear
    [[ -s gnista-out/index.html ]]
}

test_the_users_settings_for_mesa_do_not_reach_the_program() {
    app xlib
    write p.scn "app env" "frames 1"
    MESA_GL_VERSION_OVERRIDE=1.1 GALLIUM_DRIVER=softpipe WAYLAND_DISPLAY=w exits 2 gnista run p.scn
    says GALLIUM_DRIVER=llvmpipe GALLIUM_OVERRIDE_CPU_CAPS=sse4.1 "without opening the X display"
    never_says MESA_GL_VERSION_OVERRIDE
    never_says WAYLAND_DISPLAY
}

test_a_window_that_is_not_redrawn_breaks_the_rule() {
    app "xlib stale" "frames 20" "rule stale-window on" "at frame 2 resize 100 50"
    exits 1 gnista run p.scn
    says stale-window ConfigureNotify
    sed -i 's/ stale$//' p.scn
    exits 0 gnista run p.scn
}

test_explore_writes_a_finding_that_replays() {
    app "xlib hasty" "refresh 50" "frames 20"
    exits 3 gnista explore p.scn --seeds 4
    says "exited with code 1"
    grep -qx "refresh 50" gnista-out/p-crash.scn
    exits 3 gnista run gnista-out/p-crash.scn
}

test_a_clip_can_be_made() {
    app xlib "frames 3" "at frame 0 key right down"
    exits 0 gnista run p.scn --gif p.gif
    same "$(identify -format '%wx%h,' 'p.gif[0]')$(identify p.gif | wc -l)" 64x48,3
}

has_ended() {
    [[ ! -e /proc/$1 ]] || grep -qs '^State:.*Z' "/proc/$1/status"
}

test_the_server_is_private_and_ends_whatever_happens() {
    local signal run server display
    app xlib "frames 1000000000"
    for signal in TERM KILL; do
        gnista run p.scn >frames.txt &
        run=$!
        wait_until test -s frames.txt
        server=$(pgrep -x Xvfb -P "$(pgrep -d, -P $run)")
        display=$(tr '\0' '\n' <"/proc/$server/cmdline" | sed -n 2p)
        # Every socket that it has is a local one, and it has put none in a folder.
        find "/proc/$server/fd" -lname 'socket:*' -printf '%l\n' | tr -dc '0-9\n' >sockets.txt
        [[ -s sockets.txt ]]
        if cat /proc/net/{tcp,udp}* | awk '{ print $10 }' | grep -xFf sockets.txt; then fail "a port"; fi
        [[ ! -e /tmp/.X11-unix/X${display#:} && ! -e /tmp/.X${display#:}-lock ]]
        DISPLAY=$display exits 1 "$FIXTURES/x11/xlib"
        kill -$signal $run
        wait $run 2>/dev/null || true
        wait_until has_ended "$server"
    done
}

test_a_missing_server_is_named() {
    app xlib "frames 1"
    exits 2 env PATH=/nowhere "$BUILD/gnista" run p.scn
    says "needs the X server Xvfb" "make deps WITH=apps"
    write bin/Xvfb "#!/bin/sh" "echo no keymap >&2"
    chmod +x bin/Xvfb
    PATH=$PWD/bin:$PATH exits 2 gnista run p.scn
    says "Xvfb did not start" "no keymap"
}

test_a_missing_driver_is_named() {
    local way
    for way in glx egl; do
        app $way "frames 1"
        LIBGL_DRIVERS_PATH=$PWD exits 2 gnista run p.scn
        says "llvmpipe, is missing" libgl1-mesa-dri
    done
    app vulkan "frames 1"
    unshare -rm true 2>/dev/null || skip "the Vulkan driver cannot be hidden"
    exits 2 unshare -rm sh -c 'mount -t tmpfs none /usr/share/vulkan && gnista run p.scn'
    says "lavapipe, is missing" mesa-vulkan-drivers
}

test_a_wayland_program_and_a_static_one_are_told_what_to_do() {
    app wayland "frames 1"
    exits 2 gnista run p.scn
    says "it looked for Wayland" "X11 back end"
    echo 'int main(void) { return 0; }' | cc -static -x c - -o still || skip "no static C library"
    write p.scn "app ./still" "frames 1"
    exits 2 gnista run p.scn
    says "is statically linked"
}

run_tests
