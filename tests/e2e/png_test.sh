#!/bin/bash
# Reading PNG, against ImageMagick's samples of PngSuite and against optipng's rewrites.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

hashes() {
    gnista hash "$@" | cut -d' ' -f1,2
}

test_an_optimised_golden_has_the_same_hash() {
    convert -size 40x30 -seed 1 plasma: -depth 8 PNG32:colour.png
    convert colour.png -colorspace gray PNG32:grey.png
    convert colour.png -colors 3 PNG32:few.png
    convert few.png -transparent "$(convert few.png -format '%[pixel:p{0,0}]' info:)" PNG32:holes.png
    for name in colour grey few holes; do
        gnista sprite $name.png -o ours.png
        optipng -quiet -clobber -force -o2 -i1 -strip all -out small.png ours.png
        exits 1 cmp ours.png small.png
        same "$(hashes ours.png small.png | uniq)" "$(hashes $name.png)"
    done
}

# ImageMagick gives each image's samples at 16 bits, in a PAM. Cutting those to their high bytes
# follows the rule, and the `command` route hashes the result with no PNG code at all.
test_every_image_of_the_suite_reads_as_stored() {
    local suite=${GNISTA_TEST_DATA:-/nonexistent}/png
    [[ -d $suite ]] || skip 'PngSuite is absent'
    local images=("$suite"/*.png)
    ((${#images[@]} > 150))
    convert "${images[@]}" -set colorspace sRGB -type TrueColorAlpha -depth 16 deep.pam
    write a.scn 'command cat deep.pam' "frames ${#images[@]}"
    same "$(hashes "${images[@]}")" "$(gnista run a.scn | tail -n +2 | cut -d' ' -f3,4)"
}

run_tests
