#!/usr/bin/env bash
# Runs real test runners under overseer, and lints the plug-ins that it loads into them.
set -euo pipefail
source .ci/python.sh

tools=$CI_TOOLS/test-runners
plugins=src/testing/plugins
mkdir -p "$tools"

apt-get update -qq
apt-get install --yes -qq --no-install-recommends make cmake maven libmaven-compiler-plugin-java \
  libmaven-resources-plugin-java libsurefire-java junit4 gradle ruby-rspec ruby-minitest rake bundler rubocop \
  phpunit php-codesniffer elixir &
debian=$!
micromamba create --quiet --yes --prefix "$tools/conda" --channel conda-forge go-nocgo
npm install --silent --no-audit --no-fund --prefix "$tools" jest@30 vitest@4 mocha@12 jasmine@7 ava@7 bun@1 \
  @playwright/test@1 tape@5 pnpm@9.15.9 yarn@1 turbo@2 typescript@7 @types/node@20 oxlint@1
use_python pytest pytest-xdist coverage django tox mypy ruff uv 'setuptools>=70.1'
wait "$debian"
export PATH=$tools/conda/bin:$tools/node_modules/.bin:$PATH
command -v cargo-nextest > /dev/null || cargo install --locked cargo-nextest

lint_python "$plugins"
oxlint --deny-warnings "$plugins"
tsc --noEmit --allowJs --checkJs --strict --module node16 --types node --typeRoots "$tools/node_modules/@types" \
  "$plugins"/*.cjs
rubocop --cache false --only Lint,Layout,Security "$plugins/report.rb"
phpcs --standard=PSR12 "$plugins/prepend.php"
mix format --check-formatted "$plugins/formatter.exs"
elixirc --warnings-as-errors -o "$tools/beam" "$plugins/formatter.exs"

cargo test --locked --test it -- --ignored cases/testing/
cargo test --locked --test it -- --ignored cases/proofs/
cargo test --locked --test it -- --ignored cases/verify/
