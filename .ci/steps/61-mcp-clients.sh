#!/usr/bin/env bash
# The phase loop, driven by the official Python and TypeScript SDKs and by a WebSocket library.
set -euo pipefail
source .ci/python.sh
source tests/clients/common.sh

install_node_clients
use_python --requirement tests/clients/requirements.txt
lint_python tests/clients
(cd "$clients" && tsc && biome ci --colors=off --indent-style=space --line-width=120 phase_loop.ts)

serve
sandboxed python tests/clients/phase_loop.py
sandboxed node "$clients/phase_loop.ts"
