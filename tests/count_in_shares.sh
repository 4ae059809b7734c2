#!/usr/bin/env bash
# Runs the scripts that count in shares, with GNU parallel, the real `queens` and a stand-in for Slurm.
set -Eeuo pipefail
trap 'echo "failed at line $LINENO${FUNCNAME:+, called from line ${BASH_LINENO[-2]}}" >&2' ERR
cd "$(dirname "$0")/.."
cargo build --quiet --profile test --all-features --example queens
real=$(realpath "${CARGO_TARGET_DIR:-target}")/debug/examples/queens
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin" "$scratch/the scripts"
cp examples/*.sh "$scratch/the scripts"
count="$scratch/the scripts/count_in_shares.sh"
slurm="$scratch/the scripts/count_on_slurm.sh"
submit="$scratch/the scripts/submit_to_slurm.sh"
sum="$scratch/the scripts/sum_shares.sh"
cd "$scratch"

# This `queens` logs each call. If the file `group` names a process group, share 5 kills it.
cat >bin/queens <<END
#!/bin/sh
echo "\$*" >>calls
case "\$*" in *5/8) [ -f group ] && mv group killed && kill -KILL "-\$(cat killed)" \$\$ ;; esac
exec "$real" "\$@"
END

# This `sbatch` logs its options, refuses what Slurm would, and runs the array's tasks at once.
cat >bin/sbatch <<'END'
#!/bin/sh
set -eu
tasks=${1#--array=} options=$1
shift
while [ "${1#-}" != "$1" ]; do options="$options $1" && shift; done
echo "$options" >>submitted
[ -n "$tasks" ] && [ "${tasks##*,}" -lt "${MAX_ARRAY_SIZE:-1001}" ] || exit 1
for task in $(echo "$tasks" | tr , ' '); do
    [ "${ONLY_TASK:-$task}" != "$task" ] || SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 "$@"
done
END
cat >bin/scontrol <<'END'
#!/bin/sh
printf '%-23s = %s\n' MaxArraySize "${MAX_ARRAY_SIZE:-1001}" MaxJobCount 10000
END
chmod +x bin/*
path_without_queens=$(dirname "$(command -v parallel)"):/usr/bin:/bin
# GNU parallel keeps its settings in the home folder, and the user's must not affect the test.
export HOME=$scratch PATH=$scratch/bin:$PATH
total=73712 dir=queens-13-in-8 release=$(queens --version)

# prints TEXT COMMAND...: the command succeeds, with just this output.
prints() {
    "${@:2}" >output
    diff <(echo "$1") output
}

# fails_with TEXT COMMAND...: the command fails, prints no total, and has this among its errors.
fails_with() {
    if "${@:2}" >output 2>errors || [ -s output ] || ! grep -qF -- "$1" errors; then
        cat output errors >&2
        return 1
    fi
}

# counts_only SHARES COMMAND...: the command prints the total, and counts just these shares.
counts_only() {
    : >calls
    prints $total "${@:2}"
    diff <(echo "$1") <(sed -n 's|.* \([0-9]*\)/8$|\1|p' calls | sort | paste -sd,)
}

# Submits the unfinished shares with these options for `sbatch`, and then adds up.
run_job_array() {
    : >submitted
    "$submit" 13 8 "$@"
    "$sum" 13 8
}

# Leaves only share 4 finished.
spoil_shares() {
    : >$dir/1
    rm $dir/2
    truncate --size=-2 $dir/3
    echo "$release" >$dir/5
    printf '%s\n' "$release" '12 + 3' >$dir/6
    printf '%s\n12\0\0003\n' "$release" >$dir/7
    echo 123 >>$dir/8
}

echo "a killed count goes on with its unfinished shares"
# shellcheck disable=SC2016
{ setsid --wait sh -c 'echo $$ >group; exec "$0" 13 8 --jobs 1' "$count"; } >output 2>errors || true
test -f killed
test ! -s output
counts_only 5,6,7,8 "$count" 13 8 --jobs 2
counts_only "" "$count" 13 8

echo "empty, missing, half-written and garbled shares are named, and counted again"
spoil_shares
fails_with "unfinished shares in $dir: 1,2,3,5,6,7,8" "$sum" 13 8
counts_only 1,2,3,5,6,7,8 "$count" 13 8
spoil_shares
counts_only 1,2,3,5,6,7,8 run_job_array

echo "shares that run through a login come back as files"
# A stand-in for ssh, which drops the host's name and runs the command here, in another folder.
# Like a real login it starts a new environment, with the `SHELL` that GNU parallel runs jobs in.
mkdir remote
cat >bin/login-here <<'END'
#!/bin/sh
while [ "$1" != -- ]; do shift; done
shift
cd remote && exec env -i HOME="$PWD" PATH="$PATH" SHELL=/bin/sh sh -c "$*"
END
chmod +x bin/login-here
spoil_shares
prints $total "$count" 13 8 --sshlogin "2/login-here nowhere"
test -s remote/calls

echo "a job array counts from nothing"
rm -r $dir
fails_with "unfinished shares in $dir: 1,2,3,4,5,6,7,8" "$sum" 13 8
counts_only 1,2,3,4,5,6,7,8 run_job_array
grep -q '^#SBATCH .*--time=' "$slurm"
fails_with "sbatch --array" env -u SLURM_ARRAY_TASK_ID "$slurm" 13 8

echo "nothing is submitted when no share is unfinished"
counts_only "" run_job_array 2>errors
test ! -s submitted
grep -q "nothing to submit" errors

echo "shares beyond the largest array go into further arrays"
rm $dir/{1,3,7,8}
MAX_ARRAY_SIZE=4 counts_only 1,3,7,8 run_job_array --time=5
diff submitted <(printf '%s\n' '--array=1,3 --time=5' '--array=1,2 --time=5')
: >submitted
ONLY_TASK=1 "$submit" 8 1001
diff submitted <(printf -- '--array=%s\n' "$(seq -s, 1000)" 1)
diff <(ls queens-8-in-1001) <(printf '%s\n' 1 1001)
fails_with "no job arrays" env MAX_ARRAY_SIZE=0 "$submit" 8 2

echo "an array that is submitted by hand needs no offset"
rm $dir/6
sbatch --array=6 "$slurm" 13 8
prints $total "$sum" 13 8

echo "the shares' errors are shown, and spoil no finished share"
rm $dir/2
fails_with "not found" env PATH="$path_without_queens" "$count" 13 8
grep -q '^share 2: .*queens' errors
fails_with "not found" env PATH="$path_without_queens" SLURM_ARRAY_TASK_ID=1 "$slurm" 13 8
fails_with "I from 1 to K" env SLURM_ARRAY_TASK_ID=9 SLURM_CPUS_PER_TASK=1 "$slurm" 13 8
fails_with "no-such-option" "$count" 13 8 --no-such-option
counts_only 2 "$count" 13 8
fails_with "share 1: error:" "$count" 999999999999 2

echo "shares of two releases are not added up"
sed -i '1s/.*/queens 0.0.1/' $dir/3
fails_with "share 3 from queens 0.0.1" "$sum" 13 8
fails_with "share 3 from queens 0.0.1" "$count" 13 8

echo "a total may be 0, or above 2^64, and a share may have no jobs"
prints 0 "$count" 3 2
prints 92 "$count" 8 3
mkdir queens-30-in-3
for share in 1 2 3; do
    printf '%s\n' "$release" 9000000000000000001 >queens-30-in-3/$share
done
prints 27000000000000000003 "$sum" 30 3

echo "bad arguments are named"
fails_with usage "$count" 13
fails_with usage "$sum"
fails_with usage "$submit" 13
fails_with "N must be a whole number" "$count" '13; true' 8
fails_with "SHARES must be 1 or more" "$count" 13 0
