#!/usr/bin/env bash
# Redraws the README's strip and the pictures of examples, with the wfc-solve on the PATH and ImageMagick.

set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

wfc-solve bench/workloads/marsh.png --size 72 --periodic --seed 3 -o "$scratch/1.png"
wfc-solve docs/examples/dungeon.json --size 12 --closed --connected --coverage 0.6 --count entrance=1 \
    --count boss=1 --count treasure=2..4 --spacing treasure=6 --distance entrance,boss=24.. \
    --spacing 'entrance|boss=14' --seed 2 -o "$scratch/2.png"
wfc-solve docs/examples/village.json --size 12 --closed --connected --coverage 0.5 --count manor=2 \
    --seed 1 -o "$scratch/3.png"
wfc-solve docs/examples/loop.json --size 12 --single-loop --coverage 1 --seed 1 -o "$scratch/4.png"

convert "$scratch"/?.png -sample 288x288 -background none -splice 8x0 +append -chop 8x0 -strip \
    docs/images/gallery.png

wfc-solve docs/examples/ponds.tmx --size 80x30 --side all=grass -o docs/images/ponds.png
wfc-solve docs/examples/houses.json --size 16x16x5 --side all=air --side -z=ground -o "$scratch/houses.png"
convert "$scratch/houses.png" -trim -resize 720 -colors 128 -strip docs/images/houses.png

wfc-solve docs/examples/ponds.tmx --world -1000000,500 --size 160x64 -o docs/images/world.png
wfc-solve docs/examples/vault.csv --size 48x32 --side all=rock --region floor -o docs/images/vault.png
wfc-solve docs/examples/crypt.json --size 24x16 --closed --connected --count stairs=1 --count key=1 \
    --count gate=1 --count tomb=1 --before stairs,gate,key --behind stairs,gate,tomb \
    --distance stairs,tomb=30.. -o docs/images/crypt.png

# The recipes' pictures are those of their own commands.
ln -s "$PWD/docs" "$scratch/docs"
awk '/^```/ { fenced = !fenced; next } fenced' docs/recipes.md | (cd "$scratch" && bash -e)
for name in floor isle circuit inn; do
    convert "$scratch/$name.png" -resize 640 +dither -colors 64 -strip "docs/images/$name.png"
done
