#!/bin/bash
# Prints the man page, made from the command's own help so that the two cannot differ.
# Usage: man_page.sh GNISTA
set -euo pipefail
gnista=$1

escape() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\\&&/"
}

cat <<PAGE
.TH GNISTA 1 "" "$("$gnista" --version)"
.SH NAME
gnista \- replay games and renderers, and check every frame
.SH SYNOPSIS
.B gnista
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
A scenario scripts a program's input, scheduler gaps and window resizes.
gnista replays it with no display, hashes every frame, and compares the result with golden frames.
The manual is in
.IR share/doc/gnista ,
under the same prefix as the command.
.SH COMMANDS
PAGE

for command in $("$gnista" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    "$gnista" "$command" --help | escape | awk '
        sub(/^Usage: /, "") { print ".SS " $0; next }
        /^Options:$/ || /^$/ { next }
        /^Example:$/ { print ".PP\n.EX"; example = 1; next }
        !example && sub(/^  \\-/, "\\-") { sub(/   */, "\n"); printf ".TP\n.B " }
        { print }
        END { print ".EE" }'
done

cat <<'PAGE'
.SH EXIT STATUS
With several results, the highest wins.
.IP 0
All was as expected.
.IP 1
Frames differ, a golden is missing, an event never fired, or a rule was broken.
.IP 2
Wrong usage, unreadable input, or nothing to check.
.IP 3
The program crashed, exited with a code other than 0, hung or stalled.
.SH ENVIRONMENT
.IP GNISTA_SIMD
With
.BR off ,
only the general-register kernels are used.
.IP NO_COLOR
Turns colour off.
PAGE
