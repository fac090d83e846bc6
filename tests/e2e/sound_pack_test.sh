#!/bin/bash
# Sound in scripted games: the packer's files, and the bindings, as `run --wav` hears them.
# shellcheck source=tests/e2e/sound_lib.sh
source "$(dirname "$0")/sound_lib.sh"

# game LINE...: the game g, with that script, and g.scn.
game() {
    need_sox
    write g/game.json '{"scene": "s", "size": [32, 16], "frame-ticks": 2}'
    write g/scenes/s.json '{"script": "scenes/s"}'
    write g/scenes/s.sun 'void wait(int frames) { for (int i = 0; i < frames; i++) sleep; }' "$@" 'wait(9999);'
    write g/sounds/hum.tune 'step 10000 track sine a4'
    write g.scn 'game ./g' 'window 32 16' 'ticks 200' 'sound on'
}

hear() {
    exits 0 gnista run g.scn --wav out.wav "$@"
}

test_recordings_play_as_people_save_them() {
    game 'sfx(@"fx/beep");'
    mkdir g/sounds/fx
    local form
    for form in '-r 44100 -b 16 beep.wav' '-r 8000 -b 8 beep.WAV' '-r 48000 -e float beep.wav' \
        '-r 96000 -b 24 beep.flac' '-r 44100 beep.ogg'; do
        # shellcheck disable=SC2086
        (cd g/sounds/fx && rm -f ./* && sox -n -c 2 $form synth 1 sine 500 sine 2000 vol 0.5)
        hear
        near "$(pitch out.wav 1)" 500 6
        near "$(pitch out.wav 2)" 2000 6
        near "$(peak out.wav 1 trim 0.2 0.7)" 500 25
        same "$(peak out.wav 1 trim 1.11)" 0
    done
}

test_three_minutes_of_stereo_fit_on_a_disk_and_play() {
    game 'music(@"song");'
    sox -R -n -r 22050 -b 16 -c 2 g/sounds/song.wav synth 180 sine 700 whitenoise vol 0.4
    exits 0 gnista pack g
    write g.scn 'game ./game.pak' 'window 32 16' 'ticks 18200' 'sound on'
    hear
    near "$(pitch out.wav 1 trim 179 3)" 700 6
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    exits 0 gnista disk game.pak -o disk.img
    write g.scn 'game ./game.pak' 'window 32 16' 'ticks 100' 'sound on'
    hear --on elf
    near "$(pitch out.wav 1)" 700 6
}

test_the_bindings_set_volume_pan_and_pitch() {
    game 'int voice = sfxLoop(@"hum", 0.5, -1, 12);' 'wait(25);' 'sfxSet(voice, 2, 1, -12);' 'wait(25);' \
        'soundVolume(0.25);' 'wait(25);' 'sfxStop(voice);' 'sfx(@"hum", 0);'
    hear
    near "$(pitch out.wav 1 trim 0.1 0.4)" 880 6
    near "$(peak out.wav 1 trim 0.1 0.4)" 125 2
    same "$(peak out.wav 2 trim 0.1 0.4) $(peak out.wav 1 trim 0.7)" '0 0'
    near "$(pitch out.wav 2 trim 0.7 0.3)" 220 6
    near "$(peak out.wav 2 trim 0.7 0.3)" 500 2
    near "$(peak out.wav 2 trim 1.2 0.3)" 125 2
    same "$(peak out.wav 2 trim 1.7)" 0
}

test_music_fades_and_stops() {
    game 'music(@"hum", 1, 0.8);' 'wait(60);' 'music(-1);'
    hear
    near "$(peak out.wav 1 trim 0.58 0.02)" 100 5
    near "$(peak out.wav 1 trim 1.1 0.1)" 200 2
    same "$(peak out.wav 1 trim 1.4)" 0
}

test_sound_changes_no_frame_on_any_host_or_release() {
    game 'for (int i = 0; i < 40; i++) { music(@"hum"); print(sfx(@"hum"), 0, 0); sleep; }'
    hear
    cut -d' ' -f1,4 "$OUT" >with-card
    [[ -f $BUILD/player.elf ]] || skip 'no moonshot executables here'
    mv out.wav native.wav
    hear --on elf
    cmp out.wav native.wav
    local line
    for line in 'sound off' 'system 0.2'; do
        write g.scn 'game ./g' 'window 32 16' 'ticks 200' "$line"
        exits 0 gnista run g.scn --on elf
        cut -d' ' -f1,4 "$OUT" | diff - with-card
    done
    exits 0 gnista disk g --system 0.2 -o disk.img
}

test_the_frozen_pak_still_plays_its_tune_and_its_recording() {
    need_sox
    write g.scn "game \"$ROOT/tests/compat/sound/two-sounds.pak\"" 'window 32 16' 'ticks 100'
    hear
    near "$(pitch out.wav 1)" 440 6
    near "$(pitch out.wav 2)" 1000 6
}

test_mistakes_are_named() {
    game 'sfx(@"hun");'
    exits 2 gnista pack g
    says "s.sun:2:5: there is no sound 'hun'; did you mean 'hum'?"
    game 'sfx(@"hum");'
    write g/sounds/bad.tune 'track sine' ' c4 x4'
    exits 2 gnista pack g
    says "g/sounds/bad.tune:2:5: expected a note"
    mv g/sounds/bad.{tune,ogg}
    exits 2 gnista pack g
    says 'bad.ogg: cannot read it as WAV, FLAC or Ogg'
    rm g/sounds/bad.ogg
    sox -R -n g/sounds/cut.flac synth 1 whitenoise vol 0.5
    truncate -s 50000 g/sounds/cut.flac
    exits 2 gnista pack g
    says 'cut.flac: damaged'
    mv g/sounds/{cut,hum}.flac
    sox -n g/sounds/hum.flac synth 0.1
    exits 2 gnista pack g
    says "another file is the sound 'hum' already"
    rm g/sounds/hum.flac
    truncate -s $((512 * 1024 * 1024 + 1)) g/sounds/huge.wav
    exits 2 gnista pack g
    says huge.wav limit
    game 'cls();'
    exits 0 gnista pack g --strict
}

test_a_tune_reads_the_same_however_it_was_saved_and_has_a_largest_size() {
    game 'sfx(@"hum");'
    exits 0 gnista pack g -o plain.pak
    printf 'step 10000 # å\r\ntrack sine a4' | iconv -f UTF-8 -t UTF-16 >g/sounds/hum.tune
    exits 0 gnista pack g
    cmp game.pak plain.pak
    printf '%1048576s' 'step 10000 track sine a4' >g/sounds/hum.tune
    exits 0 gnista pack g
    echo >>g/sounds/hum.tune
    exits 2 gnista pack g
}

run_tests
