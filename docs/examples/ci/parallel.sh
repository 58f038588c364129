#!/usr/bin/env bash
# parallel.sh SHARDS DIR [OPTION...]: `wfc-bench run` in shards under GNU parallel, merged into
# DIR/results.json. Set PARALLEL for its options: "--jobs 1 --sshloginfile hosts --workdir ." spreads
# the shards over machines that share this folder. Without it, each core here runs a shard, which is
# right for counts but disturbs times.
set -euo pipefail

shards=${1:?give SHARDS and DIR}
folder=${2:?give DIR after SHARDS}
shift 2
rm -f "$folder"/shards/shard-*.json

# Quoted here, since parallel hands its input to a shell.
for ((shard = 1; shard <= shards; shard++)); do
    printf '%q ' wfc-bench run --shard "$shard/$shards" -o "$folder/shards/shard-$shard.json" "$@"
    echo
done | parallel >/dev/null || true

wfc-bench merge "$folder/shards" -o "$folder/results.json"
