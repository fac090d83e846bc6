#!/bin/bash
# gnista diff, on pictures, folders and manifests.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

frames() {
    gnista run scenarios/a.scn --png all --out "$1" >"$1.txt"
}

test_two_pictures() {
    puppet a
    frames old
    sabotage 0 spot
    frames new
    exits 0 gnista diff old/000001.png old/000001.png
    [[ ! -e gnista-out ]]
    exits 1 gnista diff {old,new}/000001.png
    says '1 pixel differs, within 1x1 at 3,3' 'expected #000001, got #200001'
    same "$(cd gnista-out && echo *)" 'actual.png diff.png expected.png'
    exits 0 gnista diff {old,new}/000001.png --tolerance 32
    says '1 differing pixel was overlooked'
    exits 0 gnista diff {old,new}/000001.png --ignore 0,0,1,1 --ignore 3,3,1,1
    exits 2 gnista diff {old,new}/000001.png --ignore 3,3
    exits 2 gnista diff old/000001.png missing.png
}

test_unequal_sizes_give_padded_pictures() {
    puppet a 'at frame 1 key r tap' 'at frame 1 resize 6 2'
    frames a
    exits 1 gnista diff a/00000{0,1}.png
    says 'the size is 6x2, not 4x4' '12 pixels differ'
    same "$(gnista hash gnista-out/*.png | cut -d' ' -f1 | xargs)" '6x4 6x4 6x4'
}

test_folders_and_manifests_are_aligned() {
    puppet a
    frames old
    sabotage 10 repeat
    frames new
    for pair in 'old new' 'old.txt new.txt' 'old.txt new'; do
        # shellcheck disable=SC2086
        exits 1 gnista diff $pair
        says 'frame 10 is extra'
    done
    exits 0 gnista diff old old.txt
    exits 0 gnista diff old.txt <(sed 's/$/\r/' old.txt)
    exits 2 gnista diff old files
    says 'nothing to compare'
}

test_a_tolerance_needs_pictures() {
    puppet a
    frames old
    sabotage 10 spot
    frames new
    exits 1 gnista diff old new
    says 'frames 10-39 differ: 000010.png, 000011.png' 'first at 3,3'
    exits 0 gnista diff old new --tolerance 32
    says 'the tolerance was needed'
    exits 1 gnista diff old.txt new.txt --tolerance 32
}

test_goldens_differ_if_only_a_picture_does() {
    puppet a
    gnista accept >/dev/null
    cp -r golden_frames/a copy
    exits 0 gnista diff golden_frames/a copy
    cp copy/{first,last}.png
    exits 1 gnista diff golden_frames/a copy
    says 'last.png differs'
}

test_trees_are_compared_golden_by_golden() {
    puppet a
    puppet a/nested
    puppet b 'at frame 9 key q tap'
    gnista accept --golden old >/dev/null
    cp -r old new
    exits 0 gnista diff old new
    same "$(grep -c '^ok' "$OUT")" 3
    exits 0 gnista diff old/a old/a/frames.txt
    puppet a/nested 'at frame 20 key s tap'
    gnista accept --golden new >/dev/null
    exits 1 gnista diff old/a new/a
    says 'ok     new/a' 'FAIL   new/a/nested' 'frames 20-39 differ'
    [[ -e gnista-out/diff/nested/000039.diff.png ]]
    rm -r new/a
    for pair in 'old new' 'new old'; do
        # shellcheck disable=SC2086
        exits 1 gnista diff $pair
        says 'there is no golden at new/a/nested'
    done
}

test_the_pictures_that_were_compared_are_never_replaced() {
    puppet a
    frames a
    cp a/000000.png actual.png
    cp a/000001.png other.png
    exits 1 gnista diff actual.png other.png --out .
    says 'no pictures were written'
    cmp actual.png a/000000.png
}

test_a_picture_may_come_through_a_pipe() {
    puppet a
    frames a
    exits 1 gnista diff <(cat a/000000.png) a/000001.png
    says '16 pixels differ'
}

test_another_format_is_named_and_no_frames_is_no_pass() {
    printf '\xff\xd8\xff\xe0\0' >a.jpg
    exits 2 gnista diff a.jpg a.jpg
    says 'a.jpg: this is not a PNG'
    write none.txt 'gnista-frames 1'
    exits 2 gnista diff none.txt none.txt
    says 'nothing to compare'
}

test_manifests_differ_if_only_a_tick_or_a_mark_does() {
    local picture='1x1 00000000000000ab'
    write old.txt 'gnista-frames 1' "0 0 $picture"
    write late.txt 'gnista-frames 1' "0 3 $picture"
    write marked.txt 'gnista-frames 1' "0 0 $picture m"
    exits 1 gnista diff old.txt late.txt
    says '3 ticks late'
    exits 1 gnista diff old.txt marked.txt
}

run_tests
