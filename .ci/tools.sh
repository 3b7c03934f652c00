# shellcheck shell=bash
# What .ci/run and its steps share. They run in the repository's root.

ROOT=$PWD
TOOLS="$ROOT/target/tools"
# Builds away from the checkout reuse its dependencies too.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$ROOT/target}"
# Nothing is edited and built again, so keeping that ready would only cost time.
export CARGO_INCREMENTAL=0

# Cargo's options for a build that shows only that no file is missing.
UNOPTIMISED=()
for crate in tttbench{,-core,-games,-runner}; do
    for setting in opt-level=0 debug-assertions=false overflow-checks=false; do
        UNOPTIMISED+=(--config "profile.dev.package.$crate.$setting")
    done
done

heading() { printf '\n== %s (after %d s)\n' "$1" "$SECONDS"; }

# need_packages PROGRAM:PACKAGE...: installs the Debian package of each program that is missing.
need_packages() {
    local missing=() pair sudo=()
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
}

need_python_tools() {
    [[ $PATH != "$TOOLS/python/bin:"* ]] || return 0
    need_packages python3:python3
    python3 -c 'import ensurepip' 2>/dev/null || need_packages ensurepip:python3-venv
    python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet --requirement .ci/requirements.txt
    export PATH="$TOOLS/python/bin:$PATH"
}

need_node_tools() {
    need_packages node:nodejs npm:npm
    npm install --silent --no-audit --no-fund --prefix "$TOOLS/node" \
        eslint@9.39.1 @eslint/js@9.39.1 globals@17.15.1 playwright-core@1.64.1 axe-core@4.14.1
    export NODE_PATH="$TOOLS/node/node_modules"
    export PATH="$NODE_PATH/.bin:$PATH"
}

# need_conda_package FOLDER PACKAGE: installs from conda-forge into that folder of $TOOLS.
need_conda_package() {
    micromamba create --quiet --yes --prefix "$TOOLS/$1" --channel conda-forge "$2" >/dev/null
}

# install_package NAME REQUIREMENT: a fresh environment gets both the command and the module.
install_package() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet "$2"
    "$1/bin/tttbench" audit "cs50:$ROOT/examples/tictactoe.py" | grep '^as x  *can be beaten'
    "$1/bin/python" -c 'import tttbench; assert tttbench.match(lambda it: it.legal, "ai2", exact=True).score == 0.5'
}

# CHROMIUM may name a browser that is already there.
need_browser() {
    need_packages "${CHROMIUM:-chromium}:chromium"
    need_node_tools
}

# Sets DATA to the folder of reference files. They are no part of the repository, so a step that
# needs them ends here when they are absent.
need_reference_data() {
    DATA="${TTTBENCH_DATA:-$PWD/../shared/data}"
    if [[ ! -d $DATA ]]; then
        echo "Skipped: there are no reference files (TTTBENCH_DATA names their folder)."
        exit 0
    fi
}
