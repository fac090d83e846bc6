#!/bin/bash
# No command replaces or removes a file that is not its own, and only accept changes a golden.
# shellcheck source=tests/e2e/grey.sh
source "$(dirname "$0")/grey.sh"

test_files_with_our_names_in_the_output_folder_are_left_alone() {
    grey a A
    gnista accept >/dev/null
    for name in frame.000001.png first.png log.txt frames.txt verdict.txt 000000.diff.png; do
        write "art/a/$name" mine
    done
    local before
    before=$(snapshot art/a)
    paint a B
    exits 1 gnista check --out art
    says 'art/a/verdict.txt: gnista did not write this file'
    exits 2 gnista accept --from art
    paint a A
    exits 0 gnista check --out art
    same "$(snapshot art/a)" "$before"
}

test_evidence_that_the_user_has_edited_is_theirs() {
    grey a A
    exits 1 gnista check
    echo 'my notes' >>gnista-out/a/verdict.txt
    gnista accept >/dev/null
    exits 0 gnista check
    same "$(cd gnista-out/a && echo * && tail -n 1 verdict.txt)" $'kept.txt verdict.txt\nmy notes'
}

test_a_report_does_not_replace_a_page_of_the_users() {
    grey a A
    for name in index.html results.json junit.xml; do
        write "site/$name" mine
        exits 2 gnista check --out site
        says "site/$name: gnista did not write this file"
        same "$(ls site) $(cat "site/$name")" "$name mine"
        rm "site/$name"
    done
}

test_accept_does_not_replace_a_picture_that_no_manifest_accounts_for() {
    puppet a
    write art/a/first.png mine
    exits 2 gnista accept --golden art
    says art/a/first.png
    same "$(ls art/a)" first.png
    gnista accept >/dev/null
    write golden_frames/a/title.png mine
    write golden_frames/a/frame.sketch.png mine
    puppet a 'at frame 3 mark title'
    exits 2 gnista accept
    puppet a 'at frame 3 mark other'
    exits 0 gnista accept
    same "$(cat golden_frames/a/{title,frame.sketch}.png | xargs)" 'mine mine'
    printf '<<<<<<< ours\ngnista-frames 1\n' >golden_frames/a/frames.txt
    sabotage 0 spot
    exits 0 gnista accept
    exits 0 gnista check
}

test_no_output_changes_a_golden() {
    grey a A
    gnista accept >/dev/null
    gnista run scenarios/a.scn --png 0 --out . >/dev/null
    write a.sun 'log(1);'
    ln -s golden_frames/a/last.png link.png
    local before
    before=$(snapshot golden_frames)
    paint a B
    for file in golden_frames/a/first.png link.png; do
        exits 2 gnista run scenarios/a.scn --apng $file
        says 'belongs to a golden'
        exits 2 gnista sprite 000000.png -o $file
    done
    exits 2 gnista run scenarios/a.scn --gif golden_frames/a/frames.txt
    exits 2 gnista sun a.sun -o golden_frames/a/frames.txt
    exits 1 gnista check --golden other --out golden_frames
    says 'this is a golden'
    same "$(snapshot golden_frames/a)" "$before"
}

test_no_output_replaces_an_input() {
    grey a A 'include ../more.txt'
    write more.txt 'timeout 60'
    puppet b
    write files/level mine
    gnista run scenarios/a.scn --png 0 --out . >/dev/null
    write map.tmj '{"type":"map","orientation":"orthogonal","width":2,"height":1,"tilewidth":1,' \
        '"tileheight":1,"tilesets":[{"firstgid":1,"name":"t","image":"000000.png","imagewidth":1,' \
        '"imageheight":1,"tilewidth":1,"tileheight":1,"columns":1,"tilecount":1}],' \
        '"layers":[{"type":"tilelayer","name":"l","width":2,"height":1,"data":[1,1]}]}'
    write scenarios/c.scn 'command cat <../paint/a;'
    local before
    before=$(snapshot .)
    for file in scenarios/a.scn more.txt paint/a; do
        exits 2 gnista run scenarios/a.scn --gif $file
        says "the output would replace $file"
    done
    exits 2 gnista run scenarios/c.scn --gif paint/a
    exits 2 gnista run scenarios/b.scn --gif files/level
    exits 2 gnista map map.tmj -o 000000.png
    says 'one of its inputs'
    same "$(snapshot .)" "$before"
    exits 0 gnista sprite 000000.png -o 000000.png
    exits 0 gnista run scenarios/a.scn --gif map.tmj
}

test_pruning_spares_what_lives_elsewhere_or_is_no_golden() {
    grey a A
    grey gone A
    mkdir slow locked
    cp scenarios/a.scn slow/long.scn
    cp scenarios/a.scn locked/far.scn
    exits 0 gnista accept scenarios slow locked
    write golden_frames/art/frames.txt 'a list of my own'
    write golden_frames/gone/notes.txt mine
    rm scenarios/gone.scn
    mv locked away && ln -s unmounted locked
    paint a B
    exits 1 gnista check
    same "$(grep ^orphan "$OUT")" 'orphan golden_frames/gone'
    exits 0 gnista accept --prune-only
    same "$(cd golden_frames && echo * gone/*)" 'a art far gone long gone/notes.txt'
    exits 1 gnista check
    rm slow/long.scn
    exits 0 gnista accept --prune
    [[ ! -e golden_frames/long ]]
}

test_a_dangling_link_among_the_scenarios_is_an_error() {
    grey a A
    grey more/b A
    gnista accept >/dev/null
    rm -r scenarios/more && ln -s ../nowhere scenarios/more
    exits 2 gnista check
    says 'scenarios/more: this link leads nowhere'
    same "$(report)" '2 gnista check:error'
    exits 2 gnista accept --prune
    [[ -e golden_frames/more/b/frames.txt ]]
}

test_a_finding_does_not_take_the_name_of_a_users_file() {
    puppet a 'at frame 2 key c tap'
    write found/a-crash.png mine
    for _ in 1 2; do exits 3 gnista explore scenarios/a.scn --seeds 1 --out found; done
    same "$(cd found && echo * && cat a-crash.png)" $'a-crash-2.png a-crash-2.scn a-crash.png\nmine'
}

test_an_option_that_is_given_twice_gets_a_warning() {
    grey a A
    exits 0 gnista accept --golden one --golden two -j1
    same "$(cat "$ERR")" 'gnista accept: warning: --golden is given more than once; only the last counts'
    [[ -e two && ! -e one ]]
}

test_a_recording_replaces_no_input_of_its_scenario() {
    puppet b 'include common.scn'
    write scenarios/common.scn 'timeout 60'
    ln -s scenarios/common.scn link.scn
    local name
    for name in scenarios/common.scn link.scn; do
        exits 2 timeout 60 env -u DISPLAY -u WAYLAND_DISPLAY gnista play scenarios/b.scn --record "$name"
        says "the output would replace $name, which is one of its inputs"
    done
    same "$(cat scenarios/common.scn)" 'timeout 60'
}

test_two_outputs_cannot_be_one_file() {
    grey a A
    exits 2 gnista run scenarios/a.scn --gif clip --apng ./clip
    says '--gif and --apng cannot both write ./clip'
    [[ ! -e clip ]]
}

run_tests
