#!/bin/bash
# Holds the folders to their layers (docs/architecture.md): includes only point down the stack,
# and freestanding code includes no more of the C library than a compiler brings.
set -euo pipefail

status=0

# forbid WHAT PATTERN ALLOWED PATHS...: reports includes that match PATTERN but not ALLOWED.
forbid() {
    local what=$1 pattern=$2 allowed=$3
    shift 3
    if grep -rnsE --include='*.[chly]' "^ *# *include $pattern" "$@" | grep -vE "include $allowed"
    then
        echo "check_includes: $what" >&2
        status=1
    fi
}

forbid 'core/ uses no other folder' '"' '"core/' core
forbid 'render/ uses only core/' '"' '"(core|render)/' render
forbid 'stage/ uses only core/ and render/' '"' '"(core|render|stage)/' stage
forbid 'capture/ uses only core/' '"' '"(core/|capture/|[a-z_]*\.inc)' capture
forbid 'the machine uses only core/' '"' '"(core|capture/machine)/' capture/machine
forbid 'moonshot/ uses only core/ and the machine' '"' '"(core|moonshot|capture/machine)/' moonshot
forbid 'tools/ uses no test code' '"tests/' '$^' tools
forbid 'games use only the public header' '"[^"]*/' '$^' games
forbid 'this code is freestanding' '<' \
    '<(std(arg|align|bool|def|int|noreturn)|limits|cpuid|immintrin|arm_neon)\.h>' \
    --exclude=mem.h core render stage capture/machine moonshot
exit "$status"
