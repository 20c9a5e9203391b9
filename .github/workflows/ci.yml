name: CI

on:
  push:
    branches: [main]
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    # The steps install their own tools with apt, which wants root.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: apt-get update && apt-get install --yes python3-venv
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup component add clippy rustfmt
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  verify:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: sudo apt-get update && sudo apt-get install --yes strace
      - run: rustup default 1.95
      - uses: ./
        with: {verify: true, trust: true}

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: cargo +1.95 run --locked -- check --no-commands
      - run: packaging/first-use.sh "$PWD/target/debug/overseer"
        shell: bash
