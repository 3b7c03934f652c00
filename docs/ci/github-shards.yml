# A long match on four runners. TTTBENCH_GIT is the address that you cloned tttbench from.
name: long match
on: workflow_dispatch
jobs:
  play:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo install --locked --git "${{ vars.TTTBENCH_GIT }}"
      - run: >
          tttbench match "cmd:python3 bot.py" ai14 -n 1e6 --seed 1
          --shard ${{ matrix.shard }}/4 -o ${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ matrix.shard }}.json
  merge:
    needs: play
    runs-on: ubuntu-latest
    steps:
      - run: rustup update stable
      - run: cargo install --locked --git "${{ vars.TTTBENCH_GIT }}"
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: tttbench merge ./*.json --min-score 45%
