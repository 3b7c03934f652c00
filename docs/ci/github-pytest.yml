# Save as .github/workflows/strength.yml, and fill in the two lines under `env`. It runs tests that
# import tttbench.
name: strength
on: [push, pull_request]
env:
  TTTBENCH_GIT: https://example.org/tttbench.git # The address that you cloned tttbench from.
  TTTBENCH_REV: REVISION # What `git rev-parse HEAD` prints in that clone.
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ~/wheels
          key: tttbench-wheel-${{ runner.os }}-${{ runner.arch }}-${{ env.TTTBENCH_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup toolchain install 1.95 --profile minimal
          RUSTUP_TOOLCHAIN=1.95 pip wheel --wheel-dir ~/wheels "git+$TTTBENCH_GIT@$TTTBENCH_REV"
      # Saved at once, since a job that fails saves nothing at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/wheels
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - run: pip install pytest ~/wheels/tttbench-*.whl
      - run: python -m pytest
