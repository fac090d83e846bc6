# shellcheck shell=bash
# Scenarios for tests/fixtures/puppet.c, for the suites that test the harness itself.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# puppet NAME LINE...: writes scenarios/NAME.scn, of 40 frames at 4x4, with these lines added.
puppet() {
    mkdir -p files
    write "scenarios/$1.scn" "game \"$FIXTURES/puppet.so\"" 'window 4 4' 'frames 40' \
        "files \"$PWD/files\"" "${@:2}"
}

# sabotage FRAME DEED: from now on the puppet does this at that frame, in every scenario.
sabotage() {
    local -A keys=([crash]=46 [hang]=35 [late]=38 [drop]=32 [repeat]=19 [spot]=31 [quit]=16)
    printf '%b' "\\0$(printf %o "$1")\\0$(printf %o "${keys[$2]}")" >files/keys
}

# snapshot FOLDER: every file below it, hidden ones too, with its checksum.
snapshot() {
    find "$1" -type f -exec cksum {} + | sort -k3
}

# nothing_runs_here: no process but this test's shell has its working folder here.
nothing_runs_here() {
    local link
    for link in /proc/[0-9]*/cwd; do
        [[ $link == "/proc/$BASHPID/cwd" || ! $link -ef . ]] || return 1
    done
}
