# shellcheck shell=bash
# Sourced by the CI steps that put other people's clients and proxies in front of the server.

clients=$CI_TOOLS/mcp-clients
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT

# Node looks for packages beside a script, so the scripts run from a copy.
install_node_clients() {
    mkdir -p "$clients"
    cp tests/clients/*.{json,ts} "$clients"
    (cd "$clients" && npm install --silent --no-audit --no-fund)
    PATH=$clients/node_modules/.bin:$PATH
}

# Runs a program with nothing of the real user's.
sandboxed() {
    env -i PATH="$PATH" HOME="$scratch" OVERSEER_BIN="$OVERSEER_BIN" \
        OVERSEER_TOKEN=token-for-ci OVERSEER_ADDRESS="${address-}" "$@"
}

eventually() {
    for _ in $(seq 300); do
        "$@" && return
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    return 1
}

# Starts `overseer serve` on a free port, and sets $address.
serve() {
    mkdir -p "$scratch/.config/overseer"
    cp -r tests/clients/{sentinel.yml,templates} "$scratch/.config/overseer"
    env -i PATH="$PATH" HOME="$scratch" OVERSEER_TOKEN=token-for-ci \
        "$OVERSEER_BIN" serve --bind 127.0.0.1:0 "$@" 2>"$scratch/log" &
    started+=($!)
    eventually grep -qs listening "$scratch/log"
    address=$(grep -o -m1 '127\.0\.0\.1:[0-9]*' "$scratch/log")
}
