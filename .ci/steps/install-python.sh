# shellcheck shell=bash
# The Python package installs from its source archive and from a git URL.
source .ci/tools.sh
need_python_tools
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

export MATURIN_PEP517_ARGS="--profile dev ${UNOPTIMISED[*]}"
maturin sdist --manifest-path "$ROOT/Cargo.toml" --out .
# Its files have old dates, so cargo would take an earlier run's build for theirs.
tar --extract --touch --file ./tttbench-*.tar.gz
install_package sdist ./tttbench-*/
install_package cloned "git+file://$ROOT@$(git -C "$ROOT" rev-parse HEAD)"
