# Save as .github/workflows/strength.yml, and set the repository variable TTTBENCH_GIT to the
# address that you cloned tttbench from.
name: strength
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo install --locked --git "${{ vars.TTTBENCH_GIT }}"
      - run: tttbench check -o summary.md -o report.xml
      - if: always()
        run: cat summary.md >>"$GITHUB_STEP_SUMMARY"
