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

test_huge_files() {
    truncate -s 2G big.scn big.txt big.png big.sun big.aseprite big.tmj big.elf big.pak
    write a.scn 'frames 1'
    refused 'limit of 67108864 bytes' run big.scn
    refused 'limit of 1073741824 bytes' diff big.txt big.txt
    refused 'limit of 1073741824 bytes' hash big.png
    refused limit sun big.sun
    refused limit sprite big.aseprite -o out.png
    refused limit map big.tmj -o out.png
    refused limit run a.scn --game big.pak
    refused big.elf run a.scn --game big.elf
}

test_an_endless_file() {
    refused 'limit of 67108864 bytes' run /dev/zero
}

test_scenario_numbers() {
    while IFS='|' read -r line limit; do
        write a.scn 'game a' 'ticks 1' "$line"
        refused "$limit" run a.scn
    done <<CASES
frames 1000000000000001|1000000000000000
load 1000001|1000000
screen 8193 1|8192
at frame 0 mark $(repeated 64 m)|63
CASES
    write a.scn 'frames 1' "$(repeated 65 'ignore 0 0 1 1\n')"
    refused 'a.scn:66:8: the limit is 64' run a.scn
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

test_a_scripted_games_numbers() {
    write game/scenes/a.json '{"max-actors": 16385}'
    write game/game.json '{"scene": "a"}'
    refused 16384 pack game -o a.pak
    write game/scenes/a.json '{}'
    write game/game.json '{"scene": "a", "size": [4097, 1]}'
    refused 4096 pack game -o a.pak
    write game/game.json '{"scene": "a", "scene-depth": 17}'
    refused 16 pack game -o a.pak
}

test_a_long_scenario_and_its_golden_are_no_burden() {
    {
        printf '%s\n' "game \"$FIXTURES/puppet.so\"" 'window 1 1' 'frames 200000'
        seq 199999 -1 0 | sed 's/.*/at frame & key b tap/'
    } >long.scn
    exits 0 bash -c 'ulimit -v 400000 -t 20 && gnista accept long.scn && gnista check long.scn'
    says '200000 frames checked'
}

run_tests
