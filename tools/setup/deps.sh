#!/bin/bash
# Installs what is missing from the groups in tools/setup/packages/, on Debian and its relatives.
# Elsewhere it names what to install. Usage: deps.sh GROUP...
set -euo pipefail

lists=()
for group; do
    lists+=("$(dirname "$0")/packages/$group.txt")
    [[ -f ${lists[-1]} ]] || {
        echo "deps: no group '$group'; see $(dirname "$0")/packages/" >&2
        exit 2
    }
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. Install its equivalents of these Debian packages:"
    sed 's/^/  /' "${lists[@]}"
    exit 0
fi

missing=()
while read -r package _; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing+=("$package")
done < <(cat "${lists[@]}")
((${#missing[@]} > 0)) || exit 0

as_root=()
if ((EUID != 0)); then
    command -v sudo >/dev/null || {
        echo "deps: as root, run: apt-get install ${missing[*]}" >&2
        exit 2
    }
    as_root=(sudo)
fi
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get -qq update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
