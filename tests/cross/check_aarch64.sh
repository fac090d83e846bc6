#!/bin/bash
# Replays every scenario on aarch64 under qemu-user, and holds its manifest to the golden's, or to
# this processor's where there is no golden.
# Usage: check_aarch64.sh HOST_BUILD AARCH64_BUILD
set -euo pipefail
host=$1 cross=$2 count=0

for scenario in scenarios/*/*.scn; do
    name=${scenario#scenarios/}
    game=${name%%/*}
    program=("$cross/games/$game.so")
    [[ -f ${program[0]} ]] || program=("$cross/player.so" "$host/games/$game.pak")
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$cross/replay" "$scenario" "${program[@]}" >"$cross/frames.txt"
    expected=golden_frames/${name%.scn}/frames.txt
    if grep -q '^golden \+none' "$scenario"; then
        expected=$cross/host.txt
        "$host/gnista" run "$scenario" --games "$host/games" >"$expected"
    fi
    "$host/gnista" diff "$expected" "$cross/frames.txt" --out "$cross/out" >"$cross/diff.txt" ||
        { echo "$scenario:" && cat "$cross/diff.txt" && exit 1; }
    count=$((count + 1))
done
echo "Scenarios: $count ok"
