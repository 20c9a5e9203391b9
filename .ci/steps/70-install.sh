#!/usr/bin/env bash
# Installed by each route, the binary does the main job with no checkout and an empty home.
set -euo pipefail
source .ci/python.sh

work=$CI_TOOLS/install packaging=$PWD/packaging
# Shared, so that dependencies are built once.
CARGO_TARGET_DIR=$(realpath "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
mkdir -p "$work"
use_python 'maturin>=1.9,<2' uv pipx
npm install --silent --no-audit --no-fund --prefix "$work/lint" typescript@7 @types/node@20 oxlint@1
"$work/lint/node_modules/.bin/oxlint" --deny-warnings packaging
"$work/lint/node_modules/.bin/tsc" --noEmit --allowJs --checkJs --strict --module node16 --types node \
  --typeRoots "$work/lint/node_modules/@types" packaging/*.cjs

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$work"
tar --extract --touch --file "$work"/package/overseer-mcp-*.crate --directory "$work"
# A repository of its own, since cargo cannot fetch from a shallow checkout.
git archive --prefix origin/ HEAD | tar --extract --directory "$work"
cd "$work"
git -C origin init --quiet
git -C origin add --all --force
git -C origin -c user.name=Test -c user.email=test@example.com commit --quiet --message Files
cargo install --quiet --debug --locked --root from-git --git "file://$work/origin"
(cd overseer-mcp-*/ && maturin build --quiet --locked --bindings bin --strip --out "$work/dist")
rm -rf overseer-mcp-*/ origin
"$packaging/first-use.sh" "$work/from-git/bin/overseer"

wheel=$(echo "$work"/dist/*.whl)
UV_CACHE_DIR=$work/uv "$packaging/first-use.sh" uvx --quiet --offline --from "$wheel" overseer
PIPX_HOME=$work/pipx PIPX_BIN_DIR=$work/from-pipx PIPX_MAN_DIR=$work/pipx/man pipx install --quiet "$wheel"
PATH=$work/from-pipx:$PATH "$packaging/first-use.sh" overseer

platform=$(node --print 'process.platform + "-" + process.arch')
binary=$work/dist/$("$packaging/npm.sh" platform "$(realpath from-pipx/overseer)" "$platform" dist)
launcher=$work/dist/$("$packaging/npm.sh" launcher dist "$platform")
export npm_config_cache=$work/npm npm_config_offline=true npm_config_update_notifier=false
"$packaging/first-use.sh" npx --yes --package "$binary" overseer
npm install --silent --no-audit --no-fund --prefix from-npm "$launcher" "$binary"
"$packaging/first-use.sh" "$work/from-npm/node_modules/overseer-mcp/bin/overseer.cjs"
