#!/usr/bin/env bash
# Spreads a match or a tournament over shards with GNU parallel, and prints the merged result.
#
#   scripts/shards.sh SHARDS FOLDER [PARALLEL OPTION...] -- match ai2 ai14 -n 1e9 --seed 1
#
# Results are kept in FOLDER, and running the command again plays only the shards that are missing.
# To use other machines, pass options such as --sshlogin; tttbench must be installed there.
set -euo pipefail

usage() {
    echo "usage: $0 SHARDS FOLDER [PARALLEL OPTION...] -- match|tournament ARGUMENT..." >&2
    exit 2
}

[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || usage
shards=$1 folder=$2
shift 2
options=()
while [[ $# -gt 0 && $1 != -- ]]; do
    options+=("$1")
    shift
done
[[ $# -ge 2 ]] || usage
shift

tttbench=${TTTBENCH:-tttbench}
command=$(printf '%q ' "$tttbench" "$@" --format json)
mkdir -p "$folder"
if [[ -e $folder/command && $(<"$folder/command") != "$shards: $command" ]]; then
    echo "$0: $folder holds the shards of another run" >&2
    exit 2
fi

results=() missing=()
for ((shard = 1; shard <= shards; shard++)); do
    results+=("$folder/$shard.out")
    grep -qs '"interrupted": false' "$folder/$shard.out" || missing+=("$shard")
done

# Each shard takes all the cores of its machine, hence one job at a time.
if ((${#missing[@]})); then
    echo "$shards: $command" >"$folder/command"
    rm -f "$folder"/*.out.err
    parallel --jobs 1 ${options[@]+"${options[@]}"} --results "$folder/{}.out" \
        "$command --shard {}/$shards" ::: "${missing[@]}" >/dev/null || true
fi
grep -qs '"interrupted": false' "${results[@]}" || rm -f "$folder/command"

# parallel keeps each shard's messages in a file. One that only repeats the last is shown once.
failed=() shown=
for ((shard = 1; shard <= shards; shard++)); do
    grep -qs '"interrupted": false' "$folder/$shard.out" && continue
    failed+=("$shard")
    message=$(cat "$folder/$shard.out.err" 2>/dev/null) || true
    [[ -z $message || $message == "$shown" ]] || printf 'shard %s: %s\n' "$shard/$shards" "$message" >&2
    shown=$message
done
if ((${#failed[@]})); then
    echo "$0: these shards did not finish: ${failed[*]}" >&2
    exit 2
fi
exec "$tttbench" merge "${results[@]}"
