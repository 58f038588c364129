#!/usr/bin/env bash
# slurm.sh [fuzz|world] SHARDS DIR [OPTION...]: `wfc-bench run` as a Slurm job array, merged into
# DIR/results.json; or `wfc-fuzz`, with its findings in DIR; or `wfc-solve --world --windows`, with
# each window as DIR/X_Y_Z.csv. DIR must be on a file system that the nodes share. sbatch reads
# further options from the environment, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail

# A benchmark's shard has a node to itself, as other jobs would disturb its times.
program=bench
placing=(--exclusive)
if [[ ${1:-} == fuzz || ${1:-} == world ]]; then
    program=$1
    placing=()
    shift
fi
shards=${1:?give SHARDS and DIR}
folder=${2:?give DIR after SHARDS}
shift 2
mkdir -p "$folder/shards"
rm -f "$folder"/shards/shard-*.json "$folder"/shard-*-of-*.json

sbatch --wait "${placing[@]}" --array="1-$shards" --job-name="wfc-$program" \
    --output="$folder/shards/shard-%a.log" /dev/stdin "$program" "$folder" "$@" >&2 <<'JOB' || [[ $program != world ]]
#!/bin/sh
program=$1
folder=$2
shift 2
shard=$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT
if [ "$program" = fuzz ]; then
    exec wfc-fuzz --shard "$shard" --out "$folder" "$@"
elif [ "$program" = world ]; then
    exec wfc-solve --shard "$shard" -o "$folder/{x}_{y}_{z}.csv" "$@"
fi
exec wfc-bench run --shard "$shard" -o "$folder/shards/shard-$SLURM_ARRAY_TASK_ID.json" "$@"
JOB

# A merge names any shard that has failed. Windows need none.
if [[ $program == world ]]; then
    exit
fi
if [[ $program == fuzz ]]; then
    exec wfc-fuzz --merge --out "$folder" "$@"
fi
wfc-bench merge "$folder/shards" -o "$folder/results.json"
