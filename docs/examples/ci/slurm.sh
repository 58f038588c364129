#!/usr/bin/env bash
# slurm.sh SHARDS DIR [OPTION...]: `wfc-bench run` as a Slurm job array, merged into
# DIR/results.json. DIR must be on a file system that the nodes share. sbatch reads further options
# from the environment, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
set -euo pipefail

shards=${1:?give SHARDS and DIR}
folder=${2:?give DIR after SHARDS}
shift 2
mkdir -p "$folder/shards"
rm -f "$folder"/shards/shard-*.json

# Each shard has a node to itself, as other jobs would disturb its times.
sbatch --wait --exclusive --array="1-$shards" --job-name=wfc-bench \
    --output="$folder/shards/shard-%a.log" /dev/stdin "$folder" "$@" <<'JOB' || true
#!/bin/sh
folder=$1
shift
exec wfc-bench run --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    -o "$folder/shards/shard-$SLURM_ARRAY_TASK_ID.json" "$@"
JOB

wfc-bench merge "$folder/shards" -o "$folder/results.json"
