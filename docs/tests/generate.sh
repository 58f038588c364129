#!/usr/bin/env bash
# usage: generate.sh BIN_DIR COMMAND...
# Checks that an example which takes BAKED OPTIONS SEED prints the grid that wfc-solve writes.

set -euo pipefail
rules=$(dirname "$0")/../examples/dungeon.json
options=(--size 20x12 --closed --connected)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1/wfc-solve" "$rules" --bake "$scratch/rules.wfc"
"$1/wfc-solve" "$rules" "${options[@]}" --seed 7 -o "$scratch/grid.csv"
"${@:2}" "$scratch/rules.wfc" "${options[*]}" 7 | cmp - "$scratch/grid.csv"
