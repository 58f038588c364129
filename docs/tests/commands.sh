#!/usr/bin/env bash
# usage: commands.sh BIN_DIR PAGE...
# Runs the commands of each Markdown page in order, in a scratch folder that has docs/examples/, with
# BIN_DIR on the PATH.
#
#   ```sh        Every command must succeed.
#   ```console   The lines after "$ " must print the other lines, in which ... stands for any text.
#
# A block is skipped if the line above it is <!-- untested: the reason -->.

set -euo pipefail
examples=$(realpath "$(dirname "$0")/../examples")
PATH=$(realpath "$1"):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints a page as a script, line for line, so that a failure can name the page's line. An &&
# becomes a ; since errexit would overlook a failure on its left.
as_script() {
    awk '
        /^ *```/ {
            fenced = !fenced
            if (!fenced) {
                print kind == "console" ? "END_OF_SESSION" : ""
                kind = ""
            } else {
                kind = above ~ /<!-- untested: .+ -->/ ? "" : substr($1, 4)
                print kind == "console" ? "replay <<\\END_OF_SESSION" : ""
            }
            next
        }
        { above = $0; gsub(/ && /, "; "); print kind ~ /^(sh|bash|shell|console)$/ ? $0 : "" }' "$1"
}

# Runs the console block on standard input.
replay() {
    local session expected pattern printed
    session=$(cat)
    expected=$(sed '/^\$ /d' <<<"$session")
    pattern=$(sed 's/[][\\*?(]/\\&/g; s/\.\.\./*/g' <<<"$expected")
    printed=$(bash -c "$(sed -n 's/^\$ //p' <<<"$session")" 2>&1) || true
    # shellcheck disable=SC2053 # the right side is meant as a pattern
    if [[ $printed != $pattern ]]; then
        printf 'The page shows:\n%s\nThe commands print:\n%s\n' "$expected" "$printed"
        return 1
    fi
}
export -f replay

failed=0
for page in "${@:2}"; do
    folder=$(mktemp -d -p "$scratch")
    mkdir "$folder/docs"
    cp -r "$examples" "$folder/docs"
    # The trap shares the script's first line, and its $0 is the page.
    script="trap 'echo \"\$0:\$LINENO: this command failed\"' ERR; $(as_script "$page")"
    if ! (cd "$folder" && bash -euo pipefail -c "$script" "$page") </dev/null >"$scratch/log" 2>&1; then
        tail -n 40 "$scratch/log"
        failed=1
    fi
done
((failed == 0))
