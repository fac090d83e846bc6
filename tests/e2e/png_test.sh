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

test_two_copies_of_a_bad_file_are_not_the_same_picture() {
    cp "$ROOT/tests/compat/png/rgb.png" good.png
    head -c -20 good.png >cut.png
    { head -c 100 good.png && printf '?' && tail -c +102 good.png; } >flipped.png
    write pointer.png 'version https://git-lfs.github.com/spec/v1' 'oid sha256:00' 'size 1'
    exits 0 gnista diff good.png good.png
    exits 0 gnista diff "$ROOT"/tests/compat/png/grey-interlaced.png{,}
    for problem in cut.png:truncated flipped.png:damaged pointer.png:LFS; do
        for first in good.png "${problem%:*}"; do
            exits 2 gnista diff "$first" "${problem%:*}"
            says "${problem%:*}: " "${problem#*:}"
        done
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
