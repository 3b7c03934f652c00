# shellcheck shell=bash
# The fuzz targets are formatted, and build without a warning against today's library.
source .ci/tools.sh
need_packages c++:g++
cargo fmt --check --manifest-path .ci/fuzz/Cargo.toml
RUSTFLAGS="--cfg fuzzing" cargo clippy --locked --manifest-path .ci/fuzz/Cargo.toml -- -D warnings
