#!/usr/bin/env bash
# usage: faults.sh BIN_DIR
# Shows that commands.sh and links.sh notice a wrong page, and say where it is wrong.

set -euo pipefail
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
page=$scratch/page.md

# refused MESSAGE LINE...: the checker fails a page of those lines, with that message.
refused() {
    local report
    printf '%s\n' "${@:2}" >"$page"
    if report=$("${checker[@]}" "$page") || [[ $report != *"$1"* ]]; then
        printf 'Expected a failure with "%s", but got:\n%s\n' "$1" "$report"
        exit 1
    fi
}

checker=("$here/commands.sh" "$1")
refused 'page.md:3:' '# Title' '```sh' 'wfc-solve docs/examples/maze.json --clsed' 'true' '```'
refused 'page.md:2:' '```sh' 'false | cat' '```'
refused 'page.md:2:' '```sh' 'false && true' 'true' '```'
refused 'page.md:6:' '<!-- untested: slow -->' '```sh' 'false' '```' '```sh' 'false' '```'
refused 'The page shows' '```console' '$ echo "a (1 ms)"' 'b (... ms)' '```'
refused 'The page shows' '```console' '$ echo a' '[ab]' '```'

checker=("$here/links.sh")
refused 'absent.md leads' '[a](page.md) and [b](absent.md)'
refused '#title leads' '# The title' '[a](#the-title) and [b](#title)'
refused 'page.md#comment leads' '```sh' '# comment' '```' '[a](page.md#comment)'
