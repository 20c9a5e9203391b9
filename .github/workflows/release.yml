name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # Each target builds on its own kind of machine, so the binary can be run before it is packed.
        include:
          - {target: x86_64-unknown-linux-musl, os: ubuntu-24.04}
          - {target: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm}
          - {target: x86_64-apple-darwin, os: macos-15-intel}
          - {target: aarch64-apple-darwin, os: macos-15}
          - {target: x86_64-pc-windows-msvc, os: windows-2025, suffix: .exe}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/overseer${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 build --locked --release --target "$TARGET"
      - name: Check that the binary works and that the tag is its version
        run: |
          test "$("$BINARY" --version)" = "overseer ${GITHUB_REF_NAME#v}"
          "$BINARY" check --no-commands
      - run: packaging/archive.sh "$BINARY" "$TARGET" dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - uses: actions/attest-build-provenance@v3
        with:
          subject-path: dist/*.tar.gz
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --prerelease="$IS_PRERELEASE"
