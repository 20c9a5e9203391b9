#!/usr/bin/env bash
# Rules on code must match what ast-grep's own command line matches.
set -euo pipefail
source .ci/python.sh

use_python ast-grep-cli==0.51.3
cargo test --locked --test it -- --ignored checking::ast_grep
