#!/bin/bash
# A C game's assets: an assets.json is packed, and the game finds each thing by its name.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# assets JSON...: the garden's art and lantern's font, under these members of an assets.json.
assets() {
    mkdir -p art/fonts
    cp -r "$ROOT"/tests/fixtures/garden/{maps,sprites} art
    cp "$ROOT/games/lantern/fonts/lantern.ttf" art/fonts
    write art/sounds/coin.tune 'step 100 track square c4'
    write art/assets.json '{' "$@" '}'
}

all_kinds() {
    assets '"sheets": {"things": {"spritesheet": "things"},' \
        '  "tiles": {"spritesheet": "maps/tiles", "sprite-size": [8, 4],' \
        '            "animations": {"flow": {"sprites": [2, 7], "ms": 50}}}},' \
        '"fonts": {"all": {"font": "lantern"}, "few": {"font": "lantern", "characters": "A▶"}},' \
        '"maps": {"garden": {"tilemap": "garden"}}'
}

finds_everything() {
    cc -shared -fPIC -I. -I"$ROOT/include" "$ROOT/tests/compat/assets/finder.c" \
        "$BUILD/libgnista.a" -o finder.so
    write a.scn 'game ./finder.so' 'files root' 'frames 1' 'exit 0'
    exits 0 gnista run a.scn
    says 'all were found'
}

test_each_kind_is_found_by_name() {
    all_kinds
    exits 0 gnista pack art --strict -o root/assets.pak
    finds_everything
}

test_a_stored_pak_of_assets_opens() {
    mkdir root
    cp "$ROOT/tests/compat/assets/assets.pak" root
    finds_everything
}

test_a_header_holds_the_same_bytes() {
    all_kinds
    exits 0 gnista pack art -o assets.pak
    exits 0 gnista pack art --header
    write dump.c '#include <stdio.h>' '#include "assets.h"' \
        'int main(void) { return !fwrite(packed_assets, sizeof packed_assets, 1, stdout); }'
    cc dump.c -o dump
    ./dump | cmp - assets.pak
}

test_a_fault_names_its_place() {
    assets '"fonts": {"few": {"font": "lantern", "characters": "A☃"}}'
    exits 2 gnista pack art
    says "assets.json:2:52: '☃' (U+2603) has no glyph in art/fonts/lantern.ttf"
    assets '"sheets": {"a": {"spritesheet": "thing"}}'
    exits 2 gnista pack art
    says 'assets.json:2:' "did you mean 'things'?"
    assets '"sheets": {"a": {"spritesheet": "things", "animations": {"x": {"sprites": [0]}}},' \
        '"b": {"spritesheet": "things", "animations": {"x": {"sprites": [1]}}}}'
    exits 2 gnista pack art
    says 'assets.json:3:' "another animation 'x'"
}

test_an_animation_has_up_to_4096_steps() {
    local steps
    steps=$(printf '0,%.0s' {1..4095})0
    assets "\"sheets\": {\"a\": {\"spritesheet\": \"things\", \"animations\": {\"x\": {\"sprites\": [$steps]}}}}"
    exits 0 gnista pack art
    sed -i 's/\[0,/[0,0,/' art/assets.json
    exits 2 gnista pack art
    says '1 to 4096'
}

test_the_player_refuses_a_pak_with_no_scene() {
    write a.scn "game \"$ROOT/tests/compat/assets/assets.pak\"" 'frames 1'
    exits 3 gnista run a.scn
    says 'no scene to play'
}

test_the_c_api_page_names_every_public_header() {
    local header
    for header in "$ROOT"/include/gnista/*.h; do
        [[ $header == */gnista.h ]] || grep -qF "gnista/${header##*/}" "$ROOT/docs/c-api.md" ||
            fail "docs/c-api.md says nothing of ${header##*/}"
    done
}

run_tests
