# shellcheck shell=bash
# The repository's own ladder passes its checks, and the page of its exact results is current.
"$TTTBENCH" check examples/ladder.toml
python3 scripts/ladder.py >/dev/null
git diff --exit-code results/ladder.md
