#!/bin/bash
# Runs test suites side by side, shows the output of those that fail, and adds up the results.
# Both kinds of suite report each test on a line in cmocka's form.
set -uo pipefail

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

run_suite() {
    local log=$logs/${1//\//_} status
    if [[ $1 == *.sh ]]; then bash "$1"; else "$1"; fi >"$log" 2>&1 </dev/null
    status=$?
    if ((status == 0)) && grep -qE '^\[ +(OK|SKIPPED) \]' "$log"; then
        printf 'ok    %s (%d)\n' "${1#*tests/}" "$(grep -c '^\[       OK \]' "$log")"
        sed -nE 's/^\[ +SKIPPED \] ([^ ]+)$/      skipped \1/p' "$log" | sort -u
    else
        grep -q '^\[  FAILED  \]' "$log" || echo "[  FAILED  ] ${1##*/}" >>"$log"
        printf 'FAIL  %s\n%s\n' "${1#*tests/}" "$(grep -vE '^\[ +(RUN|OK) +\]' "$log")"
    fi
}

# count WORD: the tests with that result. cmocka repeats failed and skipped names at its end.
count() {
    grep -HE "^\[ +$1 +\] [^ ]+$" "$logs"/* | sort -u | wc -l
}

for suite in "$@"; do
    while (($(jobs -rp | wc -l) >= $(nproc))); do wait -n; done
    run_suite "$suite" &
done
wait

passed=$(count OK) failed=$(count FAILED) skipped=$(count SKIPPED)
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed + skipped > 0))
