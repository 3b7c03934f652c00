# Builds wheels and plain binaries for a tag, and attaches them to a draft release.
# It passes actionlint, but has never run. It publishes nothing to PyPI.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, name: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, name: linux-aarch64 }
          - { runner: macos-26-intel, name: macos-x86_64 }
          - { runner: macos-26, name: macos-aarch64 }
          - { runner: windows-2025, name: windows-x86_64, suffix: .exe }
          - { runner: windows-11-arm, name: windows-aarch64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: dtolnay/rust-toolchain@1.95.0
      - name: Build the binary
        run: |
          cargo build --locked --release
          mkdir dist
          cp "target/release/tttbench${{ matrix.suffix }}" "dist/tttbench-${{ matrix.name }}${{ matrix.suffix }}"
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: 1.95.0
          manylinux: auto
          args: --release --out dist --target-dir target/wheel
      - name: Try both
        run: |
          target/release/tttbench audit cs50:examples/tictactoe.py
          python -m pip install --no-index --find-links dist tttbench
          python -c "import tttbench; print(tttbench.match(lambda it: it.legal, 'ai14'))"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist
  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
