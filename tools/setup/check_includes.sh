#!/bin/bash
# Holds the folders to their layers (docs/architecture.md). A folder may include itself, the folders
# that its row names, and whatever those may include. A row can name only rows above it, so there
# can be no cycle. Freestanding code includes no more of the C library than a compiler brings.
set -euo pipefail

layers='
core
render            core
stage             render
support           core
capture/machine   core
moonshot/abi      capture/machine
moonshot          moonshot/abi
ports             capture/machine stage
capture/image     capture/machine support
capture/saves     capture/machine support
capture/scenario  capture/image capture/saves
capture/sound     capture/machine support
ports/web         ports
capture/golden    capture/scenario capture/saves capture/sound
capture/run       capture/golden
capture/preload/common    capture/machine
capture/preload/renderer  capture/preload/common
capture/preload/sdl2      capture/preload/renderer
capture/preload/xvfb      capture/preload/common
capture/preload/x11       capture/preload/renderer capture/preload/xvfb
ports/desktop     ports capture/saves capture/preload/sdl2
capture/host      capture/run capture/preload/x11 moonshot/abi ports/web
capture/rules     capture/run
capture/check     capture/host capture/rules
capture/explore   capture/host capture/rules
capture/cache     capture/check
capture/suite     capture/cache capture/explore
capture/report    capture/suite
capture/library   capture/report
tools             capture/preload/sdl2 capture/library stage moonshot ports/desktop
'

# A public header belongs to core/, unless it is named here.
owners='
render           canvas color dirty queue shapes sprite text tilemap view
support          buffer
capture/library  capture
tools            sun sun/compile
'

# Code that also runs with no C library. It cannot use support/.
freestanding=(core render stage capture/machine moonshot ports/*.[ch] ports/web)

status=0
grep -rnE --include='*.[chlyS]' '^ *# *include "' core render stage support capture moonshot tools \
    ports 2>/dev/null | awk -v layers="$layers" -v owners="$owners" '
    function layer_of(path) {
        if (path in owner) return owner[path]
        if (path ~ /^gnista\//) return "core"
        if (path == "gnista.h") return "render"
        while (!(path in uses) && sub(/\/[^\/]*$/, "", path)) continue
        return path
    }
    BEGIN {
        for (row = 2; row < split(layers, rows, "\n"); row++) {
            count = split(rows[row], words, " ")
            uses[words[1]] = " " words[1] " "
            for (i = 2; i <= count; i++) uses[words[1]] = uses[words[1]] uses[words[i]]
        }
        for (row = 2; row < split(owners, rows, "\n"); row++)
            for (i = split(rows[row], words, " "); i > 1; i--) owner["gnista/" words[i] ".h"] = words[1]
    }
    {
        split($0, place, ":")
        split($0, quoted, "\"")
        if (quoted[2] !~ /\// && quoted[2] != "gnista.h") next # The build writes it.
        from = layer_of(place[1])
        to = layer_of(quoted[2])
        if (index(uses[from], " " to " ")) next
        printf "%s:%s: %s/ may not use %s/ (%s)\n", place[1], place[2], from, to, quoted[2]
        failed = 1
    }
    END { exit failed }' || [[ ${PIPESTATUS[1]} == 0 ]] || status=1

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

forbid 'games use only the public header' '"[^"]*/' '$^' games
forbid 'this code is freestanding' '<' \
    '<(std(arg|align|bool|def|int|noreturn)|limits|cpuid|immintrin|arm_neon)\.h>' \
    --exclude=mem.h "${freestanding[@]}"
exit "$status"
