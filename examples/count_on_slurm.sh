#!/bin/sh
#SBATCH --cpus-per-task=8 --mem-per-cpu=1G --time=12:00:00
#
# Counts one share of the solutions for N queens, as a task of a Slurm job array. To submit the
# unfinished ones of 64 shares for n = 22, and to add them up once all have ended:
#
#     sbatch --array="$(examples/sum_shares.sh --unfinished 22 64)" examples/count_on_slurm.sh 22 64
#     examples/sum_shares.sh 22 64
set -eu
usage="usage: sbatch --array=LIST count_on_slurm.sh N SHARES"
n=${1:?$usage} shares=${2:?$usage} share=${SLURM_ARRAY_TASK_ID:?$usage}
dir=queens-$n-in-$shares

# Nothing is written until the count has ended, so a repeat that fails spoils no finished share.
release=$(queens --version)
count=$(queens "$n" --count --threads "$SLURM_CPUS_PER_TASK" --shard "$share/$shares")
mkdir -p "$dir"
printf '%s\n' "$release" "$count" >"$dir/$share"
