#!/usr/bin/env bash
# Builds overseer once in pre-commit's clone, then runs it. pre-commit's own Rust support ignores Cargo.lock.
set -euo pipefail

clone=$(cd "$(dirname "$0")/.." && pwd)
if [[ ! -x $clone/installed/bin/overseer ]]; then
  # From the clone, so that the toolchain and cargo settings of the repository being checked do not apply.
  (cd "$clone" && cargo install --locked --path . --root installed --target-dir installed/build)
  rm -r "$clone/installed/build"
fi
exec "$clone/installed/bin/overseer" "$@"
