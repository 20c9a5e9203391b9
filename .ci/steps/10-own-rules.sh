#!/usr/bin/env bash
# The project under its own rules.
set -euo pipefail
export HOME=$CI_TOOLS/home XDG_CONFIG_HOME=$CI_TOOLS/home XDG_DATA_HOME=$CI_TOOLS/home XDG_CACHE_HOME=$CI_TOOLS/home
unset OVERSEER_CONFIG

"$OVERSEER_BIN" rules test --own
"$OVERSEER_BIN" check --strict
