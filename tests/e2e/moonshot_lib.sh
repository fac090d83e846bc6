# shellcheck shell=bash
# What the moonshot suites share, on top of lib.sh.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

needs_moonshot() {
    [[ $(uname -m) == x86_64 ]] || skip 'this host is not x86-64'
}

# assemble NAME INSTRUCTIONS...: links NAME.elf at 0x80000000, with no shim and no engine code.
assemble() {
    write "$1.s" '.intel_syntax noprefix' '.globl _start' '_start:' "${@:2}"
    as "$1.s" -o "$1.o"
    ld -Ttext=0x80000000 -Tdata=0x80001000 --nmagic -s "$1.o" -o "$1.elf"
}

# spin CYCLES [INSTRUCTIONS]: a loop that lasts so many of the processor's cycles, and uses rbx.
spin() {
    local now='rdtsc; shl rdx, 32; or rdx, rax'
    echo "$now; mov rbx, $1; add rbx, rdx; 1: ${2:-nop}; $now; cmp rdx, rbx; jb 1b"
}

# picture_hash FILE.ppm: its frame hash, by way of a scenario that only passes it on.
picture_hash() {
    write picture.scn "command cat $1" 'frames 1'
    gnista run picture.scn | awk 'NR == 2 { print $4 }'
}

# probe_files: the folder `files`, as the probe fixture expects it.
probe_files() {
    mkdir -p files/deep
    printf 'first' >files/a.txt
    { head -c 200000 /dev/zero | tr '\0' x && printf 'later'; } >files/deep/b.txt
    : >files/empty
}

says_what_probe_finds() {
    says 'memory functions: right' "a.txt: 5 bytes, ends 'first'" 'empty: 0 bytes' 'deep: none' \
        "/deep/b.txt: 200005 bytes, ends 'later'" 'absent: none' 'call 99: -1' \
        'warning: the simulated machine has no call 99'
}
