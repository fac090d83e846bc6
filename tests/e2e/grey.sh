# shellcheck shell=bash
# One-pixel scenarios and captures, for the suites that test output folders and goldens.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "${BASH_SOURCE[0]}")/puppet.sh"

# paint NAME LETTER: from now on that scenario's pixel has this grey.
paint() {
    mkdir -p paint
    printf 'P5 1 1 255 %s' "$2" >"paint/${1//\//_}"
}

# grey NAME LETTER LINE...: writes scenarios/NAME.scn, of one such pixel, with these lines added.
grey() {
    paint "$1" "$2"
    write "scenarios/$1.scn" "command cat '$PWD/paint/${1//\//_}'" "${@:3}"
}

# build_capturer FILE: a test program. Its arguments are pairs of a name and a letter, which it
# captures; the letter `-` stands for no pixels. With $ABRUPT it leaves by _exit, and a name of `@`
# stands for the one that -DNAME gave.
build_capturer() {
    write capturer.c '#include <gnista/capture.h>' '#include <stdio.h>' '#include <stdlib.h>' \
        '#include <unistd.h>' 'int main(int count, char **words) {' '    int status = 0;' \
        '    for (int i = 1; i + 1 < count; i += 2) {' \
        "        const char *name = *words[i] == '@' ? NAME : words[i], *grey = words[i + 1];" \
        "        GnCaptureResult result = gn_capture(name," \
        "            gn_pixels(*grey == '-' ? NULL : grey, 1, 1, 0, GN_PIXELS_GREY));" \
        '        fputs(result.message, stderr);' \
        '        if (result.status > status) status = result.status;' '    }' \
        '    if (getenv("ABRUPT")) _exit(status);' '    return status;' '}'
    PKG_CONFIG_PATH=$(gnista --pkg-config-path) pkg-config --cflags --libs gnista-capture |
        xargs cc capturer.c -o "$1" -DNAME="\"${2:-unnamed}\""
}

# report_in FOLDER: its status, and then each test that is not ok, as NAME:RESULT.
report_in() {
    jq -r '[.status, (.scenarios[] | select(.result != "ok") | "\(.name):\(.result)")] | join(" ")' \
        "$1/results.json"
}

report() {
    report_in gnista-out
}

# advice: the command that the last one suggested between backquotes.
advice() {
    # shellcheck disable=SC2016
    sed -n 's/.*`\(gnista accept.*\)`.*/\1/p' "$OUT" "$ERR" | tail -n 1
}
