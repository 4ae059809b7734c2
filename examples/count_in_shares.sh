#!/bin/sh
# Counts the solutions for N queens in shares, with GNU parallel, and prints the total.
# After a crash or a kill, run it again: it counts only the unfinished shares.
# It needs sum_shares.sh in the same folder as itself.
set -eu
if [ $# -lt 2 ]; then
    echo "error: usage: count_in_shares.sh N SHARES [options for parallel]" >&2
    exit 1
fi
n=$1 shares=$2
shift 2
dir=queens-$n-in-$shares
sum_shares=$(dirname "$0")/sum_shares.sh

unfinished=$("$sum_shares" --unfinished "$n" "$shares")
if [ -n "$unfinished" ]; then
    mkdir -p "$dir"
    # Each share has a file of its own, which a repeat overwrites, so none is counted twice.
    echo "$unfinished" | tr , '\n' | parallel --results "$dir/{}" "$@" \
        "queens --version && queens $n --count --threads 1 --shard {}/$shares" >/dev/null ||
        # `--results` has put each share's errors in a file. The sum below then fails.
        for share in $(echo "$unfinished" | tr , ' '); do
            [ ! -f "$dir/$share.err" ] || sed "s/^/share $share: /" "$dir/$share.err" >&2
        done
fi
"$sum_shares" "$n" "$shares"
