#!/usr/bin/env bash
# usage: links.sh PAGE...
# Checks that each relative link of the Markdown pages leads to a file, and each anchor to a heading.

set -euo pipefail

# Prints a page without its code blocks.
prose() {
    awk '/^ *```/ { fenced = !fenced; next } !fenced' "$1"
}

# Prints the anchors that GitHub gives a page's headings.
anchors() {
    prose "$1" | sed -nE '/^#+ /{ s/^#+ +//; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p; }'
}

resolves() {
    local page=$1 link=$2 target=$1
    if [[ $link != \#* ]]; then
        target=$(dirname "$page")/${link%%#*}
    fi
    [[ -e $target ]] && { [[ $link != *\#* ]] || grep -qxF -- "${link#*#}" <(anchors "$target"); }
}

failed=0
for page in "$@"; do
    text=$(prose "$page")
    while read -r link; do
        if [[ $link != *://* ]] && ! resolves "$page" "$link"; then
            echo "$page: $link leads nowhere"
            failed=1
        fi
    done < <(grep -oP '\]\(\K[^) ]+' <<<"$text")
done
((failed == 0))
