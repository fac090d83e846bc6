#!/bin/bash
# The machine's files, memory and arguments on every host, and what a scenario can demand of a run.
# shellcheck source=tests/e2e/moonshot_lib.sh
source "$(dirname "$0")/moonshot_lib.sh"

# scenario LINE...: writes a.scn for the clerk fixture.
scenario() {
    write a.scn 'game clerk' 'window 8 8' 'frames 4' "$@"
}

# run_on HOST STATUS [OPTION...]
run_on() {
    exits "$2" gnista run a.scn --games "$FIXTURES" --on "$1" "${@:3}"
}

test_every_host_gives_the_same_answers() {
    needs_moonshot
    probe_files
    write files/a10 x && write files/a9 x && write files/.hidden x
    write files/a-name-that-is-longer-than-31-bytes x
    { head -c 520 /dev/zero && printf 12345678 && head -c 496 /dev/zero; } >my.font
    scenario 'files files' 'font my.font' \
        'args count deep/n remove a.txt list "" list deep info glyphs low compile reuse spawn "a b"'
    local on
    for on in native elf qemu; do
        run_on $on 0
        says "list '': a9:1:2 a10:1:2 deep:2:16 empty:1:0 (4)" \
            "list 'deep': b.txt:1:200005 n:1:1 (2)" 'info 136, 200010 bytes in files' \
            'glyph 65: 3837363534333231' 'glyph 128: 0000000000000000' 'low -1' \
            'protect 0, code 42' 'glyph into it -1' 'reused 0' 'unsealed 9' \
            '[machine] spawn "a b": no other program can start; it returns -5'
        grep -hv 'bad pointer' "$OUT" "$ERR" >$on.txt
        cmp native.txt $on.txt
    done
    [[ -f files/a.txt && ! -e files/deep/n ]]
}

test_a_sealed_page_is_read_only() {
    needs_moonshot
    scenario 'args scribble'
    run_on native 3 && says SIGSEGV
    run_on elf 3 && says 'it wrote to address' 'which is read-only'
    run_on qemu 3 && says 'it wrote to address' 'which is read-only'
}

test_protect_and_info_work_under_the_overrun_rule() {
    needs_moonshot
    scenario 'args compile info' 'rule overrun on'
    run_on native 0 && says 'protect 0, code 42' 'info 136'
    run_on elf 0 && says 'protect 0, code 42' 'info 136'
}

test_exit_names_the_one_good_end() {
    needs_moonshot
    local on
    for on in native elf qemu; do
        scenario 'args exit 3' 'exit 3' && run_on $on 0
        scenario 'args exit 0' 'exit 0' && run_on $on 0
        scenario 'exit 0' && run_on $on 1
        says 'a.scn:4:1: the program should exit with code 0, but it was still running'
    done
    scenario 'args exit 0' 'exit 3' && run_on native 1 && says 'but it exited with code 0'
    scenario 'args exit 4' 'exit 3' && run_on native 3 && says 'exited with code 4'
    scenario 'exit 0' 'at frame 1 key alt down' 'at frame 1 key w down' && run_on native 1
}

test_a_command_may_be_told_its_exit_code_too() {
    write a.scn "command printf 'P6 1 1 255 abc'; exit 5" 'exit 5' && exits 0 gnista run a.scn
    write a.scn "command printf 'P6 1 1 255 abc'" 'exit 5' && exits 1 gnista run a.scn
}

test_an_expectation_holds_the_value_at_its_frame() {
    scenario 'at end expect frame == 3' 'at frame 1 expect frame == 1' 'at frame 0 expect frame < 1' \
        'at frame 2 expect frame <= 2' 'at frame 2 expect frame >= 2' 'at frame 2 expect frame > 1' \
        'at frame 2 expect frame != 3' 'AT END EXPECT "late one" == -5'
    run_on native 0
    never_says 'not checked'
    local relation
    for relation in '== 1' '!= 2' '< 2' '<= 1' '> 2' '>= 3'; do
        scenario "at frame 2 expect frame $relation" && run_on native 1
        says "a.scn:4:1: \`at frame 2 expect frame $relation\` does not hold: frame is 2" '3 3 8x8'
    done
    scenario 'at frame 1 expect "late one" < 0' 'at end expect fraem > 0' && run_on native 1
    says "has not declared 'late one'" "has not declared 'fraem'; did you mean 'frame'?"
    scenario 'args exit 0' 'at frame 1 expect frame > 0' && run_on native 1
    says 'that frame never came'
}

test_ten_thousand_false_expectations_are_counted() {
    scenario && seq 10000 | sed 's/^/at end expect frame < -/' >>a.scn
    run_on native 1 && says 'and 9995 more do not hold'
}

test_hosts_that_see_no_state_count_what_they_leave_unchecked() {
    needs_moonshot
    scenario 'at frame 1 expect frame == 7' 'at end expect frame == 7'
    run_on elf 0 && says '2 expectations were not checked: the elf host cannot see declared state'
    run_on qemu 0 && says '2 expectations were not checked'
}

# refused LINE... TEXT: a scenario with these lines is bad input, for this reason.
refused() {
    scenario "${@:1:$#-1}"
    run_on native 2 && says "${*: -1}"
}

test_bad_lines_are_refused_at_their_place() {
    refused 'at tick 1 expect frame == 1' "a.scn:4:11: 'expect' follows \`at frame N\` or \`at end\`"
    refused 'at end key a tap' "a.scn:4:8: only 'expect' can follow"
    refused 'at end expect frame = 1' 'a.scn:4:21: write'
    refused 'at end expect frame==1' 'with spaces around'
    refused 'at end expect frame == 1.5' 'must be a whole number'
    refused 'at frame 4 expect frame == 1' 'the last frame is 3'
    refused "at end expect $(printf 'n%.0s' {1..64}) == 1" '1 to 63 bytes'
    refused 'system 0.2' 'at tick 1 hide' 'which moonshot 0.2 cannot do'
    refused 'golden none' 'saves on' 'no golden is kept, so line 5 has no effect'
    refused 'font absent' 'a.scn:4:6: absent: cannot read: No such file'
    head -c 1025 /dev/zero >long && refused 'font long' 'long has 1025 bytes, and a font has 1024'
    refused "args a $(printf 'n%.0s' {1..1022})" 'the limit for the arguments is 1023 bytes'
    scenario "args a $(printf 'n%.0s' {1..1021})" && run_on native 0
    write a.scn 'command true' 'args a' && exits 2 gnista run a.scn && says 'not a game'
}

run_tests
