#!/usr/bin/env bash
# Kills a count under GNU parallel midway, and checks that a second run finishes just the rest.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --profile test --all-features --example queens
real=$(realpath "${CARGO_TARGET_DIR:-target}")/debug/examples/queens
script=$PWD/examples/count_in_shares.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# This `queens` logs each call, and kills the whole run when share 5 first comes up.
cat >queens <<END
#!/bin/sh
echo "\$*" >>calls
case "\$*" in *5/8) mkdir killed 2>/dev/null && kill -KILL "-\$(cat group)" \$\$ ;; esac
exec "$real" "\$@"
END
chmod +x queens
export PATH=$scratch:$PATH

setsid --wait sh -c 'echo $$ >group; exec "$0" 13 8 --jobs 1' "$script" >first 2>/dev/null || true
test -d killed
test ! -s first
rm calls
test "$("$script" 13 8 --jobs 2)" = 73712
test "$(grep -o '[0-9]/8' calls | sort | xargs)" = "5/8 6/8 7/8 8/8"
echo "a killed count resumed, and redid only its unfinished shares"
