#!/bin/bash
# Input past the limits of docs/limits.md is refused by name, within little memory and time.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# refused TEXT ARGUMENT...: gnista gives status 2 and that text, in 200 MB and 5 s of processor time.
refused() {
    exits 2 bash -c 'ulimit -v 200000 -t 5 && exec gnista "$@"' - "${@:2}"
    says "$1"
    never_says 'out of memory'
}

# repeated COUNT TEXT
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# too_large MEBIBYTES FILE ARGUMENT...: the file is refused by name when it is one byte over.
too_large() {
    mkdir -p "$(dirname "$2")"
    truncate -s $((($1 << 20) + 1)) "$2"
    refused "$2: the file is larger than the limit of $(($1 << 20)) bytes" "${@:3}"
    rm "$2"
}

test_files_that_are_one_byte_too_large() {
    write a.scn 'command true' 'include a.inc'
    too_large 64 big.scn run big.scn
    too_large 64 a.inc run a.scn
    too_large 1024 big.txt diff big.txt big.txt
    too_large 1024 big.png hash big.png
    too_large 512 big.aseprite sprite big.aseprite -o out.png
    too_large 64 big.tmj map big.tmj -o out.png
    too_large 64 big.tmx map big.tmx -o out.png
    truncate -s 2G big.sun big.elf big.pak
    write a.scn 'frames 1'
    refused limit sun big.sun
    refused limit run a.scn --game big.pak
    refused big.elf run a.scn --game big.elf
}

test_a_games_files_that_are_one_byte_too_large() {
    write g/game.json '{"scene": "a"}'
    write g/scenes/a.json '{}'
    too_large 1 g/sounds/a.tune pack g -o a.pak
    too_large 512 g/sounds/a.wav pack g -o a.pak
    write g/scenes/a.json '{"font": "a"}'
    too_large 256 g/fonts/a.ttf pack g -o a.pak
    write g/scenes/a.json '{"script": "a"}'
    too_large 1 g/a.sun pack g -o a.pak
    too_large 64 g/game.json pack g -o a.pak
}

test_stored_results_that_are_one_byte_too_large() {
    cp -r "$ROOT/tests/compat/output/record-1" out
    too_large 1024 out/gnista-record/scenarios/*.gnr report out
    cp -r "$ROOT/tests/compat/saves/." .
    too_large 256 golden_frames/tally/saves/game.sav check scenarios/tally.scn
    too_large 1024 scenarios/root/game.sav run scenarios/tally.scn
}

test_a_file_that_is_one_byte_too_large_for_qemu() {
    [[ -e $BUILD/player.elf ]] || skip 'built without the moonshot executables'
    command -v qemu-system-x86_64 >/dev/null || skip 'needs QEMU'
    cp -r "$ROOT/tests/compat/saves/." .
    truncate -s $(((256 << 20) + 1)) scenarios/root/game.sav
    exits 2 gnista run scenarios/tally.scn --on qemu --timeout 60
    says 'files of at most 268435456'
}

test_numbers_on_the_command_line() {
    write scenarios/a.scn 'command printf "P5 1 1 255 a"'
    exits 0 gnista accept -j 256
    refused 256 check -j 257
    write a.sun 'int a;'
    exits 0 gnista sun a.sun --memory 1073741824
    refused 1073741824 sun a.sun --memory 1073741825
}

test_an_endless_file() {
    refused 'limit of 67108864 bytes' run /dev/zero
}

test_deep_nesting() {
    mkdir scenarios && ln -s . scenarios/loop
    refused 'limit of 32' check
    write deep.sun "int x = $(repeated 100000 '(')1$(repeated 100000 ')');"
    refused 'deep.sun:1:' sun deep.sun
    write long.sun "int y; int x = y$(repeated 100000 '+y');"
    refused 1000 sun long.sun
    repeated 100000 '[' >deep.tmj
    refused 256 map deep.tmj -o out.png
}

test_sizes_that_a_header_only_claims() {
    write a.scn 'command printf "P6 32768 32768 255 "'
    refused 67108864 run a.scn
    printf '\377\377\0\0\0\0\0\0%.0s' 1 2 3 >huge.spr
    refused huge.spr sprite huge.spr -o out.png
    write huge.tmj '{"orientation": "orthogonal", "width": 32769, "height": 1, "tilewidth": 1,' \
        '"tileheight": 1, "layers": [], "tilesets": []}'
    refused 32768 map huge.tmj -o out.png
    write array.sun 'int a[65537];'
    refused 65536 sun array.sun
}

test_compressed_data_that_expands_hugely() {
    write bomb.tmj '{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 1,' \
        '"tileheight": 1, "tilesets": [], "layers": [{"type": "tilelayer", "name": "floor",' \
        '"width": 2, "height": 2, "encoding": "base64", "compression": "gzip",' \
        "\"data\": \"$(head -c 250M /dev/zero | gzip -1 | base64 -w0)\"}]}"
    refused bomb.tmj map bomb.tmj -o out.png
}

test_a_long_run_that_saves_wrongly_once_does_not_pass() {
    write long.scn "game \"$FIXTURES/fickle.so\"" 'window 1 1' 'frames 40000' 'saves on'
    exits 0 gnista accept long.scn
    exits 0 gnista check long.scn
    touch once
    exits 1 gnista check long.scn
    says 'one run failed, and the next passed'
}

test_a_long_scenario_and_its_golden_are_no_burden() {
    {
        printf '%s\n' "game \"$FIXTURES/puppet.so\"" 'window 1 1' 'frames 200000'
        seq 199999 -1 0 | sed 's/.*/at frame & key b tap/'
    } >long.scn
    exits 0 bash -c 'ulimit -v 400000 -t 20 && gnista accept long.scn && gnista check long.scn'
    says '200000 frames checked'
}

# fills KIB WIDTH: packs a game that needs more memory as these grow, and fails if it will not start.
fills() {
    write g/game.json "{\"scene\": \"a\", \"scene-depth\": 2, \"size\": [$2, 1]}"
    write g/scenes/a.json "{\"draw-memory\": $1}"
    exits 0 gnista pack g -o a.pak
    ! grep -q 'will not start' "$ERR"
}

test_the_last_game_that_packs_without_a_warning_starts_on_every_host() {
    local kib=0 width=0 step host hosts=(native)
    [[ ! -e $BUILD/player.elf ]] || hosts+=(elf)
    for ((step = 8192; step > 0; step /= 2)); do fills $((kib + step)) 1 && kib=$((kib + step)); done
    for ((step = 2048; step > 0; step /= 2)); do fills $kib $((width + step)) && width=$((width + step)); done
    write a.scn 'game ./a.pak' 'frames 1'
    for host in "${hosts[@]}"; do
        fills $kib $width
        exits 0 gnista run a.scn --on "$host"
        if fills $kib $((width + 1)); then fail 'no warning'; fi
        exits 3 gnista run a.scn --on "$host"
        says 'the heap has no room'
    done
}

test_a_disk_for_0_2_warns_of_a_game_that_needs_a_larger_heap() {
    [[ -e $BUILD/player.elf ]] || skip 'built without the moonshot executables'
    (($(stat -c %s "$BUILD/player.elf") <= 65536)) || skip 'this compiler makes it too large for 0.2'
    fills 4096 1
    exits 0 gnista disk a.pak -o a.img
    never_says 'will not start'
    exits 0 gnista disk a.pak -o a.img --system 0.2
    says 'will not start in the 8 MiB of moonshot 0.2' draw-memory
}

run_tests
