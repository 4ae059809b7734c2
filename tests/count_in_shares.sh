#!/usr/bin/env bash
# Runs the scripts that count in shares, with GNU parallel and the real `queens`.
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
sum="$scratch/the scripts/sum_shares.sh"
cd "$scratch"

# This `queens` logs each call. If the file `group` names a process group, share 5 kills it.
cat >bin/queens <<END
#!/bin/sh
echo "\$*" >>calls
case "\$*" in *5/8) [ -f group ] && mv group killed && kill -KILL "-\$(cat killed)" \$\$ ;; esac
exec "$real" "\$@"
END
chmod +x bin/queens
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

# Does what `sbatch --array="$(sum_shares.sh --unfinished 13 8)"` would, and then adds up.
run_job_array() {
    for task in $("$sum" --unfinished 13 8 | tr , ' '); do
        SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 "$slurm" 13 8
    done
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
fails_with "N must be a whole number" "$count" '13; true' 8
fails_with "SHARES must be 1 or more" "$count" 13 0
