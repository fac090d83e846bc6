#!/bin/bash
# The CI that `gnista new` writes, and the example for GitLab, with their steps run here.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

commit() {
    git add -A
    git -c user.name=test -c user.email=test@example.com commit -qm "$1"
}

# pipeline KIND: runs it on the repository here, with no gnista on the PATH.
pipeline() {
    PATH=${PATH#"$BUILD":} CFLAGS=-O0 MOONSHOT_CFLAGS=-O1 WASM_CFLAGS=-O0 \
        exits 0 /usr/bin/python3 "$ROOT/tests/e2e/run_pipeline.py" "$1" . ../ci
}

test_the_pipelines_install_a_pinned_gnista_and_merge_their_shards() {
    local pinned
    pinned=$(git -C "$ROOT" rev-parse HEAD 2>/dev/null) || skip 'this is no git checkout'
    [[ -e $BUILD/player.wasm ]] || skip 'this needs make deps WITH=web'
    exits 0 gnista new game --c --gnista-url "file://$ROOT" --gnista-commit "$pinned"
    cd game
    git init -q
    cp scenarios/start.scn scenarios/again.scn
    make >/dev/null
    exits 0 gnista accept
    commit first
    pipeline github
    same "$(cat "$OUT")" $'check 1/1 passed\nreport passed\npage passed'
    grep -qi '<canvas' ../ci/artefacts/page/index.html

    # Now from the cache, since the URL leads nowhere; in two shards, and with a fault.
    sed -i "s|file://[^\"]*|file:///gone|" .github/actions/gnista/action.yml
    sed -i 's|shard: \[1/1\]|shard: [1/2, 2/2]|' .github/workflows/frames.yml
    sed -i 's/STAR = 0xFFEC27/STAR = 0xFFEC28/' src/game.c
    commit second
    pipeline github
    says 'check 1/2 failed' 'check 2/2 failed' 'report failed' 'pixels differ'
    same "$(xmllint --xpath 'count(//failure)' ../ci/artefacts/report/junit.xml)" 2
    exits 0 gnista accept --from ../ci/artefacts/report
    cp "$ROOT/examples/gitlab/gitlab-ci.yml" .gitlab-ci.yml
    commit third

    mkdir ../ci/caches/gitlab
    mv ../ci/caches/gnista-* ../ci/caches/gitlab/.gnista
    pipeline gitlab
    same "$(cat "$OUT")" $'check passed\ncheck passed\nreport passed'
    same "$(xmllint --xpath 'count(//testcase)' ../ci/artefacts/gnista-out/junit.xml)" 2
}

test_new_pins_its_own_source_or_says_what_to_fill_in() {
    local hash=0123456789abcdef0123456789abcdef01234567
    mkdir own
    cp "$BUILD/gnista" own
    cp -rL "$BUILD/templates" own
    write own/source.txt "$hash" 'https://me:secret@example.com/gnista.git'
    exits 0 own/gnista new a
    grep -qF "default: \"$hash\"" a/.github/actions/gnista/action.yml
    grep -qF 'default: "https://example.com/gnista.git"' a/.github/actions/gnista/action.yml
    never_says 'ill in'
    write own/source.txt "$hash" 'git@example.com:me/gnista.git'
    exits 0 own/gnista new b
    grep -qF 'default: "https://example.com/me/gnista.git"' b/.github/actions/gnista/action.yml
    write own/source.txt ''
    exits 0 own/gnista new c
    says 'fill in url and commit in c/.github/actions/gnista/action.yml'
    exits 2 own/gnista new d --gnista-commit main
    says 'whole hash'
    # shellcheck disable=SC2016
    exits 2 own/gnista new d --gnista-url 'https://example.com/${{ secrets.A }}'
    [[ ! -e d ]]
}

run_tests
