# shellcheck shell=bash
# The fuzz targets are formatted, and build without a warning against today's library.
source .ci/tools.sh
need_packages c++:g++
cargo fmt --check --manifest-path .ci/fuzz/Cargo.toml
# With a named target, the flags leave alone the macros that are already built.
RUSTFLAGS="--cfg fuzzing" cargo clippy --locked --quiet --manifest-path .ci/fuzz/Cargo.toml \
    --target host-tuple -- -D warnings
