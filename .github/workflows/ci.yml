name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint-and-test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      # The oldest Rust that is supported, so that a new lint holds up no release.
      - run: rustup default 1.95 && rustup target add wasm32-unknown-unknown
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with: { name: page, path: web/dist/skerries.html }

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: rustup update stable
      - run: cargo test --locked --all-features
      - run: python -m pip install --upgrade pip && python -m pip install --group test .
      # The manual shows a Unix shell, and the last digits of x86-64 Linux.
      - run: python -m pytest --quiet python/tests --ignore python/tests/test_docs.py

  build:
    if: github.ref_type == 'tag'
    needs: [lint-and-test, test]
    strategy:
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: rustup update stable
      - name: The command
        env: { SYSTEM: "${{ runner.os }}-${{ runner.arch }}" }
        run: |
          cargo install --locked --path crates/skerries-cli --root command --target-dir command/target
          mkdir dist
          cp LICENSE-* command/bin
          python -m zipfile --create "dist/skerries-$SYSTEM.zip" command/bin/*
      - name: The wheel
        uses: PyO3/maturin-action@v1
        with: { args: --release --locked --out dist, manylinux: "2014" }
      - name: The main job, from the wheel
        run: python -m pip install dist/*.whl && skerries bridges examples/korea.tif --network
      - uses: actions/upload-artifact@v4
        with: { name: "${{ matrix.os }}", path: dist }

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md."
        env: { GH_TOKEN: "${{ github.token }}" }
