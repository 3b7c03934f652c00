# shellcheck shell=bash
# The tests that `cargo test` leaves out, because they are slow or need other programs.
source .ci/tools.sh
need_packages node:nodejs dot:graphviz /usr/games/gtp-rhino:grhino
cargo test --locked --test cli -- --ignored
