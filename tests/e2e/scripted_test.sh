#!/bin/bash
# Scripted games, from a folder to frames: `gnista pack`, and the player on each host.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

garden() {
    cp -r "$ROOT/tests/fixtures/garden" .
    write scenarios/walk.scn 'game ../garden' 'window 300 200' 'frames 30' \
        'at frame 2 key right down' 'at frame 20 key esc tap' 'at frame 25 key z tap' "$@"
}

test_the_manuals_first_game_runs() {
    mkdir -p chase/scenes chase/actors
    # Each block of the first section is the file that the text before it names.
    awk '/^## Files/ { exit }
         match($0, /`chase[^`]*\.[a-z]+`/) { file = substr($0, RSTART + 1, RLENGTH - 2) }
         /^```sh/ { file = "commands.sh" }
         /^```/ { inside = !inside; next }
         inside { print >file }' "$ROOT/docs/scripted-games.md"
    echo 'log("caught");' >catch
    sed -i '/score++/r catch' chase/scenes/field.sun
    exits 0 bash -e commands.sh
    grep -qx caught "$ERR"
    test -s game.pak -a -s gnista-out/000030.png
}

test_the_manuals_c_game_reports_its_own_lines() {
    awk '/^## From C/ { found = 1 } /^```/ { inside = !inside; next } found && inside' \
        "$ROOT/docs/scripted-games.md" >sun.c
    cc -shared -fPIC -Wl,-Bsymbolic -I"$ROOT" -I"$ROOT/include" sun.c "$BUILD/libgnista.a" -o sun.so
    write sun.scn 'game ./sun.so' 'window 256 256' 'frames 9'
    exits 0 gnista why sun.scn 8 16 60
    grep -q '#29adff -> #ffec27  circfill x=8 y=30 radius=12 .*sun.c:5' "$OUT"
}

test_the_manual_lists_every_binding() {
    local name
    while read -r name; do
        grep -qE "[\` ]${name}[(\`]" "$ROOT/docs/scripted-games.md" || fail "$name is not documented"
    done < <(sed -n 's/^ *B("\([A-Za-z]*\)".*/\1/p' "$ROOT/stage/bindings/bindings.h")
}

test_a_folder_and_its_pak_give_the_same_frames_on_every_host() {
    garden
    exits 0 gnista accept
    exits 0 gnista pack garden --strict
    exits 0 gnista check --game game.pak
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    exits 0 gnista check --on elf
    exits 0 gnista check --on qemu --game game.pak
}

test_the_player_runs_on_the_oldest_release() {
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    (($(stat -c %s "$BUILD/player.elf") <= 65536)) || skip 'this compiler makes it too large for 0.2'
    garden 'system 0.2' 'load 3'
    exits 0 gnista accept
    exits 0 gnista check --on elf
}

test_the_same_files_give_the_same_bytes_wherever_they_lie() {
    garden
    mkdir 'far away'
    cp -r garden 'far away/trädgård'
    gnista pack garden -o a.pak
    gnista pack "$PWD/far away/trädgård/" -o b.pak
    (cd garden && gnista pack . -o ../c.pak)
    cmp a.pak b.pak
    cmp a.pak c.pak
}

test_a_failed_pack_keeps_the_old_file() {
    garden
    write game.pak old
    write garden/scenes/garden.json '{"tilemap": "garden"}'
    exits 2 gnista pack garden --strict
    says 'warning: garden/maps/garden.tmj:' 'not written'
    write garden/game.json '{' '"scen": "garden"}'
    exits 2 gnista pack garden
    says 'garden/game.json:2:1:'
    exits 2 gnista run scenarios/walk.scn
    says 'game.json:2:1:'
    exits 2 gnista pack scenarios
    says 'has a game.json'
    exits 2 gnista pack nowhere
    says 'no such folder'
    same "$(cat game.pak)" old
}

test_a_link_cannot_lead_out_of_the_games_folder() {
    local name
    for name in game.json scenes scenes/pause.json scenes/pause.sun strings/en.json actors \
        sprites/things.aseprite maps/garden.tmj maps/tiles.png; do
        rm -rf garden garden-2
        garden
        mv "garden/$name" garden-2
        ln -s "$PWD/garden-2" "garden/$name"
        exits 2 gnista pack garden
        says "garden/$name" outside
        # A link that stays inside is fine, and so is one to the whole game.
        mv garden-2 garden/.kept
        ln -sfn "$PWD/garden/.kept" "garden/$name"
        ln -sfn garden shortcut
        exits 0 gnista pack shortcut
    done
    # A folder outside is not even listed.
    rm -r garden/strings
    ln -s "$TMPDIR" garden/strings
    exits 2 gnista pack garden
    says 'garden/strings: a symbolic link leads outside'
}

test_a_pipe_in_a_games_folder_is_not_waited_on() {
    garden
    mkfifo garden/scenes/pipe.json
    exits 2 timeout 20 gnista pack garden
    says 'garden/scenes/pipe.json: this is not a file'
}

