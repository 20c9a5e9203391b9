#!/usr/bin/env bash
# Each optional part can be left out.
set -euo pipefail

for features in "" serve workspace learning; do
    cargo clippy --quiet --locked --no-default-features --features "$features" -- -D warnings
done
