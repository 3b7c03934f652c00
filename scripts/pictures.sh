#!/usr/bin/env bash
# Remakes the pictures in docs/images. TTTBENCH may name a binary that is already built.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh
need_browser
if [[ -z ${TTTBENCH:-} ]]; then
    cargo build --release --locked --quiet
    export TTTBENCH="${CARGO_TARGET_DIR:-$PWD/target}/release/tttbench"
fi
node scripts/pictures.mjs
