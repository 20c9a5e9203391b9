#!/usr/bin/env bash
# The official conformance suite's scenarios that need no fixture tools.
set -euo pipefail
source tests/clients/common.sh

install_node_clients
# The suite cannot send a token.
serve --no-auth --toolsets phases,quality,workspace,learning

conform() {
    (cd "$scratch" && sandboxed node "$clients/node_modules/conformance-$1/dist/index.js" \
        server --url "http://$address/mcp" --scenario "${@:2}")
}

for scenario in server-initialize ping tools-list resources-list prompts-list \
    dns-rebinding-protection server-sse-multiple-streams; do
    conform handshake "$scenario"
done
for scenario in tools-list resources-list prompts-list dns-rebinding-protection \
    caching sep-2164-resource-not-found http-header-validation; do
    conform stateless "$scenario" --spec-version 2026-07-28
done
