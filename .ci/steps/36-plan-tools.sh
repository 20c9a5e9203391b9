#!/usr/bin/env bash
# spec-kit's and OpenSpec's own programs must go on working on the plans that overseer gates.
set -euo pipefail
source .ci/python.sh

tools=$CI_TOOLS/plan-tools
npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$tools" @fission-ai/openspec@1.13.2
use_python specify-cli==1.2.3
export PATH=$tools/node_modules/.bin:$PATH
cargo test --locked --test it -- --ignored cases/formats
