#!/bin/bash
# What `gnista check` leaves for CI, read by jq and xmllint. tests/browser/ has the page's tests.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

json() {
    jq -rc "$1" gnista-out/results.json
}

xml() {
    xmllint --xpath "$1" gnista-out/junit.xml
}

# One scenario with each result.
mixed_suite() {
    puppet a/fine
    puppet a/spotted 'at frame 30 mark here'
    puppet crashing
    exits 0 gnista accept
    puppet a/spotted 'at frame 30 mark here' 'at frame 30 key s tap' 'at frame 33 key s tap'
    puppet crashing 'at frame 2 key p tap' 'at frame 5 key c tap'
    puppet typo 'at frame 1 jump'
}

test_json_tells_each_result() {
    mixed_suite
    exits 3 gnista check
    same "$(json '[.format, .version, .status, .passed, .failed]')" '["gnista-results",1,3,1,3]'
    same "$(json '.scenarios[] | "\(.path) \(.status) \(.result) \(.frames)"')" \
        "$(printf 'scenarios/%s\n' 'a/fine.scn 0 ok 40' 'a/spotted.scn 1 different 40' \
            'crashing.scn 3 crashed 5' 'typo.scn 2 error 0')"
    same "$(json '.scenarios[1].findings[] | [.kind, .text, .actual]')" \
        '["changed","frames 30-32 differ",{"first":"30","last":"32","count":3}]'
    same "$(json '.scenarios[1].differences[] | [.frame, .pixels, .largest, .first, .box[]]')" \
        '["30",1,32,{"x":3,"y":3},3,3,1,1]'
    same "$(json '.scenarios[1].text')" "$(cat gnista-out/a/spotted/verdict.txt)"
}

test_junit_counts_failures_and_errors_apart() {
    mixed_suite
    exits 3 gnista check
    same "$(xml 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)')" 412
    same "$(xml 'count(//testcase[@name="a/fine"][@classname="a"]/*)')" 0
    same "$(xml 'string(//testcase[@name="a/spotted"]/failure/@message)')" \
        'frames 30-32 differ'
    same "$(xml 'count(//testcase[@name="typo"]/error)')" 1
    same "$(xml 'string(//testcase[error/@type="crashed"]/system-err)')" 'hello <&>'
}

test_the_page_and_the_json_are_the_same_at_any_job_count() {
    mixed_suite
    exits 3 gnista check -j 1
    mv gnista-out first
    exits 3 gnista check -j 3
    cmp first/index.html gnista-out/index.html
    cmp first/results.json gnista-out/results.json
}

test_an_annotation_stands_at_the_line_that_is_to_blame() {
    puppet event 'at frame 90 gap 1'
    puppet expectation '' 'at frame 3 expect counter = 99'
    puppet font '' '' 'font nowhere'
    puppet nul
    printf '\n\n\n\0' >>scenarios/nul.scn
    write scenarios/game.scn 'frames 1' 'game ./nowhere.so'
    write part.txt '' '' 'nonsense'
    puppet included 'include ../part.txt'
    GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD exits 2 gnista check
    says event.scn,line=5, expectation.scn,line=6, font.scn,line=7, nul.scn,line=8, \
        game.scn,line=2, included.scn,line=1,
}

test_annotations_appear_only_under_github_actions() {
    mixed_suite
    GITHUB_STEP_SUMMARY=summary.md exits 3 gnista check
    never_says ::error
    [[ ! -e summary.md ]]
    write summary.md 'an earlier step'
    GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD/.. GITHUB_STEP_SUMMARY=summary.md exits 3 gnista check
    same "$(grep -c '^::' "$OUT")" 3
    says '::error file=work/scenarios/a/spotted.scn,line=1,title=a/spotted::frames 30-32 differ%0A' \
        '::error file=work/scenarios/typo.scn,line=5,title=typo::'
    same "$(head -n 2 summary.md)" $'an earlier step\n### gnista: 1 ok, 3 failing'
    same "$(grep -c '^<details>.*</details>$' summary.md)" 3
}

test_names_and_logs_stay_text() {
    local name=$'<b>"å\'&,:%0A\\\e\xff\n::warning::]]>'
    printf '</script><!--\0\r\1\xc3\xef\xbf\xbf\n' >noise
    write "scenarios/$name.scn" "command cat '$PWD/noise' >&2; exit 1" 'frames 1'
    GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary.md exits 3 gnista check
    iconv -f UTF-8 -t UTF-8 gnista-out/{index.html,results.json,junit.xml} summary.md >/dev/null
    same "$(json '.scenarios[0].name')" "${name/$'\xff'/�}"
    same "$(xml 'string(//testcase/@name)')" $'<b>"å\'&,:%0A\\␛�\n::warning::]]>'
    same "$(xml 'string(//system-err)')" $'</script><!--␀\r␁��'
    says $',title=<b>"å\'&%2C%3A%250A\\␛�%0A%3A%3Awarning%3A%3A]]>::'
    same "$(grep -ac '^ *::' "$OUT")" 1
    exits 1 grep -F -e '<b>' -e '</script><!--' gnista-out/index.html summary.md
}

test_a_long_run_makes_a_small_page() {
    write scenarios/long.scn "game \"$FIXTURES/puppet.so\"" 'window 1 1' 'frames 100000'
    exits 0 gnista accept
    for ((frame = 7; frame < 100000; frame += 20)); do echo "at frame $frame key s tap"; done \
        >>scenarios/long.scn
    exits 1 gnista check
    same "$(json '.scenarios[0] | [.finding_count, (.findings | length)]')" '[2500,200]'
    (($(grep -v 'class="shot-' gnista-out/index.html | wc -c) < 400000))
    (($(wc -c <gnista-out/index.html) < 1000000))
    same "$(sed -n 's|.*id="timeline-0">\(.*\)</script>|\1|p' gnista-out/index.html |
        jq -c '[(.ranges | length), .ranges[-1]]')" '[201,[8007,91993,"more"]]'
}

test_a_long_log_keeps_its_end() {
    write scenarios/chatty.scn 'command seq 100000 >&2; exit 1' 'frames 1'
    exits 3 gnista check
    xml 'string(//system-err)' >log
    same "$(grep . log | tail -n 1)" 100000
    (($(wc -c <log) < 17000))
}

run_tests
