#!/usr/bin/env bash
# usage: recipes.sh BIN_DIR COMPILER
# The manual's recipes that its own test cannot run. Exits 77 if GNU parallel is not installed.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
PATH=$1:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The example of an order, and its row in the table.
# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```c$/,/^```$/{/^```/!p}' "$root/docs/comparing.md" >scatter.c
row=$(grep -o '{"scatter".*}' "$root/docs/comparing.md")
echo "const wfc_order_kind row = $row;" >>scatter.c
"$2" -std=c11 -Wall -Werror -fsyntax-only -I"$root/core" -I"$root/core/include" scatter.c

command -v parallel >/dev/null || exit 77
export PARALLEL_HOME=$scratch
options=(--only weave --only forks --sizes "4,6" --runs 2 --timeout 600 --label 'a {} ;b')
"$root/docs/examples/ci/parallel.sh" 3 "in shards" "${options[@]}"
wfc-bench run "${options[@]}" -o whole
diff <(grep '"hash"\|"label"' whole) <(grep '"hash"\|"label"' "in shards/results.json")

options=(--runs 30 --seed 5 --json)
"$root/docs/examples/ci/parallel.sh" fuzz 3 "in shards" "${options[@]}" >merged
wfc-fuzz "${options[@]}" | diff - merged

options=("$root/docs/examples/maze.json" --world "-8,0" --size 8 --windows 2x2)
"$root/docs/examples/ci/parallel.sh" world 3 "the world" "${options[@]}"
mkdir windows
wfc-solve "${options[@]}" -o 'windows/{x}_{y}_{z}.csv'
diff -r windows "the world"
if "$root/docs/examples/ci/parallel.sh" world 2 "the world" "${options[@]}" --connected; then
    exit 1
fi
