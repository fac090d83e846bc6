# shellcheck shell=bash
# The end-to-end tests' vocabulary. A suite sources this file, defines functions named test_*, and
# ends with run_tests. Each test runs in an empty folder of its own, with `gnista` on the PATH, and
# stops at its first failing command. `bash tests/e2e/NAME_test.sh WORD` runs the tests named so.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${GNISTA_BUILD:-$ROOT/build}
export ROOT BUILD FIXTURES=$BUILD/fixtures PATH=$BUILD:$PATH
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY GNISTA_BUILD GNISTA_SIMD MAKEFLAGS MAKELEVEL MFLAGS
export GNISTA_CACHE=/dev/null # No cache, unless a test names one.
wanted=${1:-}

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*" >&2
    exit 77
}

# exits STATUS COMMAND...: runs a command, which must end so. Its output is left in $OUT and $ERR.
exits() {
    local want=$1 got=0
    shift
    "$@" >"$OUT" 2>"$ERR" || got=$?
    ((got == want)) || fail "'$*' exited with $got, not $want:"$'\n'"$(tail -n 40 "$OUT" "$ERR")"
}

# says TEXT...: the last command printed each of these, on either stream.
says() {
    local text
    for text; do
        grep -qF -- "$text" "$OUT" "$ERR" || fail "no '$text' in:"$'\n'"$(tail -n 40 "$OUT" "$ERR")"
    done
}

# never_says TEXT: the last command did not print this.
never_says() {
    if grep -F -- "$1" "$OUT" "$ERR"; then fail "'$1' was printed"; fi
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] || fail "got:"$'\n'"$1"$'\n'"expected:"$'\n'"$2"
}

# write FILE LINE...: writes a text file, making its folder first.
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# wait_until COMMAND...: retries a command until it succeeds, for at most a minute.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.02
    done
}

run_tests() {
    local name home status=0
    for name in $(compgen -A function test_ | grep -F -- "$wanted"); do
        home=$(mktemp -d)
        mkdir "$home/work" "$home/tmp"
        export OUT=$home/out ERR=$home/err
        (
            set -eE -o pipefail
            trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
            cd "$home/work"
            TMPDIR=$home/tmp "$name"
        )
        case $? in
        0) echo "[       OK ] $name" ;;
        77) echo "[  SKIPPED ] $name" ;;
        *) echo "[  FAILED  ] $name" && status=1 ;;
        esac
        chmod -R u+w "$home"
        rm -rf "$home"
    done
    return "$status"
}
