#!/bin/bash
# A renderer that is not ours: librsvg, over an installed icon theme. ICON_COUNT says how many.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

THEME=/usr/share/icons/Adwaita/scalable

failing() {
    jq -r '.scenarios[] | select(.status != 0) | .name' gnista-out/results.json | xargs
}

# paint ICON X Y SIZE: adds a red square to an icon, which is 16 units wide.
paint() {
    sed -i "s|</svg>|<rect x='$2' y='$3' width='$4' height='$4' fill='red'/>&|" "theme/$1.svg"
}

test_noise_passes_and_intended_changes_are_accepted_apart_from_a_small_bug() {
    if [[ ! -d $THEME ]] || ! command -v rsvg-convert >/dev/null; then
        skip 'this needs librsvg2-bin and adwaita-icon-theme'
    fi
    cp -r "$ROOT"/examples/icons/{render,scenarios} .
    local icons count=${ICON_COUNT:-12}
    mapfile -t icons < <(cd "$THEME" && find . -name '*.svg' | sed 's|^\./||; s|\.svg$||' | sort | sed -n "1,${count}p")
    mkdir theme
    (cd "$THEME" && cp --parents "${icons[@]/%/.svg}" "$OLDPWD/theme")
    export ICONS=$PWD/theme
    exits 0 gnista accept
    cp -r golden_frames before

    # From here on every edge of every icon has moved by a tenth of a pixel.
    export MARGIN=2.1
    exits 0 gnista check
    same "$(grep -c 'which took .*allow edges' "$OUT")" "$count"
    paint "${icons[1]}" 4 4 8
    paint "${icons[3]}" 4 4 8
    paint "${icons[5]}" 8 8 0.8
    cp "theme/${icons[0]}.svg" theme/added.svg
    exits 1 gnista check
    same "$(failing | tr ' ' '\n' | sort)" "$(printf 'icons/%s\n' added "${icons[1]}" "${icons[3]}" "${icons[5]}" | sort)"

    exits 0 gnista accept icons/added "icons/${icons[1]}" "icons/${icons[3]}"
    same "$({ diff -rq before golden_frames || true; } | wc -l)" 3
    exits 1 gnista check
    same "$(failing)" "icons/${icons[5]}"
    cp "$THEME/${icons[5]}.svg" "theme/${icons[5]}.svg"
    exits 0 gnista check
}

run_tests
