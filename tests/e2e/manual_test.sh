#!/bin/bash
# The README and docs/ hold together: every link leads somewhere, and every page can be found.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# prose PAGE: the page without its fenced code.
prose() {
    awk '/^```/ { inside = !inside; next } !inside' "$1"
}

# anchors PAGE: the anchor of each heading, as GitHub spells it.
anchors() {
    prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'
}

# links PAGE: the target of each link that stays within the project.
links() {
    prose "$1" | grep -oE '\]\([^) ]+\)' | sed -E 's/^..|.$//g; /^https?:/d' || true
}

# broken_links PAGE...: each link to a file or a heading that is not there.
broken_links() {
    local page link file
    for page; do
        while read -r link; do
            file=${page%/*}/${link%%#*}
            [[ $link != '#'* ]] || file=$page
            if [[ ! -e $file ]] || { [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$file"); }; then
                echo "${page##*/}: $link"
            fi
        done < <(links "$page")
    done
}

test_a_broken_link_is_noticed() {
    write a.md "# A game's \`why\`" '[a](#a-games-why) [b](#gone) [c](a.md#a-games-why) [d](b.md)'
    same "$(broken_links ./a.md)" $'a.md: #gone\na.md: b.md'
}

test_every_link_leads_somewhere() {
    same "$(broken_links "$ROOT/README.md" "$ROOT"/docs/*.md)" ''
}

test_the_readme_lists_every_page() {
    local page
    for page in "$ROOT"/docs/*.md; do
        grep -qF "(docs/${page##*/})" "$ROOT/README.md" || fail "the README lacks ${page##*/}"
    done
}

run_tests
