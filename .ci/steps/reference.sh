# shellcheck shell=bash
# The ladder's moves, a known regression and the statistics agree with the reference files.
source .ci/tools.sh
need_reference_data
python3 .ci/ladder_moves.py "$TTTBENCH" "$DATA/ladder-moves.csv"

TTTBENCH_STATISTICS="$DATA/statistics.json" cargo test --locked --quiet --lib -- \
    --ignored --exact stats::reference::reference_results_are_reproduced | grep ' 1 passed'

cd "$(mktemp -d)" || exit
trap 'rm -rf "$PWD"' EXIT
printf '[[check]]\nplayer = "table:mine.csv"\nagainst = "ai2"\nmin_score = 0.5\n' >tttbench.toml
"$TTTBENCH" policy ai6 -o mine.csv
"$TTTBENCH" check --save-baseline baseline.json
cat "$DATA/ai6-regressed.csv" >mine.csv
status=0
"$TTTBENCH" check --baseline baseline.json >report.txt || status=$?
((status == 1))
grep 'all at move 4 of the game' report.txt
"$TTTBENCH" match table:mine.csv ai2 --exact | grep -E '^x +542/945 +2/9 '
"$TTTBENCH" audit table:mine.csv | grep -E 'in 3,973 of|\(7/15\)|\(47/48\)' | grep -c . | grep -qx 3
