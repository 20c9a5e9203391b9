#!/usr/bin/env bash
# Packs a built binary as the npm package of its platform, or packs the launcher that picks among those.
# Usage: packaging/npm.sh platform BINARY OS-CPU OUT_DIR    (in Node's words, such as linux-x64)
#        packaging/npm.sh launcher OUT_DIR OS-CPU...
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
package=$(mktemp -d)
trap 'rm -r "$package"' EXIT
mkdir "$package/bin"
cp "$root/README.md" "$root/LICENSE" "$package"

of_crate() { sed -n "/^$1 = /{s///p;q;}" "$root/Cargo.toml"; }
name=$(of_crate name | tr -d '"')
echo "{\"version\": $(of_crate version), \"description\": $(of_crate description), \"license\": $(of_crate license)}" \
  > "$package/package.json"
set_fields() { (cd "$package" && npm pkg set "$@"); }

case $1 in
  platform)
    binary=$2 platform=$3 out=$4
    cp "$binary" "$package/bin/"
    # With a `bin` of its own it can be installed alone, and then no Node.js starts before each hook.
    set_fields "name=$name-$platform" "os[]=${platform%-*}" "cpu[]=${platform#*-}" "bin.overseer=bin/$(basename "$binary")"
    ;;
  launcher)
    out=$2
    cp "$root/packaging/npm-launcher.cjs" "$package/bin/overseer.cjs"
    set_fields "name=$name" bin.overseer=bin/overseer.cjs
    for platform in "${@:3}"; do
      set_fields "optionalDependencies.$name-$platform=$(of_crate version | tr -d '"')"
    done
    ;;
  *)
    echo "the first argument is platform or launcher" >&2
    exit 2
    ;;
esac
mkdir -p "$out"
npm pack --silent --pack-destination "$out" "$package"
