#!/bin/bash
# Builds a moonshot executable, and refuses one that moonshot could not run.
#
#     moonshot-cc [--limit BYTES] [COMPILER OPTIONS] SOURCES... -o GAME.elf
#
# It links the engine and the shim, which lie beside it, and leaves the symbols in GAME.debug for
# addr2line and gdb. With -c it only compiles. The limit is 65536 bytes, which every release loads;
# 0.4 and later load 262144. $CC names the compiler. The build fills in the flags.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
read -ra compiler <<<"${CC:-cc}"
read -ra flags <<<'@FLAGS@'
limit=65536 output='' linking=true arguments=()

refuse() {
    echo "${output:-moonshot-cc}: $*" >&2
    [[ ! -f $output ]] || rm -f -- "$output"
    exit 1
}

while (($# > 0)); do
    case $1 in
    --help) sed -n '2,8s/^# \?//p' "$0" && exit ;;
    --limit) limit=${2:?--limit needs a number of bytes} && shift ;;
    -o) output=${2:?-o needs a path} && shift ;;
    -c) linking=false ;;
    *) arguments+=("$1") ;;
    esac
    shift
done
# A refusal removes the output, so that must never be a source.
if [[ $output == *.[chsS] ]]; then
    echo "$output: -o names the file to write, and this is a source" >&2
    exit 1
fi
[[ $output ]] || refuse 'name the output with -o; see --help'
[[ $limit =~ ^[1-9][0-9]*$ ]] || refuse "--limit takes a number of bytes, not '$limit'"

# Without an FPU, a compiler either gives up on a float or calls a helper such as __mulsf3.
compile() {
    local said status=0
    said=$("${compiler[@]}" "${flags[@]}" "${arguments[@]}" "$@" 2>&1) || status=$?
    [[ -z $said ]] || echo "$said" >&2
    ((status != 0)) || return 0
    if grep -qE '\b(SSE|x87)\b|double. type support|undefined .*__[a-z]+[sdxt]f[a-z]*[0-9]?\b' <<<"$said"; then
        refuse 'this uses float or double, and moonshot has no floating point: use GnFixed'
    fi
    refuse 'the compiler failed'
}

# A cross compiler knows where its own binutils are.
tool() {
    "${compiler[@]}" "-print-prog-name=$1"
}

# Prints the first few vector and x87 instructions, each with the function that holds it.
forbidden_instructions() {
    "$(tool objdump)" -d --no-show-raw-insn "$1" | awk -F'\t' '
        /^[0-9a-f]+ <.*>:$/ { name = $0; gsub(/^.*<|>:$/, "", name) }
        $2 ~ /%([xyz]?mm|k)[0-9]|%st|^(f[a-z0-9][a-z0-9]+|v?(ld|st)mxcsr|vzero[a-z]+|emms)( |$)/ {
            if (++found <= 5) print "    in " name ": " $2
        }'
}

if ! $linking; then
    compile -c -o "$output"
    exit
fi

symbols=${output%.elf}.debug
compile -nostdlib -static -T "$here/moonshot.ld" \
    -Wl,--nmagic,--gc-sections,--no-relax,--build-id=none,-z,norelro,-z,noexecstack \
    "$here/libgnista-moonshot.a" -lgcc -o "$symbols"

found=$(forbidden_instructions "$symbols")
[[ -z $found ]] || refuse "moonshot cannot run SSE, AVX, MMX or x87 instructions:"$'\n'"$found"

"$(tool strip)" -o "$output" "$symbols"
size=$(wc -c <"$output")
((size <= limit)) || refuse "it is $size bytes, $((size - limit)) over the limit of $limit." \
    "moonshot 0.2 and 0.3 load 65536 bytes, later releases 262144 (--limit)." \
    "Move data into files, or find what is large: nm --size-sort $symbols"
