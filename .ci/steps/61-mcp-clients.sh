#!/usr/bin/env bash
# The phase loop, driven by the official Python and TypeScript SDKs and by a WebSocket library.
set -euo pipefail
source tests/clients/common.sh

install_node_clients
python3 -m venv "$clients/venv"
PATH=$clients/venv/bin:$PATH
pip install --quiet --disable-pip-version-check --requirement tests/clients/requirements.txt

(
    cd tests/clients
    ruff check --no-cache --line-length 120 --select E,F,I,B,UP,SIM,RUF .
    ruff format --no-cache --line-length 120 --check .
    mypy --strict --cache-dir "$clients/mypy" .
)
(cd "$clients" && tsc && biome ci --colors=off --indent-style=space --line-width=120 phase_loop.ts)

serve
sandboxed python tests/clients/phase_loop.py
sandboxed node "$clients/phase_loop.ts"
