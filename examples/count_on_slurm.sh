#!/bin/sh
#SBATCH --cpus-per-task=8 --mem-per-cpu=1G --time=12:00:00
#
# Counts one share of the solutions for N queens, as a task of a Slurm job array: the share whose
# number is the task's plus OFFSET. submit_to_slurm.sh submits this script for the unfinished shares.
set -eu
usage="usage: sbatch --array=LIST count_on_slurm.sh N SHARES [OFFSET]"
n=${1:?$usage} shares=${2:?$usage} task=${SLURM_ARRAY_TASK_ID:?$usage}
share=$((task + ${3:-0}))
dir=queens-$n-in-$shares

# Nothing is written until the count has ended, so a repeat that fails spoils no finished share.
release=$(queens --version)
count=$(queens "$n" --count --threads "$SLURM_CPUS_PER_TASK" --shard "$share/$shares")
mkdir -p "$dir"
printf '%s\n' "$release" "$count" >"$dir/$share"
