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
        # A static wheel serves musl, and any glibc that is too old for the other one.
        include:
          - {target: x86_64-unknown-linux-gnu, os: ubuntu-24.04, container: "rust:1.95-bookworm"}
          - {target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm, container: "rust:1.95-bookworm"}
          - {target: x86_64-unknown-linux-musl, os: ubuntu-24.04, npm: linux-x64, static: true}
          - {target: aarch64-unknown-linux-musl, os: ubuntu-24.04-arm, npm: linux-arm64, static: true}
          - {target: x86_64-apple-darwin, os: macos-15-intel, npm: darwin-x64}
          - {target: aarch64-apple-darwin, os: macos-15, npm: darwin-arm64}
          - {target: x86_64-pc-windows-msvc, os: windows-2025, npm: win32-x64, suffix: .exe}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/overseer${{ matrix.suffix }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: astral-sh/setup-uv@v7
        with:
          enable-cache: false
      - if: matrix.static
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: >-
          uvx 'maturin>=1.9,<2' build --locked --release --bindings bin --target "$TARGET" --out dist
          ${{ matrix.static && '--compatibility manylinux2014 musllinux_1_1' || '' }}
      - name: Check that the tag is the binary's version, and that the wheel does the main job
        run: |
          test "$("$BINARY" --version)" = "overseer ${GITHUB_REF_NAME#v}"
          uv tool install dist/*.whl
          packaging/first-use.sh "$(uv tool dir --bin)/overseer"
      - run: packaging/archive.sh "$BINARY" "$TARGET" dist
      - if: matrix.npm
        env:
          PLATFORM: ${{ matrix.npm }}
        run: packaging/npm.sh platform "$BINARY" "$PLATFORM" dist
      - if: matrix.npm == 'linux-x64'
        run: packaging/npm.sh launcher dist {linux,darwin}-{x64,arm64} win32-x64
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
          subject-path: dist/*.tar.gz, dist/*.whl, dist/*.tgz
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --prerelease="$IS_PRERELEASE"
