#!/bin/bash
# Sound under test: goldens, `run --wav`, SDL2 programs, explore's rule, and the Sound Blaster.
# shellcheck source=tests/e2e/sound_lib.sh
source "$(dirname "$0")/sound_lib.sh"

# tone TUNE: scenarios/tone.scn plays that tune for three seconds.
tone() {
    write root/tone.tune "$1"
    write scenarios/tone.scn "game \"$FIXTURES/tone.so\"" 'files ../root' 'window 8 8' 'frames 150' 'sound on'
}

test_a_golden_holds_a_hash_for_each_block_that_is_not_silent() {
    need_sox
    tone 'step 500 track saw c4 . . e4'
    exits 0 gnista accept
    exits 0 gnista check
    exits 0 gnista run scenarios/tone.scn --wav out.wav
    same "$(soxi -r out.wav) $(soxi -b out.wav) $(soxi -c out.wav) $(soxi -D out.wav)" '22050 16 2 2.980000'
    sox out.wav -t raw - | split -b 4096 -d -a 3 - block-
    local block
    echo 'gnista-sound 1' >expected
    for block in block-*; do
        [[ -z $(tr -d '\0' <"$block" | head -c 1 | od -An) ]] ||
            echo "$((10#${block#block-})) $(xxhsum -H3 "$block" | grep -oE '[0-9a-f]{16}')" >>expected
    done
    near "$(wc -l <expected)" 25 2
    cut -d' ' -f1,2 golden_frames/tone/sound.txt | diff - expected
}

test_a_changed_note_fails_with_its_time_and_can_be_accepted() {
    tone 'step 500 track saw c4 d4 e4 f4'
    exits 0 gnista accept
    tone 'step 500 track saw c4 d4 eb4 f4'
    exits 1 gnista check
    says 'the sound differs from 1.068 s on (block 23)'
    exits 0 gnista accept --from gnista-out
    exits 0 gnista check
    sed -i '/^sound/d' scenarios/tone.scn
    exits 1 gnista check
    says "the scenario has no \`sound on\`"
    exits 0 gnista accept
    [[ ! -e golden_frames/tone/sound.txt ]]
    echo 'sound on' >>scenarios/tone.scn
    exits 1 gnista check
    says 'the golden has no sound.txt'
}

test_a_failure_keeps_both_sounds() {
    need_sox
    write scenarios/tone.scn "game \"$FIXTURES/tone.so\"" 'window 8 8' 'frames 150' 'sound on'
    exits 0 gnista accept
    exits 1 gnista check --game "$FIXTURES/starved.so" --baseline "$FIXTURES/tone.so"
    near "$(pitch gnista-out/tone/sound-expected.wav 1)" 440 6
    near "$(pitch gnista-out/tone/sound-actual.wav 1)" 344 6
}

test_every_host_plays_the_same() {
    [[ -f $FIXTURES/tone.elf ]] || skip 'no moonshot executables here'
    tone 'step 300 track square duty 20 vibrato 30 c4>c6 track noise pan 50 decay 400 . c5:9'
    echo 'at frame 20 gap 33' >>scenarios/tone.scn
    exits 0 gnista accept
    exits 0 gnista check --on elf
    command -v qemu-system-x86_64 >/dev/null || skip 'this needs QEMU'
    exits 0 gnista check --on qemu
}

test_wav_needs_no_setting_and_has_a_longest_run() {
    need_sox
    write a.scn "game \"$FIXTURES/tone.so\"" 'window 8 8' 'ticks 100'
    exits 0 gnista run a.scn --wav out.wav
    near "$(pitch out.wav 2)" 659 6
    write a.scn "game \"$FIXTURES/tone.so\"" 'window 8 8' 'frames 9' 'at frame 3 gap 4680001'
    exits 2 gnista run a.scn --wav long.wav
    says 'a WAV file can last 13 hours'
    [[ ! -e long.wav ]]
    write a.scn 'command true'
    exits 2 gnista run a.scn --wav out.wav
    says 'has no sound card'
}

test_an_sdl_program_is_heard_and_held_to_its_sound() {
    need_sox
    [[ -x $FIXTURES/sdl/beeper ]] || skip 'built without SDL2'
    local way
    for way in '' queue; do
        write scenarios/b.scn "sdl \"$FIXTURES/sdl/beeper\" 300 $way" 'frames 50' 'sound on'
        exits 0 gnista run scenarios/b.scn --wav out.wav
        same "$(peak out.wav 1 trim 0 0.499) $(peak out.wav 2 trim 0.5 0.9)" '0 250'
        near "$(pitch out.wav 1)" 300 6
        exits 0 gnista accept
        exits 0 gnista check
        sed -i 's/ 300/ 301/' scenarios/b.scn
        exits 1 gnista check
        says 'the sound differs from 0.'
    done
}

test_explore_finds_a_queue_that_runs_dry_and_not_in_the_mixer() {
    write a.scn 'window 16 16' 'frames 60' 'sound on'
    exits 0 gnista explore a.scn --game "$FIXTURES/tone.so" --seeds 60
    exits 1 gnista explore a.scn --game "$FIXTURES/starved.so" --seeds 30
    says 'dry-queue'
    grep -q load gnista-out/a-dry-queue.scn
    exits 1 gnista run gnista-out/a-dry-queue.scn
    says 'the sound queue ran dry with no gap to excuse it'
}

test_play_sends_the_sound_to_the_speaker_unless_it_is_muted() {
    need_sox
    [[ -x $BUILD/gnista-window ]] || skip 'built without SDL2'
    export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw XDG_DATA_HOME=$PWD
    local mute
    for mute in --mute ''; do
        [[ ! -e heard.raw ]]
        : >log
        gnista play "$FIXTURES/tone.so" --window 8x8 $mute 2>log &
        player=$!
        trap 'kill $player 2>/dev/null || true' EXIT
        wait_until grep -q 'two seconds' log
        kill "$player"
        wait "$player"
    done
    sox -r 22050 -e signed -b 16 -c 2 heard.raw out.wav
    near "$(pitch out.wav 1)" 440 6
    near "$(pitch out.wav 2)" 659 6
    near "$(peak out.wav 2)" 250 1
}

test_qemu_plays_through_a_sound_blaster() {
    need_sox
    [[ -f $FIXTURES/tone.elf ]] || skip 'no moonshot executables here'
    command -v qemu-system-x86_64 >/dev/null || skip 'this needs QEMU'
    mkfifo qmp.in qmp.out
    : >log
    gnista qemu "$FIXTURES/tone.elf" --display none --audio wav,path=out.wav --qmp pipe:qmp >log 2>&1 &
    live=$!
    trap 'kill $live 2>/dev/null || true' EXIT
    exec 3<>qmp.in 4<>qmp.out
    wait_until grep -q 'two seconds' log
    echo '{"execute": "qmp_capabilities"} {"execute": "quit"}' >&3
    wait "$live"
    near "$(pitch out.wav 1)" 440 6
    near "$(pitch out.wav 2)" 659 6
    near "$(peak out.wav 1)" 250 5
}

run_tests
