# A long match on four runners. Fill in the two lines under `env`.
name: long match
on: workflow_dispatch
env:
  TTTBENCH_GIT: https://example.org/tttbench.git # The address that you cloned tttbench from.
  TTTBENCH_REV: REVISION # What `git rev-parse HEAD` prints in that clone.
jobs:
  play:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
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
      - run: >
          tttbench match "cmd:python3 bot.py" ai14 -n 1e6 --seed 1
          --shard ${{ matrix.shard }}/4 -o ${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ matrix.shard }}.json
  merge:
    needs: play
    runs-on: ubuntu-latest
    steps:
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
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: tttbench merge ./*.json --min-score 45%
