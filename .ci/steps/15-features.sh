#!/usr/bin/env bash
# The optional parts can be left out, and the workspace and the language server stand without learning.
set -euo pipefail

for features in "" workspace,lsp; do
    cargo clippy --quiet --locked --no-default-features --features "$features" -- -D warnings
done
