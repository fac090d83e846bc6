# shellcheck shell=bash
# What the tests of named pictures share.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# picture FILE GREYS: a PNG of one row, with a pixel for each letter.
picture() {
    mkdir -p "$(dirname "$1")"
    printf 'P5 %d 1 255 %s' "${#2}" "$2" | convert pgm:- -strip PNG24:"$1"
}

# results: each test in the report, with its result.
results() {
    jq -r '[.scenarios[] | "\(.name)=\(.result)"] | join(" ")' gnista-out/results.json
}
