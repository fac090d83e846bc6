#!/bin/bash
# Older builds as baselines, and gnista why.
# shellcheck source=tests/e2e/puppet.sh
source "$(dirname "$0")/puppet.sh"

# project SPEED COLOR: a game whose dot moves and is drawn so from frame 10 on, built by make.
project() {
    write game.c '#include "gnista.h"' 'int gn_main(void) {' \
        '    for (int frame = 0, x = 0;; frame++) {' \
        "        x += frame < 10 ? 1 : $1;" \
        '        GN_DECLARE("x", x);' \
        '        gn_syscall(GN_CALL_FILL, 0, 0, 99, 9, 0);' \
        "        gn_syscall(GN_CALL_FILL, x, 1, 1, 1, frame == 10 ? $2 : 0xFF);" \
        '        gn_syscall(GN_CALL_SLEEP, 1, 0, 0, 0, 0);' '    }' '}'
    write Makefile 'build/games/dot.so: game.c' $'\tmkdir -p build/games' \
        $'\t'"cc -shared -fPIC -I'$ROOT' -I'$ROOT/include' game.c '$BUILD/libgnista.a' -o \$@"
    write scenarios/dot.scn 'game dot' 'window 64 4' 'frames 20'
    make -sB
}

test_a_baseline_gives_any_expected_frame_and_says_what_diverged() {
    project 1 0xFF
    gnista accept >/dev/null
    cp -r build/games old
    project 1 0xEE
    exits 1 gnista check
    says 'frame 10 differs' 'only the hash of frame 10'
    for baseline in old/dot.so old; do
        exits 1 gnista check --baseline $baseline
        says 'first at 11,1: expected #0000ff, got #0000ee' 'only the drawing diverged' \
            '#000000 -> #0000ee  fill x=11 y=1 w=1 h=1'
        [[ -e gnista-out/dot/000010.expected.png ]]
    done
    project 2 0xFF
    exits 1 gnista check --baseline old
    says 'the simulation diverged from the baseline: at frame 10, x is 12, and was 11'
}

test_state_that_parts_after_the_first_difference_is_not_blamed_on_the_drawing() {
    project 1 0xFF
    gnista accept >/dev/null
    cp -r build/games old
    local -A said=(['GN_DECLARE("x", x + (frame > 16));']='at frame 17, x is 19, and was 18'
        ['if (frame < 18) GN_DECLARE("x", x);']='at frame 18, x is not declared, and was')
    for line in "${!said[@]}"; do
        project 1 0xEE
        sed -i "s/GN_DECLARE.*/$line/" game.c
        make -sB
        exits 1 gnista check --baseline old
        says 'frame 10 differs' "${said[$line]}"
        never_says 'only the drawing'
    done
}

test_a_baseline_that_is_not_the_goldens_build_lends_no_picture() {
    project 1 0xFF
    gnista accept >/dev/null
    project 1 0xDD
    cp -r build/games wrong
    project 1 0xEE
    exits 1 gnista check --baseline wrong
    says "not the golden's build: it does not match from frame 10 on"
    [[ ! -e gnista-out/dot/000010.expected.png ]]
    exits 2 gnista check --baseline nowhere
}

test_a_commit_is_built_in_a_worktree_that_is_then_removed() {
    git init -q
    mkdir sub && cd sub
    project 1 0xFF
    gnista accept >/dev/null
    git add game.c Makefile
    git -c user.name=test -c user.email=test@example.invalid commit -qm dot
    project 1 0xEE
    exits 1 gnista check --baseline-rev HEAD
    says 'expected #0000ff, got #0000ee'
    exits 1 gnista check --baseline-rev HEAD --baseline-build 'echo broken; false'
    says 'warning: checking without a baseline' 'its build failed' broken 'frame 10 differs'
    exits 2 gnista check --baseline-rev nonesuch
    says "git knows no commit 'nonesuch'"
    same "$(git worktree list | wc -l) $(ls -A "$TMPDIR")" '1 '
}

test_why_shows_a_foreign_programs_calls_in_order() {
    project 1 0xEE
    exits 0 gnista why scenarios/dot.scn 10 11 1
    same "$(cat "$OUT")" 'pixel 11,1 of frame 10 is #0000ee, drawn by:
  #000000 -> #000000  fill x=0 y=0 w=99 h=9 color=#000000
  #000000 -> #0000ee  fill x=11 y=1 w=1 h=1 color=#0000ee'
    exits 2 gnista why scenarios/dot.scn 20 0 0
    says 'no frame 20'
    exits 2 gnista why scenarios/dot.scn 3 64 0
    says 'it is 64x4'
}

test_why_names_the_engines_draws_with_the_games_file_and_line() {
    write a.scn 'game swarm' 'frames 5'
    exits 0 gnista why a.scn 3 256 376 --games "$BUILD/games"
    grep -qE '^  #[0-9a-f]{6} -> #[0-9a-f]{6}  .*\(games/swarm/[a-z_]+\.c:[0-9]+\)$' "$OUT"
    says 'present w=512 h=752'
}

test_a_check_in_a_commit_hook_leaves_what_is_being_committed_alone() {
    git init -q
    git config user.name test
    git config user.email test@example.invalid
    project 1 0xFF
    gnista accept >/dev/null
    write notes old
    git add game.c Makefile notes
    git commit -qm dot
    git tag twice && git branch twice # Git warns of a name that is both.
    write .git/hooks/pre-commit '#!/bin/sh' 'gnista check --baseline-rev twice'
    chmod +x .git/hooks/pre-commit
    write notes new
    exits 0 git -c core.hooksPath=.git/hooks commit -am notes
    says '1 ok'
    same "$(git show HEAD:notes) $(git worktree list | wc -l)" 'new 1'
}

run_tests
