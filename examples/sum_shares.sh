#!/bin/sh
# Adds up the shares in the folder queens-N-in-SHARES, or names the unfinished ones and fails.
# With --unfinished it only lists those, such as 3,5,8.
#
# Share I is finished if the file named I holds exactly two whole lines: the output of
# `queens --version`, and then that of `queens N --count --shard I/SHARES`.
set -eu

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 1
}

is_number() {
    case $1 in '' | *[!0-9]*) return 1 ;; esac
}

# Sets `release` and `count` from the file of a share, and fails if that is unfinished.
read_share() {
    [ -f "$1" ] && { read -r release && read -r count; } <"$1" || return 1
    case $release in 'queens '[0-9]*) ;; *) return 1 ;; esac
    # `read` overlooks further lines, and the zero bytes that a crash can leave.
    is_number "$count" && printf '%s\n' "$release" "$count" | cmp -s - "$1"
}

only_list=false
if [ "${1-}" = --unfinished ]; then
    only_list=true
    shift
fi
[ $# -eq 2 ] || fail "usage: sum_shares.sh [--unfinished] N SHARES"
n=$1 shares=$2
is_number "$n" || fail "N must be a whole number, not '$n'"
{ is_number "$shares" && [ "$shares" -gt 0 ]; } || fail "SHARES must be 1 or more, not '$shares'"
dir=queens-$n-in-$shares

unfinished='' sum=0 first_share='' first_release=''
for share in $(seq "$shares"); do
    if read_share "$dir/$share"; then
        : "${first_share:=$share}" "${first_release:=$release}"
        [ "$release" = "$first_release" ] || fail "in $dir, share $first_share is from \
$first_release and share $share from $release. Releases split a count differently: \
delete the shares of one, and count them again with the other"
        sum="$sum + $count"
    else
        unfinished=${unfinished:+$unfinished,}$share
    fi
done

if $only_list; then
    echo "$unfinished"
elif [ -n "$unfinished" ]; then
    fail "unfinished shares in $dir: $unfinished"
else
    # The shell's own arithmetic would silently wrap around at 2^63. `expr` exits with 1 for a 0.
    # shellcheck disable=SC2003,SC2086
    expr $sum || [ $? -eq 1 ]
fi
