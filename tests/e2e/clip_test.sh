#!/bin/bash
# `gnista run --gif`, `--apng` and `--png all`. ImageMagick reads the GIFs; in tests/browser/,
# Chromium reads both kinds.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# puppet LINE...: writes a.scn. The puppet's colour is its count of frames.
puppet() {
    write a.scn "game \"$FIXTURES/puppet.so\"" 'window 8 6' "$@"
}

# film FILE FORMAT: one line for each frame of a GIF, as it shows.
film() {
    convert "$1" -coalesce -alpha off -depth 8 -format "$2\n" info:
}

# decibels A B: how close two pictures are.
decibels() {
    convert "$1" "$2" -metric PSNR -compare -format '%[distortion]' info: | cut -d. -f1
}

test_delays_follow_the_ticks_and_are_never_under_two() {
    puppet 'clock 500' 'frames 7' 'at frame 4 gap 30'
    exits 0 gnista run a.scn --gif 'my clips/å.gif'
    same "$(cut -d' ' -f2 "$OUT" | tail -n +2 | xargs)" '500 501 502 503 534 535 536'
    same "$(film 'my clips/å.gif' '%T:%[hex:p{0,0}]' | xargs)" '2:000001 32:000003 2:000005 2:000006'
}

test_a_still_picture_is_one_frame_that_lasts_to_the_end() {
    puppet 'ticks 300' 'at frame 1 key i tap'
    exits 0 gnista run a.scn --gif a.gif
    same "$(film a.gif %T)" 300
    puppet 'frames 2' 'at frame 1 gap 100000'
    exits 0 gnista run a.scn --gif a.gif
    same "$(film a.gif %T | xargs)" '65535 2'
}

test_the_clip_is_as_large_as_the_largest_frame() {
    puppet 'load 1' 'frames 4' 'at frame 2 resize 12 3' 'at frame 3 resize 2 9'
    exits 0 gnista run a.scn --gif a.gif --apng a.png
    same "$(film a.gif '%wx%h %[hex:p{0,0}] %[hex:p{7,5}] %[hex:p{11,2}] %[hex:p{1,8}]')" \
        "$(printf '12x9 %06d %06d %06d %06d\n' 0 0 0 0 1 1 0 0 2 0 2 0 3 0 0 3)"
    same "$(gnista hash a.png | cut -d' ' -f1)" 12x9
}

test_a_small_change_is_stored_as_a_small_frame() {
    puppet 'load 1' 'frames 2' 'at frame 1 key r tap' 'at frame 1 key s tap'
    exits 0 gnista run a.scn --gif a.gif
    same "$(identify -format '%wx%h%O ' a.gif)" '8x6+0+0 1x1+7+5 '
    same "$(film a.gif '%[hex:p{7,5}]' | xargs)" '000000 200000'
}

test_many_colours_come_out_close_in_a_gif_and_exact_in_an_apng() {
    convert -size 96x64 -seed 1 plasma: -depth 8 0.png
    convert 0.png -flop -fill red -draw 'rectangle 0,0 9,9' 1.png
    # shellcheck disable=SC2016
    write a.scn 'command cp 0.png 1.png "$GNISTA_FRAMES"' 'frames 2'
    exits 0 gnista run a.scn --gif a.gif --apng a.png
    (($(identify -format %k 0.png) > 2000))
    same "$(film a.gif %T | xargs)" '4 4'
    convert a.gif -coalesce -alpha off shown-%d.png
    for n in 0 1; do
        convert $n.png +dither -colors 255 theirs.png
        ours=$(decibels $n.png shown-$n.png) theirs=$(decibels $n.png theirs.png)
        ((ours >= theirs - 1)) || fail "frame $n has $ours dB, and ImageMagick's palette $theirs"
    done
    same "$(gnista hash a.png | cut -d' ' -f2)" "$(gnista hash 0.png | cut -d' ' -f2)"
}

test_what_stays_shows_through_a_frame_of_many_colours() {
    convert -size 96x64 xc:lime 0.png
    convert -size 96x64 -seed 1 plasma:red-blue -fill lime -draw 'rectangle 9,9 12,12' \
        -fill black -draw 'point 0,0' -depth 8 1.png
    # shellcheck disable=SC2016
    write a.scn 'command cp 0.png 1.png "$GNISTA_FRAMES"' 'frames 2'
    exits 0 gnista run a.scn --gif a.gif
    same "$(film a.gif '%[hex:p{10,10}]' | xargs)" '00FF00 00FF00'
}

test_transparency_shows_black() {
    convert -size 2x2 'xc:rgba(200,100,50,0.5)' -depth 8 PNG32:0.png
    # shellcheck disable=SC2016
    write a.scn 'command cp 0.png "$GNISTA_FRAMES"' 'frames 1'
    exits 0 gnista run a.scn --gif a.gif
    same "$(film a.gif '%[hex:p{0,0}]')" 643219
}

test_a_crash_leaves_a_clip_of_the_way_there() {
    puppet 'load 1' 'frames 9' 'at frame 3 key c tap'
    exits 3 gnista run a.scn --gif a.gif
    same "$(film a.gif '%[hex:p{0,0}]' | xargs)" '000000 000001 000002'
}

test_an_interrupted_run_leaves_the_old_file() {
    puppet 'frames 1000000000'
    write a.gif old
    gnista run a.scn --gif a.gif --apng a.png >manifest &
    wait_until test -s manifest
    kill -TERM $!
    exits 143 wait $!
    same "$(cat a.gif) $(find . ../tmp -type f | wc -l)" 'old 3'
}

test_what_cannot_be_written_is_named() {
    puppet 'frames 40'
    write plain text
    exits 2 gnista run a.scn --gif plain/a.gif
    says 'plain: cannot make the folder'
    exits 2 gnista run a.scn --apng .
    says '.: this is a folder'
    exits 2 gnista run a.scn --png all --out plain
    same "$(grep -c 'cannot make the folder' "$ERR")" 1
    exits 2 gnista run a.scn --png 39 --out plain
    puppet 'ticks 5' 'at frame 0 key i tap'
    exits 2 gnista run a.scn --gif a.gif
    says 'a.gif: not written, since there is no frame'
}

test_every_png_holds_its_own_frame() {
    puppet 'frames 100' 'at frame 50 resize 40 30'
    gnista run a.scn --png all --out all >manifest
    same "$(gnista hash all/*.png | cut -d' ' -f1,2)" "$(tail -n +2 manifest | cut -d' ' -f3,4)"
    exits 0 gnista run a.scn --png 7 --out one --gif a.gif
    same "$(ls one)" 000007.png
}

run_tests
