#!/bin/bash
# Builds a game as WebAssembly, for `gnista export --web` and `--on wasm`.
#
#     wasm-cc [COMPILER OPTIONS] SOURCES... -o GAME.wasm
#
# It links the engine and the web port, which lie beside it. With -c it only compiles. It needs
# clang, lld and Binaryen; $CLANG and $WASM_OPT name others. The build fills in the flags.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
read -ra compiler <<<"${CLANG:-clang}"
read -ra flags <<<'@FLAGS@'
optimizer=${WASM_OPT:-wasm-opt}

refuse() {
    echo "wasm-cc: $*" >&2
    exit 1
}

need() {
    command -v "$1" >/dev/null ||
        refuse "there is no $1. Building for the web needs the packages clang, lld and binaryen."
}

output='' previous='' linking=true
for word; do
    [[ $word != --help ]] || exec sed -n '2,7s/^# \?//p' "$0"
    [[ $word != -c ]] || linking=false
    [[ $previous != -o ]] || output=$word
    previous=$word
done
need "${compiler[0]}"
$linking || exec "${compiler[@]}" "${flags[@]}" "$@"

[[ $output == *.wasm ]] || refuse 'name the output with -o GAME.wasm; see --help'
need "$("${compiler[@]}" "${flags[@]}" -print-prog-name=wasm-ld)"
need "$optimizer"

# The stack comes first, so that overflowing it traps.
plain=$(mktemp --suffix=.wasm)
trap 'rm -f "$plain"' EXIT
"${compiler[@]}" "${flags[@]}" "$@" -nostdlib -o "$plain" \
    -Wl,--no-entry,--stack-first,-z,stack-size=1048576,--strip-debug \
    -Wl,--whole-archive "$here/libgnista-web.a" -Wl,--no-whole-archive
"$optimizer" "$plain" --enable-bulk-memory --enable-sign-ext --enable-mutable-globals \
    --asyncify --pass-arg=asyncify-imports@port.pause -O1 -o "$output"