test_the_output_cannot_replace_a_file_of_the_game() {
    garden
    exits 2 gnista pack garden -o garden/game.json
    says 'garden/game.json: this is part of the game'
    exits 2 gnista disk garden -o garden/scenes/pause.sun
    diff -r garden "$ROOT/tests/fixtures/garden"
    cd garden
    gnista pack .
    gnista pack .
}

test_a_damaged_pak_is_refused() {
    garden
    gnista pack garden
    printf 'XXXX' | dd of=game.pak bs=1 seek=100 conv=notrunc status=none
    exits 2 gnista run scenarios/walk.scn --game game.pak
    says 'game.pak: damaged'
}

test_a_run_time_error_fails_the_check_with_its_trace() {
    garden
    exits 0 gnista accept
    write garden/scenes/pause.sun 'int f(int n) {' '    return 1 / n;' '}' 'f(0);'
    exits 1 gnista run scenarios/walk.scn
    says 'assertion: garden/scenes/pause.sun:2: expected no run-time error, but got: division by zero'
    exits 1 gnista check
    says 'division by zero' 'called at scenes/pause.sun:4'
    exits 1 gnista accept
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    exits 1 gnista run scenarios/walk.scn --on elf
    says 'frame 21, tick 63: assertion' 'called at scenes/pause.sun:4'
    if command -v qemu-system-x86_64 >/dev/null; then
        exits 1 gnista run scenarios/walk.scn --on qemu --timeout 60
        says 'frame 21, tick 63: assertion' 'called at scenes/pause.sun:4'
    fi
    echo 'rule assertion off' >>scenarios/walk.scn
    exits 0 gnista run scenarios/walk.scn --on elf
    says 'scenes/pause.sun:2: division by zero' '29 87 300x200'
}

test_a_broken_expectation_is_reported_with_its_line() {
    garden
    write garden/scenes/pause.sun 'expect(true, "this holds");' 'expect(false, "the door is shut");'
    exits 1 gnista run scenarios/walk.scn
    says 'scenes/pause.sun:2' 'the door is shut'
    never_says 'this holds'
}

test_why_names_the_lines_of_the_scripts() {
    garden
    exits 0 gnista why scenarios/walk.scn 19 212 50
    grep -q 'map layer=0 cell=5,1 tile=1 .*scenes/garden.sun:4' "$OUT"
    grep -q 'spr .*(garden/actors/walker.sun:17)' "$OUT"
    exits 0 gnista why scenarios/walk.scn 19 0 0
    says border
}

test_no_schedule_breaks_the_player() {
    garden
    exits 0 gnista explore scenarios/walk.scn --seeds 20
}

# Writes a game of one script, with more settings for its game.json.
one_script() {
    write one/game.json "{\"scene\": \"main\"$1}"
    write one/scenes/main.json '{"script": "scenes/main"}'
    write one/scenes/main.sun "$2"
}

test_a_game_gets_the_small_player_unless_it_needs_more() {
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    (($(stat -c %s "$BUILD/player.elf") <= 65536)) || skip 'this compiler makes it too large for 0.2'
    write scenarios/one.scn 'game ../one' 'frames 4'
    one_script ', "edition": 2, "fps": 60' \
        'struct V { int x; }; V v = {3}; while (true) { print(clamp(v.x++, 0, 5), 1, 1); sleep(1); }'
    exits 0 gnista disk one --system 0.2 -o small.img
    exits 0 gnista accept
    exits 0 gnista check --on elf

    one_script '' 'public int two(int n) { return n * 2; }
        while (true) { print(f"{call(SCENE, @"two", frame()):.1} {pow(frame(), 0.5)}", 1, 1); sleep; }'
    exits 2 gnista disk one --system 0.2 -o full.img
    says "'call' needs the full player, which is too large for moonshot 0.2 and 0.3"
    exits 0 gnista disk one -o full.img
    says 'so this suits moonshot 0.4 and later'
    says 'start player.elf'
    exits 0 gnista accept
    exits 0 gnista check --on elf
}

test_a_new_warning_fails_strict_only_in_edition_2() {
    local script='for (int i = 0; i < 16; i++) rectfill(i % 4 * 24, i / 4 * 24, 9, 9);'
    one_script '' "$script"
    exits 0 gnista pack one --strict
    says 'warning: one/scenes/main.sun:1:53: this division of ints is exact'
    one_script ', "edition": 2' "$script"
    exits 0 gnista pack one
    exits 2 gnista pack one --strict
    one_script ', "edition": 3' ''
    exits 2 gnista pack one

    write idle.sun 'void main() { log(1); }'
    exits 0 gnista sun idle.sun
    says "warning: idle.sun:1:6: nothing calls 'main'"
    exits 2 gnista sun idle.sun --strict
}

run_tests
