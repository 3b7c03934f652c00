# shellcheck shell=bash
# Shards that GNU parallel drives give the result of the single run, also when one is played again.
source .ci/tools.sh
need_packages parallel:parallel
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
run=(match "my bot=ai6" alphabeta:depth=1 -n 100001 --seed 1)
"$TTTBENCH" "${run[@]}" >"$work/single"
scripts/shards.sh 5 "$work/my shards" --jobs 2 -- "${run[@]}" | diff "$work/single" -
rm "$work/my shards/3.out"
scripts/shards.sh 5 "$work/my shards" -- "${run[@]}" | diff "$work/single" -
echo "Five merged shards equal the single run."
