# shellcheck shell=bash
# The code for Windows compiles and passes the lints. It is not run.
source .ci/tools.sh
target=x86_64-pc-windows-msvc
if command -v micromamba >/dev/null; then
    need_conda_package "$target" "rust-std-$target=$(rustc --version | cut -d ' ' -f 2)"
    export RUSTFLAGS="--sysroot=$TOOLS/$target"
else
    rustup target add "$target"
fi
cargo clippy --locked --quiet --target "$target" -- -D warnings
echo "It compiles for $target."
