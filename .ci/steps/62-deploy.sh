#!/usr/bin/env bash
# What can be checked of deploy/ with no Docker engine: the Compose file, and real Traefik with the
# example's flags and routes in front of the real server.
set -euo pipefail
source tests/clients/common.sh

tools=$CI_TOOLS/deploy
[ -x "$tools/bin/traefik" ] || micromamba create --quiet --yes --prefix "$tools" --channel conda-forge docker-compose traefik
PATH=$tools/bin:$PATH

compose() { sandboxed "$@" docker-compose --file deploy/compose.yml --env-file deploy/.env.example config --format json; }
if compose env OVERSEER_TOKEN= >/dev/null 2>&1; then
    echo "the example starts without a token" >&2
    exit 1
fi
compose >"$scratch/compose.json"
service() { python3 -c "import json, sys; s = json.load(sys.stdin)['services']; print($1)" <"$scratch/compose.json"; }
host=$(service "s['overseer']['environment']['OVERSEER_ALLOW_HOST']")

"$OVERSEER_BIN" --config deploy/config/sentinel.yml config --format json | grep -q '"/repos"'
serve --allow-host "$host"

# All stays on loopback: with no resolver, Traefik uses a certificate of its own making.
port=$(python3 -c "import socket; s = socket.socket(); s.bind(('127.0.0.1', 0)); print(s.getsockname()[1])")
sed -e "s|overseer:7337|$address|" -e "s|certResolver:.*|{}|" deploy/routes.yml >"$scratch/routes.yml"
mapfile -t flags < <(service "*s['traefik']['command'], sep='\n'" |
    sed -e '/certificatesresolvers/d' -e "s|/etc/traefik|$scratch|" -e "s|=:443|=127.0.0.1:$port|")
OVERSEER_HOST=$host traefik "${flags[@]}" --global.checknewversion=false --log.level=ERROR &
started+=($!)

answers() {
    local status
    status=$(curl --silent --insecure --http1.1 --noproxy '*' --max-time 2 --output /dev/null --write-out '%{http_code}' \
        --resolve "$host:$port:127.0.0.1" "https://$host:$port$2" "${@:3}" || true)
    [ "$status" = "$1" ] && echo "ok $2 $1"
}
token=(--header 'Authorization: Bearer token-for-ci')
initialize=(--json '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params":
    {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "curl", "version": "1"}}}'
    --header 'Accept: application/json, text/event-stream')
upgrade=(--header 'Connection: upgrade' --header 'Upgrade: websocket'
    --header 'Sec-WebSocket-Version: 13' --header 'Sec-WebSocket-Key: b3ZlcnNlZXItdGVzdGluZw==')

eventually answers 200 /health
answers 401 /mcp "${initialize[@]}"
answers 200 /mcp "${initialize[@]}" "${token[@]}"
answers 401 /ws "${upgrade[@]}"
answers 101 /ws "${upgrade[@]}" "${token[@]}"
