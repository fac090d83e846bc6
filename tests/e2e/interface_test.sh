#!/bin/bash
# What programs are written against stays as it is: tests/compat/functions.txt lists the public
# functions, and options.txt the commands' options. Lines may be added, but never changed or removed.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# holds LIST: standard input has the lines of that list.
holds() {
    LC_ALL=C sort -u | diff "$ROOT/tests/compat/$1" - ||
        fail "a '<' line is a broken promise; a '>' line is new, and belongs in tests/compat/$1"
}

test_the_public_headers_declare_the_listed_functions() {
    gcc --version | grep -q 'Free Software' || skip 'this needs gcc'
    printf '#include "%s"\n' gnista.h gnista/capture.h gnista/sun.h >all.c
    gcc -std=c11 -I"$ROOT" -I"$ROOT/include" -fsyntax-only -aux-info declared.txt all.c
    # An inline function's parameters come with their names, which are no part of the promise.
    sed -nE -e '/static/{s/ \/\* \(.*//;s/[a-z_0-9]+([,)])/\1/g;s/ +([,)])/\1/g}' \
        -e 's/^\/\*[^*]*\*\/ (extern|static) (.*\bgn_.*)/\2/p' declared.txt | holds functions.txt
}

test_each_public_header_compiles_alone_as_c_and_cpp_with_no_include_path() {
    find "$ROOT/include" -name '*.h' >headers
    xargs cc -std=c11 -Wall -Wextra -Werror -fsyntax-only <headers
    xargs c++ -x c++ -std=c++11 -Wall -Wextra -Werror -fsyntax-only <headers
}

test_the_commands_have_the_listed_options() {
    for command in $(gnista --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        gnista "$command" --help | sed -nE -e 's/^Usage: gnista (.*[^ ]) *\[OPTION...\]$/\1/p' \
            -e 's/^Usage: gnista //p' -e "s/^  (-[^ ]+( [^ ]+)*)  .*/$command \\1/p"
    done | holds options.txt
}

run_tests
