#!/usr/bin/env bash
# usage: stream.sh BIN_DIR EXAMPLE
# Checks that the player of stream.c, who ends where four chunks meet, sees what wfc-solve writes.

set -euo pipefail
rules=$(dirname "$0")/../examples/coast.json
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$1/wfc-solve" "$rules" --bake "$scratch/rules.wfc"
"$1/wfc-solve" "$rules" --world 948,-332 --size 25 --seed 7 -o "$scratch/sight.csv"
"$2" "$scratch/rules.wfc" 7 | cmp - "$scratch/sight.csv"
