# shellcheck shell=bash
# The Python package installs from its folder, works away from the checkout, and passes its tests.
source .ci/tools.sh
need_python_tools
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

install_package folder "$ROOT"
folder/bin/pip install --quiet --requirement "$ROOT/tests/python/requirements.txt"
folder/bin/pip install --quiet --no-deps kaggle-environments==1.33.2
folder/bin/python -m mypy.stubtest tttbench._native
# The notebook's kernel is the first Python on the path.
PATH="$work/folder/bin:$PATH" pytest --quiet -p no:cacheprovider "$ROOT/tests/python"

# PyTorch from conda-forge lacks the 4 GB of CUDA that PyPI's brings. One build of the package serves
# every version of Python.
need_conda_package torch pytorch-cpu=2.14.1
mkdir package
cp -r folder/lib/python*/site-packages/tttbench package
PYTHONPATH=package "$TOOLS/torch/bin/python" "$ROOT/examples/train.py"
