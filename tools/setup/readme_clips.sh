#!/bin/bash
# Makes the README's two clips in docs/images/. Run it from the project's root, after `make`.
# It needs ImageMagick and the DejaVu fonts.
set -euo pipefail

gnista=$PWD/build/gnista
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# frames FOLDER FIRST STEP LAST: the paths that `gnista run --png` gave those frames.
frames() {
    seq -f "$work/$1/%06g.png" "$2" "$3" "$4"
}

# A stretch of lantern in which the camera stands still, since scrolling makes a GIF large.
game_clip() {
    local pictures
    "$gnista" run scenarios/lantern/ending.scn --png 1256-1430 --out "$work/lantern" >/dev/null
    mapfile -t pictures < <(frames lantern 1256 3 1430)
    convert -delay 9 "${pictures[@]}" -sample 200% +dither -layers Optimize docs/images/game.gif
}

# swarm as it is, swarm with a flash that is a tenth brighter, and what `gnista diff` makes of the two.
failure_clip() {
    local frame name
    cp -r games/swarm "$work/source"
    sed -i 's/10 \* game->flash/11 * game->flash/' "$work/source/draw.c"
    cc -O2 -shared -fPIC -Iinclude "$work"/source/*.c build/libgnista.a -Wl,-Bsymbolic -o "$work/bright.so"
    "$gnista" run scenarios/swarm/fly.scn --png 222-249 --out "$work/old" >/dev/null
    "$gnista" run scenarios/swarm/fly.scn --png 222-249 --out "$work/new" --game "$work/bright.so" >/dev/null
    for frame in {222..249}; do
        printf -v name %06d.png "$frame"
        local difference=("$work/diff/diff.png") caption="difference in frame $frame"
        if "$gnista" diff "$work"/{old,new}/"$name" --out "$work/diff" >/dev/null; then
            difference=(-size 512x376 xc:black) caption="frame $frame is the same"
        fi
        convert "$work"/{old,new}/"$name" "${difference[@]}" -crop 256x220+0+112 +repage miff:- |
            convert - -background '#161b22' -splice 0x28 -bordercolor '#161b22' -border 4 +append \
                -font DejaVu-Sans +antialias -pointsize 15 -fill white -annotate +6+22 expected \
                -annotate +270+22 actual -annotate +534+22 "$caption" "$work/$name"
    done
    convert -delay 14 "$work"/0*.png +repage +dither -layers Optimize docs/images/failure.gif
}

game_clip
failure_clip
