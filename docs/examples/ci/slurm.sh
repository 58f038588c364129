#!/usr/bin/env bash
# slurm.sh [fuzz] SHARDS DIR [OPTION...]: `wfc-bench run` as a Slurm job array, merged into
# DIR/results.json; or `wfc-fuzz`, with its findings in DIR. DIR must be on a file system that the
# nodes share. sbatch reads further options from the environment, such as SBATCH_PARTITION and
# SBATCH_TIMELIMIT.
set -euo pipefail

# A benchmark's shard has a node to itself, as other jobs would disturb its times.
program=bench
placing=(--exclusive)
if [[ ${1:-} == fuzz ]]; then
    program=fuzz
    placing=()
    shift
fi
shards=${1:?give SHARDS and DIR}
folder=${2:?give DIR after SHARDS}
shift 2
mkdir -p "$folder/shards"
rm -f "$folder"/shards/shard-*.json "$folder"/shard-*-of-*.json

sbatch --wait "${placing[@]}" --array="1-$shards" --job-name="wfc-$program" \
    --output="$folder/shards/shard-%a.log" /dev/stdin "$program" "$folder" "$@" >&2 <<'JOB' || true
#!/bin/sh
program=$1
folder=$2
shift 2
shard=$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT
if [ "$program" = fuzz ]; then
    exec wfc-fuzz --shard "$shard" --out "$folder" "$@"
fi
exec wfc-bench run --shard "$shard" -o "$folder/shards/shard-$SLURM_ARRAY_TASK_ID.json" "$@"
JOB

if [[ $program == fuzz ]]; then
    exec wfc-fuzz --merge --out "$folder" "$@"
fi
wfc-bench merge "$folder/shards" -o "$folder/results.json"
