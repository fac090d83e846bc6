#!/bin/bash
# gnista export and --on wasm, from an installation outside the checkout. The executable runs on an X
# server of the test's own; the page is played in tests/browser/game_test.mjs.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

installed=$(mktemp -d)
trap 'rm -rf "$installed"' EXIT
make -s -C "$ROOT" install BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" PREFIX="$installed" >/dev/null || exit
PATH=$installed/bin:${PATH#"$BUILD":}
COURIER=$ROOT/tests/fixtures/courier
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

needs_web() {
    [[ -f $installed/lib/gnista/player.wasm && $(command -v node) ]] || skip 'this needs make deps WITH=web'
}

needs_display() {
    [[ -f $installed/lib/gnista/gnista-desktop && $(command -v Xvfb) && $(command -v xdotool) ]] ||
        skip 'this needs SDL2, Xvfb and xdotool'
    exec {server}< <(exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 800x600x24 2>/dev/null)
    server_pid=$!
    trap 'kill "$server_pid" ${player:-} 2>/dev/null || true' EXIT
    read -r -u "$server" number
    export DISPLAY=:$number XDG_DATA_HOME=$PWD/data SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
    export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=$PWD/heard.raw
}

# start EXECUTABLE: runs it with no gnista in reach, and gives its window the keyboard.
start() {
    env PATH=/nowhere "$1" 2>said &
    player=$!
    wait_until find_window
    xdotool windowfocus --sync "$window"
}

find_window() { window=$(xdotool search --onlyvisible --pid "$player" 2>/dev/null); }
sized() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }
await() { wait_until grep -qF -- "$1" said; }
is_loud() { [[ -f heard.raw && $(tr -d '\0' <heard.raw | wc -c) -gt 1000 ]]; }

# shows SCENARIO: the window, scaled down, is its last frame.
shows() {
    local seen
    import -window "$window" png24:window.png && convert window.png -sample 96x64 png24:seen.png &&
        seen=$(gnista hash seen.png | grep -oE '[0-9a-f]{16}') &&
        gnista run "$1" --game "$COURIER" 2>/dev/null | grep '^[0-9]' | tail -n 1 | grep -q "$seen"
}

test_every_example_passes_its_goldens_on_wasm() {
    needs_web
    cp -r "$ROOT"/{scenarios,golden_frames} . && ln -s "$ROOT/games" games
    [[ -n $(find golden_frames -name sound.txt) ]]
    exits 0 gnista check --on wasm --games "$BUILD/games"
    sed -i 2d golden_frames/bounce/win/sound.txt
    exits 1 gnista check scenarios/bounce/win.scn --on wasm --games "$BUILD/games"
}

test_a_c_game_on_wasm_has_its_files_wide_numbers_and_crashes() {
    needs_web
    write game.c '#include <gnista.h>' \
        'static volatile int64_t big = -0x123456789ABCDEF, places = 70;' \
        'int gn_main(void) {' \
        '    char text[200], list[480];' \
        '    __int128 n = (__int128)big * big * 5;' \
        '    gn_format(text, sizeof text, "%llx %llx %llx %llx %d\n", (long long)(n >> places), (long long)(-n / big),' \
        '              (long long)(n % 1000003), (long long)(((unsigned __int128)n << (places - 67)) >> 64),' \
        '              (int)gn_syscall(GN_CALL_LISTDIR, (int64_t)"d", (int64_t)list, 10, 0, 0));' \
        '    gn_system_print(text);' \
        '    gn_syscall(GN_CALL_WRITEFILE, (int64_t)"out", (int64_t)text, 9, 0, 0);' \
        '    gn_syscall(GN_CALL_FILL, 0, 0, 4, 4, gn_syscall(GN_CALL_READFILE, (int64_t)"d/a", 0, 0, 0, 0));' \
        '    if (gn_syscall(GN_CALL_ARGC, 0, 0, 0, 0, 0) > 1) __builtin_trap();' \
        '    return 7;' \
        '}'
    "$installed/lib/gnista/wasm-cc" -O1 -I"$installed/include" game.c -o game.wasm
    cc -shared -fPIC -I"$installed/include" game.c "$installed/lib/libgnista.a" -o game.so
    write scenarios/a.scn 'game ../game.so' 'window 8 8' 'frames 9' 'exit 7' 'saves on' 'file d/a 00ff' 'file d/a 01' 'file d/b'
    exits 0 gnista accept
    exits 0 gnista check --on wasm
    same "$(gnista run scenarios/a.scn --on wasm 2>&1 | sort)" "$(gnista run scenarios/a.scn 2>&1 | sort)"
    write crash.scn 'game game.wasm' 'frames 9' 'args crash'
    exits 3 gnista run crash.scn
    says 'the program crashed: RuntimeError: unreachable'
    write bad.wasm 'not a module'
    exits 2 gnista run crash.scn --game bad.wasm
    says 'bad.wasm: cannot load the game'
    exits 2 gnista export bad.wasm --web -o page.html
    says 'bad.wasm: this is not WebAssembly'
}

test_a_new_game_of_either_kind_makes_its_page() {
    needs_web
    for kind in c sun; do
        exits 0 gnista new "my-$kind" "--$kind"
        exits 0 make -C "my-$kind" web
        grep -qF "data-name=\"my-$kind\"" "my-$kind/build/web/index.html"
        (cd "my-$kind" && exits 0 gnista accept && exits 0 gnista check --on wasm)
    done
}

test_lantern_is_one_page_of_under_300_kb() {
    needs_web
    exits 0 gnista export "$ROOT/games/lantern" --web -o site/index.html
    (($(wc -c <site/index.html) < 300000))
    same "$(ls site)" index.html
}

