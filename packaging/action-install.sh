#!/usr/bin/env bash
# Puts overseer on a GitHub runner's PATH: a release's binary for a version tag, and otherwise a build.
set -euo pipefail

root="$RUNNER_TEMP/overseer"
mkdir -p "$root/bin"

case "$RUNNER_OS-$RUNNER_ARCH" in
  Linux-X64) target=x86_64-unknown-linux-musl ;;
  Linux-ARM64) target=aarch64-unknown-linux-musl ;;
  macOS-X64) target=x86_64-apple-darwin ;;
  macOS-ARM64) target=aarch64-apple-darwin ;;
  Windows-X64) target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac

if [[ -n $target && $ACTION_REF =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]]; then
  cd "$root"
  for file in "overseer-$target.tar.gz" "overseer-$target.sha256"; do
    curl --fail --silent --show-error --location --retry 3 --remote-name \
      "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$file"
  done
  openssl dgst -sha256 -r "overseer-$target.tar.gz" | cmp - "overseer-$target.sha256"
  tar -xzf "overseer-$target.tar.gz" --strip-components 1
else
  cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$root"
fi

echo "$root/bin" >> "$GITHUB_PATH"
