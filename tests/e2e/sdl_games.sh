#!/bin/bash
# `make test-sdl-games`: Debian's own builds of SDL2 games, which know nothing of gnista. With
# KEEP=DIR, a picture from each run is left there.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# proves NAME 'PROGRAM ARGS' 'LIMIT' EVENT...: two runs agree, and the events change the frames.
proves() {
    local name=$1 program=$2 limit=$3 run
    PATH=$PATH:/usr/games command -v "${program%% *}" >/dev/null ||
        fail "${program%% *} is missing: make deps WITH=sdl-games"
    write idle.scn "sdl $program" "$limit"
    write scenarios/played.scn "sdl $program" "$limit" "${@:4}"
    for run in idle.scn scenarios/played.scn; do
        exits 0 gnista run "$run"
        mv "$OUT" "$(basename "$run" .scn).txt"
    done
    exits 0 gnista run scenarios/played.scn
    cmp "$OUT" played.txt || fail "two runs of $name differ"
    same "$(sed -n 2p played.txt)" "$(sed -n 2p idle.txt)"
    [[ $(tail -n 1 played.txt | cut -d' ' -f4) != $(tail -n 1 idle.txt | cut -d' ' -f4) ]] ||
        fail "the keys did not change the last frame of $name"
    (($(cut -d' ' -f4 played.txt | sort -u | wc -l) > 20)) || fail "$name hardly moves"
    exits 0 gnista accept
    exits 0 gnista check
    [[ -z ${KEEP:-} ]] || install -D golden_frames/played/last.png "$KEEP/$name.png"
}

test_chocolate_doom() {
    proves doom "chocolate-doom -iwad /usr/share/games/doom/freedoom1.wad -warp 1 1 -window" \
        "frames 200" "at frame 60 key up down" "at frame 90 key up up" "at frame 100 gap 30" \
        "at frame 120 resize 640 480" "at frame 150 key ctrl down"
}

test_sopwith() {
    proves sopwith sopwith "ticks 600" "at tick 50 text s" "at tick 100 text n" \
        "at tick 200 key x down" "at tick 300 key comma down" "at tick 320 key comma up"
}

test_starfighter() {
    proves starfighter "starfighter -nomusic" "frames 400" "at frame 50 key space down" \
        "at frame 60 key space up" "at frame 300 key space down" "at frame 310 key space up"
}

run_tests