test_what_is_missing_is_named() {
    cp -r "$installed" bare
    rm -f bare/lib/gnista/{player.wasm,gnista-desktop}
    exits 2 bare/bin/gnista export "$COURIER" --web -o page.html
    says 'without clang, lld or Binaryen' 'make deps WITH=web'
    exits 2 bare/bin/gnista export "$COURIER" --linux -o game
    says 'without SDL2'
    [[ ! -e page.html && ! -e game ]]
    needs_web
    write a.scn "game $COURIER" 'frames 1'
    exits 2 env PATH=/nowhere "$installed/bin/gnista" run a.scn --on wasm
    says 'needs Node.js'
}

test_the_output_replaces_no_input_and_no_golden() {
    needs_web
    cp -r "$COURIER" game && write root/a.html mine
    gnista pack game -o game.pak && cp game.pak before.pak
    write scenarios/a.scn 'game ../game' 'frames 1' && exits 0 gnista accept
    exits 2 gnista export game --web -o game/game.json
    exits 2 gnista export game.pak --web -o game.pak
    exits 2 gnista export game --web --files root -o root/a.html
    exits 2 gnista export game --web -o golden_frames/a/frames.txt
    cmp game.pak before.pak && diff -r game "$COURIER" && same "$(cat root/a.html)" mine
    exits 0 gnista check
    exits 2 gnista export game -o page.html
    says 'give --web or --linux'
}

test_the_limits_hold_at_their_edges() {
    needs_web
    export_page() { exits "$1" gnista export "$COURIER" --web -o page.html "${@:2}"; }
    export_page 0 --title "$(printf '%0255d' 0)"
    export_page 2 --title "$(printf '%0256d' 0)"
    mkdir root && touch root/{1..1024} && truncate -s 12M root/1
    export_page 0 --files root
    echo >root/2 && export_page 2 --files root && says '12 MiB'
    touch root/1025 && export_page 2 --files root && says 'the limit is 1024'
    { printf '%s\n' "game $COURIER" 'frames 1' && printf 'file %s\n' {1..2048}; } >a.scn
    exits 0 gnista run a.scn
    echo 'file 2049' >>a.scn && exits 2 gnista run a.scn && says 'the limit is 2048 files'
    write a.scn "game $COURIER" 'frames 1' 'file a 0g' && exits 2 gnista run a.scn && says 'a.scn:3:8' 'hex digits'
    write a.scn "game $COURIER" 'frames 1' 'file ../a 00' && exits 2 gnista run a.scn && says 'a.scn:3:6'
}

test_the_executable_plays_saves_and_reports() {
    needs_display
    exits 0 gnista export "$COURIER" --linux -o courier
    same "$(readelf -d courier | grep NEEDED | grep -cvE 'lib(SDL2|c|dl|pthread)[-.]|ld-linux' || true)" 0
    start ./courier
    same "$(xdotool getwindowname "$window")" "$(jq -r .title "$COURIER/game.json")"
    sized 672x448
    await 'visit 1'
    xdotool key q
    wait "$player"

    start ./courier
    await 'visit 2'
    xdotool key F5 && await f5 # It is the game's key, and pauses nothing.
    xdotool keydown Right && await right
    xdotool key z && await ok
    xdotool keyup Right mousemove --window "$window" 143 213 click 1 && await 'click 20 30'
    wait_until is_loud
    xdotool key Left && await left
    xdotool key F10 && await 'saved the bug report ./courier-report-1.scn'
    xdotool key F10 && await 'courier-report-2.scn'
    wait_until shows courier-report-2.scn
    exits 0 gnista run courier-report-1.scn --game "$COURIER"
    same "$(cat "$ERR")" "$(grep -E '^(visit|f5|right|ok|click|left)' said)"
    grep -q "after $(grep -c '^[0-9]' "$OUT") frames" courier-report-1.scn
    kill "$player" && wait "$player"
}

test_the_executable_fills_the_display_and_reports_its_own_crash() {
    needs_display
    write game.c '#include <gnista.h>' \
        'int gn_main(void) {' \
        '    for (int n = 0; gn_syscall(GN_CALL_KEY_POLL, 0, 0, 0, 0, 0) != 2 * GN_KEY_X; n++) {' \
        '        gn_syscall(GN_CALL_FILL, 0, 0, 9, 9, n + gn_syscall(GN_CALL_READFILE, (int64_t)"a \"b\"", 0, 0, 0, 0));' \
        '        gn_syscall(GN_CALL_SLEEP, 3, 0, 0, 0, 0);' \
        '    }' \
        '    return *(volatile int *)8;' \
        '}'
    cc -w -shared -fPIC -I"$installed/include" game.c -o fragile.so
    mkdir root && head -c 1500 /dev/zero >'root/a "b"'
    exits 0 gnista export fragile.so --linux --files root --window 100x50 -o fragile
    command -v evilwm >/dev/null || skip 'fullscreen needs a window manager: evilwm'
    evilwm -fn fixed -bw 0 2>/dev/null & # It ends with the server.
    wait_until sh -c 'xdotool get_num_desktops >/dev/null 2>&1'
    start ./fragile
    same "$(xdotool getwindowname "$window")" fragile
    xdotool key F11
    wait_until sized 800x600
    xdotool key x
    exits 139 wait "$player"
    exits 3 gnista run fragile-report-1.scn --game fragile.so
    says SIGSEGV
    grep -q "after $(grep -c '^[0-9]' "$OUT") frames" fragile-report-1.scn
    write first.scn 'game fragile.so' 'window 100 50' 'files root' 'frames 1'
    says "$(gnista run first.scn | grep '^0')"

    exits 2 env -u DISPLAY ./fragile
    says 'there is no display'
    truncate -s -1 fragile && exits 2 ./fragile
    says 'holds no game'
}

run_tests
