# shellcheck shell=bash
# Measuring sound files with sox.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

need_sox() {
    command -v sox >/dev/null || skip 'this needs sox'
}

# pitch FILE SIDE [EFFECT...]: the strongest frequency on side 1 or 2, in steps of about 5 Hz.
pitch() {
    sox "$1" -n remix "$2" "${@:3}" rate 22050 stat -freq 2>&1 |
        awk 'NF == 2 && $1 + 0 > 0 { power[$1] += $2 }
             END { for (hz in power) if (power[hz] > most) { most = power[hz]; best = hz }
                   printf "%d\n", best }'
}

# peak FILE SIDE [EFFECT...]: the largest sample, in thousandths of full scale.
peak() {
    sox "$1" -n remix "$2" "${@:3}" stat 2>&1 | awk '/^Maximum amplitude/ { printf "%d\n", $3 * 1000 + 0.5 }'
}

# near VALUE EXPECTED MARGIN
near() {
    (($1 >= $2 - $3 && $1 <= $2 + $3)) || fail "$1 is not within $3 of $2"
}
