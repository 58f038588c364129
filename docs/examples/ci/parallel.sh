#!/usr/bin/env bash
# parallel.sh [fuzz|world] SHARDS DIR [OPTION...]: `wfc-bench run` in shards under GNU parallel, merged
# into DIR/results.json; or `wfc-fuzz`, with its findings in DIR; or `wfc-solve --world --windows`,
# with each window as DIR/X_Y_Z.csv. Set PARALLEL for its options: "--jobs 1 --sshloginfile hosts
# --workdir ." spreads the shards over machines that share this folder. Without it, each core here
# runs a shard, which is right for counts but disturbs times.
set -euo pipefail

program=bench
if [[ ${1:-} == fuzz || ${1:-} == world ]]; then
    program=$1
    shift
fi
shards=${1:?give SHARDS and DIR}
folder=${2:?give DIR after SHARDS}
shift 2
mkdir -p "$folder"
rm -f "$folder"/shards/shard-*.json "$folder"/shard-*-of-*.json

# Quoted here, since parallel hands its input to a shell.
for ((shard = 1; shard <= shards; shard++)); do
    if [[ $program == fuzz ]]; then
        printf '%q ' wfc-fuzz --shard "$shard/$shards" --out "$folder" "$@"
    elif [[ $program == world ]]; then
        printf '%q ' wfc-solve --shard "$shard/$shards" -o "$folder/{x}_{y}_{z}.csv" "$@"
    else
        printf '%q ' wfc-bench run --shard "$shard/$shards" -o "$folder/shards/shard-$shard.json" "$@"
    fi
    echo
done | parallel >/dev/null || [[ $program != world ]]

# A merge names any shard that has failed. Windows need none.
if [[ $program == world ]]; then
    exit
fi
if [[ $program == fuzz ]]; then
    exec wfc-fuzz --merge --out "$folder" "$@"
fi
wfc-bench merge "$folder/shards" -o "$folder/results.json"
