#!/usr/bin/env bash
# Imported rules must find fault with the same files as the tool that they came from.
set -euo pipefail
source .ci/python.sh

tools=$CI_TOOLS/linters
npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$tools" repolinter@0.12.0 @ls-lint/ls-lint@2.3.2
use_python alint==0.20.1
export PATH=$PWD/benches:$tools/node_modules/.bin:$PATH
cargo test --locked --test it -- --ignored cases/import
