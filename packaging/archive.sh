#!/usr/bin/env bash
# Packs a built binary with its completions, manual and schemas, laid out to unpack over /usr/local.
# Usage: packaging/archive.sh BINARY TARGET OUT_DIR
set -euo pipefail

binary=$1 name="overseer-$2" out=$3
share="$out/$name/share"
mkdir -p "$out/$name/bin" "$share"/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d} \
  "$share"/{doc/overseer,overseer}

cp "$binary" "$out/$name/bin/"
cp README.md LICENSE "$share/doc/overseer/"
cp -R schemas "$share/overseer/"
"$binary" completions bash > "$share/bash-completion/completions/overseer"
"$binary" completions zsh > "$share/zsh/site-functions/_overseer"
"$binary" completions fish > "$share/fish/vendor_completions.d/overseer.fish"
"$binary" completions powershell > "$share/overseer/completions.ps1"
"$binary" man --dir "$share/man/man1"

cd "$out"
tar -czf "$name.tar.gz" "$name"
openssl dgst -sha256 -r "$name.tar.gz" > "$name.sha256"
rm -r "$name"
