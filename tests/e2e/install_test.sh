#!/bin/bash
# From an installation to a first golden, and a first failure, in both kinds of game.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# first_golden KIND FILE EDIT: makes a new game, accepts it, breaks it with a sed EDIT, and mends it.
first_golden() (
    exits 0 gnista new "my gäme $1" "--$1"
    cd "my gäme $1"
    [[ -f .gitattributes && -f .github/workflows/frames.yml ]]
    exits 0 make
    never_says warning
    exits 0 gnista accept
    exits 0 gnista check
    if [[ $(uname -m) == x86_64 ]]; then exits 0 gnista check --on qemu; fi
    sed -i "$3" "$2"
    exits 0 make
    exits 1 gnista check
    says 'pixels differ' "($([[ $1 == c ]] && echo src/game.c || echo game/lib/look.sun):"
    exits 0 gnista accept
    exits 0 gnista check
)

both_kinds() {
    mkdir "$1" && cd "$1"
    first_golden c src/game.c 's/PLAYER = 0x29ADFF/PLAYER = 0x29ADFE/'
    first_golden sun game/lib/look.sun 's/SKY = 12/SKY = 13/'
    cd ..
}

test_new_works_straight_from_the_build() {
    both_kinds games
    exits 2 gnista new games
    says 'exists already'
}

test_the_platformer_has_no_warning_and_cannot_be_accepted_once_it_loses() {
    exits 0 gnista new hop --sun
    cd hop
    exits 0 gnista pack game --strict
    sed -i 's/JUMP = 3.8/JUMP = 2/' game/actors/hero.sun
    exits 1 gnista run scenarios/win.scn
    says 'expect won == 1` does not hold'
    gnista accept scenarios/win.scn >/dev/null 2>&1 && fail 'a loss was accepted'
    [[ ! -e golden_frames/win ]]
}

test_a_clone_installs_and_packages_and_then_is_not_needed() {
    git -C "$ROOT" rev-parse HEAD >/dev/null 2>&1 || skip 'this is no git checkout'
    git clone -q --depth 1 "file://$ROOT" clone
    local here=$PWD system=${PATH#"$BUILD":}
    exits 0 make -C clone -j"$(nproc)" CFLAGS=-O0 MOONSHOT_CFLAGS=-O1 install PREFIX="$here/my prefix"
    exits 0 make -C clone dist
    tar -tzf clone/build/gnista-*.tar.gz | grep -x 'gnista-[0-9.]*/Makefile' >/dev/null
    if command -v dpkg-deb >/dev/null; then
        exits 0 make -C clone deb
        dpkg-deb --field clone/build/gnista_*.deb Depends | grep -q libpng
        dpkg-deb --extract clone/build/gnista_*.deb package
        [[ ! -f clone/build/player.wasm ]] || cmp clone/build/player.wasm package/usr/lib/gnista/player.wasm
    fi
    mv clone/Makefile clone/mk .
    rm -rf clone

    PATH="$here/my prefix/bin:$system" both_kinds from-clone
    if [[ -d package ]]; then PATH="$here/package/usr/bin:$system" both_kinds from-package; fi

    grep -qF '.SS gnista check' 'my prefix/share/man/man1/gnista.1'
    write sun.c '#include <gnista/sun.h>' \
        'int main(void) { return !&gn_sun_compile; }'
    PKG_CONFIG_PATH='my prefix/lib/pkgconfig' pkg-config --cflags --libs gnista-sun |
        xargs cc -w -u gn_sun_compile sun.c
    HOME=$here exits 0 make uninstall 'PREFIX=~/my prefix'
    same "$(find 'my prefix' ! -type d)" ''
}

test_completion_offers_commands_and_their_options() {
    # shellcheck source=tools/setup/completion.bash
    source "$ROOT/tools/setup/completion.bash"
    COMP_WORDS=(gnista ch) COMP_CWORD=1
    _gnista
    same "${COMPREPLY[*]}" check
    COMP_WORDS=(gnista check --j) COMP_CWORD=2
    _gnista
    same "${COMPREPLY[*]}" --jobs
}

test_new_makes_a_whole_new_folder_or_nothing() {
    write Makefile mine
    exits 2 gnista new absent/..
    exits 2 bash -c 'trap "" XFSZ; ulimit -f 1; exec gnista new half'
    same "$(ls -A) $(cat Makefile)" 'Makefile mine'
    exits 0 gnista new deep/er/comet/
    [[ -e deep/er/comet/Makefile ]]
}

run_tests
