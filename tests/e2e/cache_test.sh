#!/bin/bash
# The expected picture with no flags, from the cache; and with --baseline-auto, from git.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# game LATE_COLOUR [SPEED]: a game whose frames from the fifth to the ninth have that colour.
game() {
    write g/game.json '{"scene": "s", "size": [8, 8]}'
    write g/scenes/s.json '{"script": "scenes/s"}'
    write g/scenes/s.sun "for (int i = 0; ; i++) { declare(\"x\", i * ${2:-1});" \
        "cls(i >= 5 && i < 10 ? rgb(i, $1, 0) : 0); sleep; }"
    write scenarios/a.scn 'game ../g' 'window 8 8' 'frames 20'
}

# renderer LATE_LETTER: a command of five frames, whose third is that grey.
renderer() {
    write draw.sh "for grey in A B $1 D E; do printf 'P5 1 1 255\n%s' \$grey; done"
    write scenarios/a.scn 'command sh ../draw.sh'
}

commit() {
    git add -A
    git -c user.name=test -c user.email=test@example.com commit -qm change
}

test_an_accepted_game_explains_its_next_failure() {
    export GNISTA_CACHE=$PWD/cache
    game 100
    exits 0 gnista accept
    game 101
    exits 1 gnista check
    says 'expected #056400, got #056500' 'only the drawing diverged'
    game 101 2
    exits 1 gnista check
    says 'at frame 1, x is 2, and was 1'
    echo 'at end expect x == 19' >>scenarios/a.scn
    exits 1 gnista check
    says 'does not hold' 'at frame 1, x is 2, and was 1'
    # The scenario is kept with the build.
    game 100
    echo 'at frame 2 gap 50' >>scenarios/a.scn
    sed -i 's/i < 10/i < 9/' g/scenes/s.sun
    exits 1 gnista check
    never_says 'only the hash'
}

test_a_passing_check_keeps_a_game_with_its_files() {
    write game.c '#include <gnista.h>' 'int gn_main(void) { for (int i = 0; ; i++) { uint8_t c = 0;' \
        'gn_syscall(GN_CALL_READFILE, (int64_t)"deep/c", (int64_t)&c, 1, 0, 0);' \
        'gn_system_fill(gn_system_window(), i == 3 ? c : 0); gn_system_sleep(1); } }'
    cc -shared -fPIC -I"$ROOT/include" game.c "$BUILD/libgnista.a" -o game.so
    write files/deep/c A
    write scenarios/a.scn 'game ../game.so' 'files ../files' 'window 4 4' 'frames 9'
    exits 0 gnista accept
    export XDG_CACHE_HOME=$PWD/xdg GNISTA_CACHE=
    exits 0 gnista check
    [[ -d xdg/gnista ]]
    write files/deep/c B
    exits 1 gnista check
    says 'expected #000041, got #000042'
}

test_a_commands_frames_are_kept_without_an_extra_run() {
    renderer C
    exits 0 gnista accept
    echo 'echo >>../runs' >>draw.sh
    export GNISTA_CACHE=$PWD/cache
    exits 0 gnista check
    same "$(wc -l <runs)" 1
    renderer X
    exits 1 gnista check
    says 'expected #434343, got #585858'
}

test_the_cache_never_turns_a_failure_into_a_pass() {
    export GNISTA_CACHE=$PWD/cache
    renderer C
    exits 0 gnista accept
    renderer D
    exits 1 gnista check --tolerance 5
    rm -r cache
    exits 1 gnista check --tolerance 5
}

test_a_damaged_cache_is_harmless_and_is_mended() {
    export GNISTA_CACHE=$PWD/cache
    game 100
    exits 0 gnista accept
    local file
    for file in cache/*/*; do
        printf 'damage' | dd of="$file" conv=notrunc status=none
        game 101
        exits 1 gnista check
        says 'only the hash of frame 5'
        game 100
        exits 0 gnista check
        game 101
        exits 1 gnista check
        says 'expected #056400'
    done
}

test_a_cache_that_others_can_write_to_is_not_run() {
    export GNISTA_CACHE=$PWD/cache
    game 100
    exits 0 gnista accept
    chmod o+w cache/*
    game 101
    exits 1 gnista check
    says 'only the hash of frame 5'
}

test_the_cache_keeps_the_first_20000_pictures() {
    export GNISTA_CACHE=$PWD/cache
    seq -f 'P5 5 1 255 %05g' 0 20001 >frames
    write scenarios/a.scn 'command cat ../frames'
    exits 0 gnista accept
    sed -i 's/19999$/x9999/' frames
    exits 1 gnista check
    says 'frame 19999 differs' 'expected #313131'
    sed -i 's/x9999$/19999/; s/20000$/x0000/' frames
    exits 1 gnista check
    says 'only the hash of frame 20000'
}

test_the_cache_keeps_within_its_size_and_removes_only_its_own_files() {
    export GNISTA_CACHE=$PWD/cache GNISTA_CACHE_MB=1
    write scenarios/a.scn "command for i in 1 2 3; do printf 'P5 400 250 255\n'; cat ../noise.\$i; done"
    write cache/mine.frames mine
    local round
    for round in 1 2 3 4 5; do
        head -c 300000 /dev/urandom | split -b 100000 --numeric-suffixes=1 -a 1 - noise.
        exits 0 gnista accept
        write "$(echo cache/*/)$round.frames" mine
    done
    (($(du -sk cache | cut -f1) <= 1024 + 40))
    same "$(cat cache/mine.frames cache/*/[1-5].frames | wc -l)" 6
    head -c 100000 /dev/zero >noise.2
    exits 1 gnista check
    never_says 'only the hash'
}

test_baseline_auto_builds_each_failing_goldens_own_commit_once() {
    git init -q
    write .gitignore gnista-out builds
    game 100
    cp scenarios/a.scn scenarios/b.scn
    exits 0 gnista accept
    commit
    game 101
    cp scenarios/a.scn scenarios/c.scn
    exits 0 gnista accept scenarios/c.scn
    commit
    game 102
    commit
    exits 1 gnista check --baseline-auto --baseline-build "echo >>'$PWD/builds'"
    same "$(grep -o 'expected #[0-9a-f]*' "$OUT" | tr '\n' ' ')" 'expected #056400 expected #056400 expected #056500 '
    same "$(wc -l <builds) $(git worktree list | wc -l)" '2 1'
    exits 1 gnista check --baseline-auto --baseline-build false
    says 'no baseline: ' 'its build failed'
    exits 0 gnista accept
    exits 0 gnista check --baseline-auto --baseline-build "echo >>'$PWD/builds'"
    same "$(wc -l <builds)" 2
    rm -rf .git
    GIT_CEILING_DIRECTORIES=$PWD/.. exits 0 gnista check --baseline-auto
    says 'checking without a baseline'
}

run_tests
