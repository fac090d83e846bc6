#!/bin/bash
# gnista sprite and gnista map.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

SAMPLES=$ROOT/tests/compat/import
MAPS=${GNISTA_TEST_DATA:-$ROOT/../shared/data}/tiled

picture() {
    gnista hash "$1" | cut -d' ' -f1,2
}

test_a_spr_gets_every_frame_and_black_stays_opaque() {
    exits 0 gnista sprite "$SAMPLES/sheet.aseprite" -o "new folder/ö.spr"
    cmp "new folder/ö.spr" "$SAMPLES/sheet.spr"
    exits 0 gnista sprite "$SAMPLES/sheet.spr" --frame 1 -o from-spr.png
    exits 0 gnista sprite "$SAMPLES/sheet.aseprite" --frame 1 -o from-aseprite.png
    same "$(picture from-spr.png)" "$(picture from-aseprite.png)"
    exits 0 gnista sprite from-spr.png -o one.spr
    same "$(od -An -v -w40 -tx4 one.spr)" \
        " 00000002 00000000 00000002 00000000 00000001 00000000 000000ff 00ff0000 0000ff00 00000000"
}

test_alpha_survives_in_a_png_and_its_loss_in_a_spr_is_told() {
    exits 0 gnista sprite "$SAMPLES/map.png" -o copy.png
    same "$(picture copy.png)" "$(picture "$SAMPLES/map.png")"
    exits 0 gnista sprite copy.png -o flat.spr
    says "warning: flat.spr: a .spr has no alpha"
}

test_a_sheet_is_listed() {
    exits 0 gnista sprite "$SAMPLES/sheet.aseprite" --list
    says "size 2x2" "frame 1: 80 ms" 'tag "blink": frames 0-1, ping-pong, repeat 3' \
        'slice "feet" from frame 0: 2x1 at 0,1, centre 1x1 at 0,0, pivot 1,0'
}

test_bad_input_is_explained_and_the_old_output_is_kept() {
    write out.png old
    exits 2 gnista sprite "$SAMPLES/sheet.aseprite" --frame 2 -o out.png
    says "there is no frame 2; its frames are 0 to 1"
    head -c 55 "$SAMPLES/sheet.spr" >short.spr
    exits 2 gnista sprite short.spr -o out.png
    says "short.spr: 2 frames of 2x2 need 56 bytes, found 55"
    exits 2 gnista sprite "$SAMPLES/map.tmj" -o out.png
    says "not an Aseprite, PNG or .spr file"
    exits 2 gnista sprite "$SAMPLES/sheet.spr" -o out.gif
    exits 2 gnista sprite "$SAMPLES/sheet.spr"
    cp "$SAMPLES/map.tmj" .
    exits 2 gnista map map.tmj -o out.png
    says "map.tmj:5:29: tiles.tsx: No such file"
    same "$(cat out.png)" old
}

test_maps_saved_on_windows_are_the_same_maps() {
    cp -r "$SAMPLES" "my maps"
    exits 0 gnista map "my maps/map.tmj" -o before.png
    sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/' "my maps"/*.t*
    exits 0 gnista map "my maps/map.tmj" -o json.png
    exits 0 gnista map "my maps/map.tmx" -o xml.png
    cmp before.png json.png
    cmp before.png xml.png
}

# Tiled's picture grows for any layer with an offset, so it is given only the tile layers.
test_public_maps_match_tmxrasterizer_exactly() {
    command -v tmxrasterizer >/dev/null || skip "tmxrasterizer is not installed"
    [[ -d $MAPS ]] || skip "$MAPS is absent"
    cp -r "$MAPS" maps
    chmod -R u+w maps
    local map
    for map in $(tail -n +2 maps/index.tsv | cut -f1); do
        exits 0 gnista map "maps/$map" -o ours.png
        jq '.layers |= map(select(.type == "tilelayer"))' "$MAPS/$map" >"maps/$map"
        HOME=$PWD QT_QPA_PLATFORM=offscreen exits 0 tmxrasterizer --no-smoothing "maps/$map" theirs.png
        same "$map $(picture ours.png)" "$map $(picture theirs.png)"
    done
}

run_tests
