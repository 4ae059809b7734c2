#!/bin/sh
# Submits the unfinished shares of the count for N queens to Slurm, as job arrays. Once all their
# tasks have ended, `sum_shares.sh N SHARES` adds them up.
# It needs count_on_slurm.sh and sum_shares.sh in the same folder as itself.
set -eu
if [ $# -lt 2 ]; then
    echo "error: usage: submit_to_slurm.sh N SHARES [options for sbatch]" >&2
    exit 1
fi
n=$1 shares=$2
shift 2
scripts=$(dirname "$0")

unfinished=$("$scripts/sum_shares.sh" --unfinished "$n" "$shares")
if [ -z "$unfinished" ]; then
    echo "all $shares shares are finished, so there is nothing to submit" >&2
    exit
fi

# A task's number must be below MaxArraySize. So each array numbers its tasks from 1, and is told
# how many shares come before its first.
limit=$(scontrol show config | sed -n 's/^MaxArraySize *= *//p')
if [ "${limit:=1001}" -lt 2 ]; then
    echo "error: this cluster has no job arrays: its MaxArraySize is $limit" >&2
    exit 1
fi
for offset in $(seq 0 $((limit - 1)) $((shares - 1))); do
    tasks=$(echo "$unfinished" | tr , '\n' | awk -v offset="$offset" -v limit="$limit" \
        '$1 > offset && $1 - offset < limit { print $1 - offset }' | paste -sd, -)
    [ -z "$tasks" ] || sbatch --array="$tasks" "$@" "$scripts/count_on_slurm.sh" "$n" "$shares" "$offset"
done
