# Save as .github/workflows/strength.yml, and fill in the two lines under `env`.
name: strength
on: [push, pull_request]
env:
  TTTBENCH_GIT: https://example.org/tttbench.git # The address that you cloned tttbench from.
  TTTBENCH_REV: REVISION # What `git rev-parse HEAD` prints in that clone.
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ~/.cargo/bin/tttbench
          key: tttbench-${{ runner.os }}-${{ runner.arch }}-${{ env.TTTBENCH_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install 1.95 --profile minimal
          cargo +1.95 install --locked --git "$TTTBENCH_GIT" --rev "$TTTBENCH_REV"
      # Saved at once, since a job that fails saves nothing at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/.cargo/bin/tttbench
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - run: tttbench check -o summary.md -o report.xml
      - if: always() && hashFiles('summary.md') != ''
        run: cat summary.md >>"$GITHUB_STEP_SUMMARY"
