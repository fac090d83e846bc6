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

# Tiled's picture grows for any layer with an offset, and it draws objects, so it is given none.
test_public_maps_match_tmxrasterizer_exactly() {
    command -v tmxrasterizer >/dev/null || skip "tmxrasterizer is not installed"
    [[ -d $MAPS ]] || skip "$MAPS is absent"
    cp -r "$MAPS" maps
    chmod -R u+w maps
    local map
    for map in $(tail -n +2 maps/index.tsv | cut -f1); do
        exits 0 gnista map "maps/$map" -o ours.png
        jq 'del(.. | select(.type? == "objectgroup"))' "$MAPS/$map" >"maps/$map"
        HOME=$PWD QT_QPA_PLATFORM=offscreen exits 0 tmxrasterizer --no-smoothing "maps/$map" theirs.png
        same "$map $(picture ours.png)" "$map $(picture theirs.png)"
    done
}

# small_map ATTRIBUTES LAYERS: writes a.tmx, of 3x3 cells and the sample's tileset.
small_map() {
    cp "$SAMPLES"/*.png "$SAMPLES/tiles.tsx" .
    write a.tmx "<map orientation='orthogonal' width='3' height='3' tilewidth='4' tileheight='4' $1>" \
        "<tileset firstgid='1' source='tiles.tsx'/>$2</map>"
}

matches_tmxrasterizer() {
    small_map "$@"
    exits 0 gnista map a.tmx -o ours.png
    HOME=$PWD QT_QPA_PLATFORM=offscreen exits 0 tmxrasterizer --no-smoothing a.tmx theirs.png
    exits 0 gnista diff ours.png theirs.png --tolerance 2
}

test_offsets_images_and_chunks_match_tmxrasterizer() {
    command -v tmxrasterizer >/dev/null || skip "tmxrasterizer is not installed"
    local offset cells="<data encoding='csv'>1,0,0,0,2,0,0,0,1</data>" image="<image source='tower.png'/>"
    for offset in 0.25 0.5 1.5 -0.25 -0.5 -1.75; do
        matches_tmxrasterizer '' "<imagelayer offsetx='$offset' offsety='2' repeatx='1'>$image</imagelayer>
            <layer width='3' height='3' offsety='$offset'>$cells</layer>"
    done
    matches_tmxrasterizer '' "<layer width='3' height='3' offsetx='-5' visible='0'>$cells</layer>
        <group offsetx='3'><imagelayer>$image</imagelayer></group>"
    matches_tmxrasterizer "infinite='1'" "<imagelayer>$image</imagelayer><layer><data encoding='csv'>
        <chunk x='-18' y='-1' width='2' height='1'>1,2</chunk>
        <chunk x='3' y='3' width='1' height='1'>2</chunk></data></layer>"
    matches_tmxrasterizer "infinite='1'" "<layer><data>
        <chunk x='32' y='16' width='2' height='1'><tile gid='2'/><tile/></chunk>
        <chunk x='64' y='16' width='1' height='1'><tile/></chunk></data></layer>"
}

# small_game SETTINGS SCENE SCRIPT: writes a game of one scene, and a scenario for it.
small_game() {
    write g/game.json "{\"scene\": \"s\"$1}"
    write g/scenes/s.json "{\"script\": \"scenes/s\"$2}"
    write g/scenes/s.sun "$3"
    write a.scn 'game ./g' 'frames 40'
}

test_only_edition_2_draws_the_background_and_images() {
    mkdir -p g/maps
    (cd g/maps && convert -size 3x5 xc:lime sky.png && small_map "backgroundcolor='#0000ff'" \
        "<imagelayer name='sky' offsetx='2' offsety='3'><image source='sky.png'/></imagelayer>
         <layer width='3' height='3'><data encoding='csv'>0,0,0,0,0,0,0,0,2</data></layer>")
    local script='map(); sleep; log(mget(2, 2)); int green = rgb(0, 255, 0);
        log(pget(1, 3) == rgb(0, 0, 255)); log(pget(2, 3) == green && pget(4, 7) == green && pget(5, 7) != green);'
    small_game ', "edition": 2' ', "tilemap": "a"' "$script"
    exits 0 gnista run a.scn
    never_says 'left out'
    same "$(grep -v warning "$ERR")" $'2\ntrue\ntrue'
    small_game '' ', "tilemap": "a"' "$script"
    exits 0 gnista run a.scn
    same "$(grep -v warning "$ERR")" $'2\nfalse\nfalse'
    exits 0 gnista pack g -o a.pak
    says 'the image layer "sky" is left out; a game with "edition": 2 draws it' 'background colour'
    exits 0 gnista map g/maps/a.tmx --background -o a.png
    same "$(convert a.png -format '%[hex:p{0,0}]' info: | cut -c1-6)" 0000FF
}

test_a_tile_stays_on_a_step_of_no_length() {
    mkdir -p g/maps
    convert -size 4x4 xc:red xc:blue +append g/maps/t.png
    write g/maps/a.tmx "<map width='1' height='1' tilewidth='4' tileheight='4'>" \
        "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='t.png'/><tile id='0'><animation>" \
        "<frame tileid='0' duration='50'/><frame tileid='1' duration='0'/><frame tileid='0' duration='50'/>" \
        "</animation></tile></tileset><layer><data encoding='csv'>1</data></layer></map>"
    small_game '' ', "tilemap": "a"' 'while (true) { map(); sleep; }'
    exits 0 gnista run a.scn
    same "$(tail -n +2 "$OUT" | awk '{ print $NF }' | uniq | wc -l)" 2
}

test_bitmap_fonts_pack_at_their_own_size_and_suffixes_match_in_any_case() {
    small_game '' ', "font": "dots"' 'print("A", 0, 0, 7); sleep; log(pget(0, 0) != pget(1, 0));'
    write g/fonts/dots.Bdf 'STARTFONT 2.1' 'FONT dots' 'SIZE 5 75 75' 'FONTBOUNDINGBOX 2 5 0 0' \
        'STARTPROPERTIES 5' 'PIXEL_SIZE 5' 'FONT_ASCENT 5' 'FONT_DESCENT 0' 'CHARSET_REGISTRY "ISO10646"' \
        'CHARSET_ENCODING "1"' ENDPROPERTIES 'CHARS 1' 'STARTCHAR A' 'ENCODING 65' 'SWIDTH 500 0' \
        'DWIDTH 3 0' 'BBX 2 5 0 0' BITMAP 80 40 80 40 80 ENDCHAR ENDFONT
    write g/scenes/pause.JSON '{}'
    write g/strings/en.Json '{}'
    mv g/scenes/s.sun g/scenes/s.SuN
    echo 'if (false) pushScene(@"pause");' >>g/scenes/s.SuN
    exits 0 gnista pack g -o a.pak --strict
    exits 0 gnista run a.scn
    same "$(cat "$ERR")" true
}

test_hinted_glyphs_are_a_warning_that_only_edition_2_fails_on() {
    mkdir -p g/fonts
    cp "$ROOT/games/lantern/fonts/lantern.ttf" g/fonts
    small_game '' ', "font": "lantern", "font-size": 11' 'print("A", 0, 0);'
    exits 0 gnista pack g -o a.pak --strict
    says "depend on FreeType's version"
    small_game ', "edition": 2' ', "font": "lantern", "font-size": 11' 'print("A", 0, 0);'
    exits 2 gnista pack g -o a.pak --strict
}

test_packing_says_when_a_map_leaves_no_room_to_run() {
    small_game ', "scene-depth": 1' ', "tilemap": "a", "max-actors": 0' 'sleep;'
    write g/maps/a.tmx "<map width='2048' height='2048' tilewidth='1' tileheight='1'><layer>" \
        "<data encoding='base64' compression='gzip'>$(head -c 16777216 /dev/zero | gzip -1 | base64)</data></layer></map>"
    exits 0 gnista pack g -o a.pak
    says 'will not start' 'use a smaller map'
    exits 3 gnista run a.scn
    says 'use a smaller map'
}

test_game_json_may_have_its_suffix_in_capitals() {
    small_game '' '' 'sleep; cls(3); sleep; while (true) { cls(0); sleep; }'
    mv g/game.json g/game.JSON
    exits 0 gnista accept a.scn
    cp -r g old && sed -i 's/cls(3)/cls(4)/' g/scenes/s.sun
    exits 1 gnista check a.scn --baseline old
    says 'frame 1 differs' 'expected #008751, got #ab5236'
}

run_tests
