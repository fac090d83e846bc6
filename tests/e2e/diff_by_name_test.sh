#!/bin/bash
# gnista diff on two folders of named pictures.
# shellcheck source=tests/e2e/stills.sh
source "$(dirname "$0")/stills.sh"

folders() {
    picture old/same.png aaaa
    picture old/deep/card.png cccc
    picture old/gone.png gggg
    cp -r old new
    mv new/same.png new/same.PNG
    mv new/gone.png new/added.png
    picture new/deep/card.png cczz
}

test_each_change_is_named_kept_and_pictured() {
    folders
    exits 1 gnista diff old new --by-name
    says 'added.png is new' 'deep/card.png: 2 pixels differ' 'gone.png is missing' '1 ok, 3 failing'
    same "$(results)" 'added=different deep/card=different gone=different same=ok'
    same "$(grep -c 'data:image/png;base64,iVBOR' gnista-out/index.html)" 3
    same "$(convert gnista-out/diff/deep/card/diff.png -format '%[hex:p{3,0}]' info:)" FF2040
    exits 0 gnista diff old old --by-name
    same "$(results) $(find gnista-out -name '*.png')" 'deep/card=ok gone=ok same=ok '
}

test_allowances_apply_to_each_picture() {
    folders
    rm old/gone.png new/added.png
    exits 1 gnista diff old new --by-name --allow 49%
    says 'only 1 may differ'
    exits 0 gnista diff old new --by-name --allow edges --allow 50%
    same "$(jq -c '.scenarios[0].needed' gnista-out/results.json)" '{"channel":0,"pixels":2,"edges":false}'
    exits 2 gnista diff old new --by-name --allow some
    exits 2 gnista diff old new --by-name --allow 1 --allow 2
}

test_nothing_is_passed_over_in_silence() {
    picture old/a.png aaaa
    convert old/a.png -set gamma 1 PNG24:old/linear.png
    convert old/a.png PNG48:old/deep.png
    mkdir new
    for name in a linear deep; do cp old/a.png new/$name.png; done
    touch new/photo.JPG new/.hidden.png
    exits 0 gnista diff old new --by-name
    says 'colour profile differs (expected gAMA' 'low bytes are not compared' new/photo.JPG new/.hidden.png
    exits 0 gnista diff old new
    says 'low bytes are not compared' new/photo.JPG new/.hidden.png
    echo text | tee old/bad.png >new/bad.png
    exits 2 gnista diff old new --by-name
    says 'old/bad.png: this is not a PNG'
    mkdir empty
    exits 2 gnista diff empty empty --by-name
    exits 2 gnista diff old absent --by-name
    same "$(results)" 'gnista diff=error'
}

test_an_animation_is_mentioned() {
    for last in b c; do
        write $last.scn "command printf 'P5 1 1 255 aP5 1 1 255 $last'"
        gnista run $last.scn --apng $last.png >/dev/null
    done
    exits 0 gnista diff b.png c.png
    says 'animated PNG'
}

test_its_own_evidence_is_not_compared() {
    folders
    cd new
    for _ in 1 2; do
        exits 1 gnista diff ../old . --by-name
        says '1 ok, 3 failing'
    done
}

test_a_large_report_is_whole_and_the_same_at_any_job_count() {
    picture a.png aaaa
    picture z.png zzzz
    mkdir old
    seq 3000 | sed 's|.*|old/&.png|' | xargs -n 500 sh -c 'tee "$@" <a.png >/dev/null' tee
    cp -r old new
    cp z.png new/2999.png
    exits 1 gnista diff old new --by-name -j 1
    mv gnista-out/results.json one.json
    exits 1 gnista diff old new --by-name -j 3
    cmp one.json gnista-out/results.json
    same "$(jq -r '[.passed, .failed, .scenarios[2998].name, .scenarios[2998].result] | join(" ")' one.json)" \
        '2999 1 2999 different'
    same "$(xmllint --xpath 'count(//testcase)' gnista-out/junit.xml)" 3000
    same "$(tail -n 1 gnista-out/index.html)" '</html>'
}

run_tests
