#!/bin/sh
# Usage: count_in_shares.sh N SHARES [options for parallel]
# After a crash or a kill, run it again: only the unfinished shares are redone.
set -eu
n=$1 shares=$2
shift 2
dir=queens-$n-in-$shares
mkdir -p "$dir"

# Each share has a file of its own, which a repeat overwrites, so none is counted twice.
seq "$shares" | parallel --joblog "$dir/log" --resume-failed --results "$dir/{}" "$@" \
    queens "$n" --count --threads 1 --shard "{}/$shares" >/dev/null

# `read` fails on a missing or empty file, so none is left out.
total=0
for share in $(seq "$shares"); do
    read -r count <"$dir/$share"
    total=$((total + count))
done
echo "$total"
