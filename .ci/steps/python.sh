# shellcheck shell=bash
# The Python package installs in each of the three ways, away from the checkout, and passes its tests.
source .ci/tools.sh
need_python_tools
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# install NAME REQUIREMENT: into a fresh environment, which then has both the command and the module.
install() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet "$2"
    "$1/bin/tttbench" audit "cs50:$root/examples/tictactoe.py" | grep '^as x  *can be beaten'
    "$1/bin/python" -c 'import tttbench; assert tttbench.match(lambda it: it.legal, "ai2", exact=True).score == 0.5'
}

# The dependencies that are already built are used again.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
install folder "$root"
folder/bin/pip install --quiet --requirement "$root/tests/python/requirements.txt"
folder/bin/pip install --quiet --no-deps kaggle-environments==1.33.2
folder/bin/python -m mypy.stubtest tttbench._native
# The notebook's kernel is the first Python on the path.
PATH="$work/folder/bin:$PATH" pytest --quiet -p no:cacheprovider "$root/tests/python"

# PyTorch from conda-forge lacks the 4 GB of CUDA that PyPI's brings. One build of the package serves
# every version of Python.
need_conda_package torch pytorch-cpu=2.14.1
mkdir package
cp -r folder/lib/python*/site-packages/tttbench package
PYTHONPATH=package "$TOOLS/torch/bin/python" "$root/examples/train.py"

# These two show only that nothing is missing, so they are built without optimisation.
export MATURIN_PEP517_ARGS="--profile dev"
for name in tttbench{,-core,-games,-runner}; do
    MATURIN_PEP517_ARGS+=" --config profile.dev.package.$name.opt-level=0"
done
maturin sdist --manifest-path "$root/Cargo.toml" --out .
# Its files have old dates, so cargo would take an earlier run's build for theirs.
tar --extract --touch --file ./tttbench-*.tar.gz
install sdist ./tttbench-*/
install cloned "git+file://$root@$(git -C "$root" rev-parse HEAD)"
