#!/bin/bash
# Random sequences of check, accept, captures, edits, prunes and kills, among strangers' files, held
# against a model of what each golden and the report should be. MODEL_SEEDS and MODEL_STEPS ask for
# more. Every picture is one pixel, whose grey is a letter.
# shellcheck source=tests/e2e/grey.sh
source "$(dirname "$0")/grey.sh"

SCENARIOS=(s1 s2 deep/s3)
CAPTURES=(c1 c2)
LETTERS=(A B C)
STRANGERS=(gnista-out/{notes.txt,s1/000007.png,s1/frame.000001.png,c1/hero.png,deep/frames.txt}
    gnista-out/gnista-record/scenarios/notes.txt
    golden_frames/{s1/notes.png,s1/frame.old.png,s2/verdict.txt,s2/log.txt,c2/sound.txt}
    golden_frames/art/{frames.txt,first.png})

# The model. `drawn` and `edition` are what a scenario draws and says; it exists if it has an
# edition. `listed` is a test's status in the report. `waiting` is "LETTER GOLDEN EDITION" as they
# were when it failed.
declare -A drawn edition golden listed waiting hashes

# pick WORD...: sets `picked`. The generator is our own, so a seed means the same in any bash.
pick() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    local words=("$@")
    picked=${words[state / 65536 % $#]}
}

# Writes a scenario that waits while there is a file `hold`.
edit() {
    edition[$1]=$((++edits))
    write "scenarios/$1.scn" "timeout $((100 + edits))" \
        "command cd '$PWD'; if [ -e hold ]; then : >held; sleep 600; fi; cat paint/${1//\//_}"
}

record() {
    unset "waiting[$1]"
    listed[$1]=0
    [[ $2 != "${golden[$1]:-}" ]] || return 0
    listed[$1]=1
    waiting[$1]="$2 ${golden[$1]:-none} ${edition[$1]:-none}"
}

forget_scenarios() {
    for name in "${SCENARIOS[@]}"; do unset "listed[$name]" "waiting[$name]"; done
}

# Evidence is taken if all is as it was. Once it has been the golden, it is used up.
take_waiting() {
    local letter was had
    [[ -v waiting[$1] ]] || return 0
    read -r letter was had <<<"${waiting[$1]}"
    [[ $was != "${golden[$1]:-none}" || $had != "${edition[$1]:-none}" ]] || golden[$1]=$letter
    [[ $letter != "${golden[$1]:-}" ]] || unset "waiting[$1]"
}

quietly() {
    echo "  $*" >>history
    "$@" >"$OUT" 2>&1 || true
}

step_paint() {
    pick "${SCENARIOS[@]}" && local name=$picked
    pick "${LETTERS[@]}" && drawn[$name]=$picked
    quietly paint "$name" "$picked"
}

step_edit() {
    pick "${SCENARIOS[@]}"
    quietly edit "$picked"
}

step_remove() {
    pick "${SCENARIOS[@]:1}"
    unset "edition[$picked]"
    quietly rm -f "scenarios/$picked.scn"
}

step_check() {
    quietly gnista check
    forget_scenarios
    for name in "${!edition[@]}"; do record "$name" "${drawn[$name]}"; done
}

step_check_one() {
    pick "${SCENARIOS[@]}" && local one=$picked
    [[ -v edition[$one] ]] || return 0
    pick --append -j1
    quietly gnista check "$picked" "scenarios/$one.scn"
    [[ $picked == --append ]] || forget_scenarios
    record "$one" "${drawn[$one]}"
}

step_capture() {
    pick "${CAPTURES[@]}" && local name=$picked
    pick "${LETTERS[@]}" && local letter=$picked
    pick ABRUPT=1 CALM=1
    quietly env "$picked" ../test "$name" "$letter"
    record "$name" "$letter"
}

step_accept() {
    quietly gnista accept "$@"
    for name in "${!edition[@]}"; do golden[$name]=${drawn[$name]}; done
    for name in "${CAPTURES[@]}"; do take_waiting "$name"; done
}

step_accept_one() {
    pick "${SCENARIOS[@]}" "${CAPTURES[@]}"
    quietly gnista accept "$picked"
    if [[ -v edition[$picked] ]]; then golden[$picked]=${drawn[$picked]}; fi
    if [[ $picked == c* ]]; then take_waiting "$picked"; fi
}

step_accept_from() {
    quietly gnista accept --from gnista-out
    for name in "${!edition[@]}" "${CAPTURES[@]}"; do take_waiting "$name"; done
}

step_prune() {
    step_accept --prune
    for name in "${SCENARIOS[@]}"; do [[ -v edition[$name] ]] || unset "golden[$name]"; done
}

# A teammate's golden arrives.
step_pull() {
    pick "${SCENARIOS[@]}" "${CAPTURES[@]}" && local name=$picked
    pick "${LETTERS[@]}" && golden[$name]=$picked
    mkdir -p "golden_frames/$name"
    quietly cp "../$picked/${name: -2:1}"/* "golden_frames/$name/"
}

step_kill() {
    pick check accept && local command=$picked
    pick TERM KILL
    echo "  kill -s $picked gnista $command" >>history
    touch hold
    gnista "$command" >/dev/null &
    wait_until test -e held
    kill -s "$picked" $!
    wait $! 2>/dev/null || true
    wait_until nothing_runs_here
    rm hold held
    [[ $command == check ]] || return 0
    forget_scenarios
    for name in "${!edition[@]}"; do listed[$name]=2; done
}

hold_to_model() {
    local name lines status=0 expected=() text
    for name in "${STRANGERS[@]}"; do
        read -r text <"$name" || text=gone
        same "$name $text" "$name mine"
    done
    for name in "${SCENARIOS[@]}" "${CAPTURES[@]}"; do
        lines=()
        [[ ! -e golden_frames/$name/frames.txt ]] || mapfile -t lines <"golden_frames/$name/frames.txt"
        same "$name ${lines[*]}" "$name ${hashes[${golden[$name]:-none}]:-}"
        [[ -v listed[$name] ]] || continue
        expected+=("$name=${listed[$name]}")
        ((listed[$name] <= status)) || status=${listed[$name]}
    done
    [[ -e gnista-out/results.json ]] || return 0
    same "$(jq -r '"\(.status) " + (.scenarios | map("\(.name)=\(.status)") | sort | join(" "))' \
        gnista-out/results.json)" "$status $(printf '%s\n' "${expected[@]}" | LC_ALL=C sort | xargs)"
}

play() {
    state=$1 edits=0
    for name in "${STRANGERS[@]}"; do write "$name" mine; done
    for name in "${SCENARIOS[@]}"; do edit "$name" && paint "$name" A && drawn[$name]=A; done
    for ((step = 0; step < ${MODEL_STEPS:-100}; step++)); do
        pick paint paint paint edit remove check check check_one check_one capture capture accept \
            accept_one accept_from accept_from prune pull kill
        "step_$picked"
        (hold_to_model) || fail "seed $1, after:"$'\n'"$(tail -n 20 history && cat "$OUT")"
    done
}

test_random_sequences_agree_with_the_model() {
    build_capturer test
    for letter in "${LETTERS[@]}"; do
        grey s "$letter"
        exits 1 ./test c "$letter"
        exits 0 gnista accept
        mv golden_frames "$letter"
        hashes[$letter]=$(xargs <"$letter/s/frames.txt")
    done
    for seed in ${MODEL_SEEDS:-1 2}; do
        mkdir "seed-$seed"
        cd "seed-$seed" || return
        drawn=() edition=() golden=() listed=() waiting=()
        play "$seed"
        cd ..
    done
}

run_tests
