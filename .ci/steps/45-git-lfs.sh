#!/usr/bin/env bash
# Checks repositories that the real Git LFS has made.
set -euo pipefail

if ! command -v git-lfs > /dev/null; then
  apt-get update -qq
  apt-get install --yes -qq --no-install-recommends git-lfs
fi
cargo test --locked --test it -- --ignored cases/confinement/
