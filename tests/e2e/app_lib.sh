# shellcheck shell=bash
# What the suites for `app` share. They drive the programs in tests/fixtures/x11/.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# app 'FIXTURE ARGUMENTS' LINE...: writes p.scn.
app() {
    [[ -x $FIXTURES/x11/xlib ]] || skip "built without the packages of WITH=apps"
    command -v Xvfb >/dev/null || skip "Xvfb is not installed"
    write p.scn "app \"$FIXTURES/x11/${1%% *}\" ${1#"${1%% *}"}" "timeout 120" "${@:2}"
}

# columns LIST: those columns of the last manifest, on one line.
columns() {
    tail -n +2 "$OUT" | cut -d' ' -f"$1" | paste -sd,
}

# picture W H X: the hash of the fixtures' picture with the square at X, as ImageMagick draws it.
picture() {
    convert -size "$1x$2" 'xc:#204060' +antialias -fill '#ff8000' \
        -draw "rectangle $3,8 $(($3 + 7)),15" -depth 8 model.ppm
    write model.scn "command cat model.ppm"
    gnista run model.scn | tail -n 1 | cut -d' ' -f4
}
