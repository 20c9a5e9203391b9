#!/usr/bin/env bash
# Installed from the package and from git, the binary does the main job with no checkout and an empty home.
set -euo pipefail

work=$CI_TOOLS/install
# Shared, so that dependencies are not built three times.
target=$(realpath "${CARGO_TARGET_DIR:-target}")
mkdir -p "$work"

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$work"
tar --extract --touch --file "$work"/package/overseer-mcp-*.crate --directory "$work"
# A repository of its own, since cargo cannot fetch from a shallow checkout.
git archive --prefix origin/ HEAD | tar --extract --directory "$work"
cd "$work"
git -C origin init --quiet
git -C origin add --all --force
git -C origin -c user.name=Test -c user.email=test@example.com commit --quiet --message Files
cargo install --quiet --debug --locked --target-dir "$target" --root from-package --path overseer-mcp-*/
cargo install --quiet --debug --locked --target-dir "$target" --root from-git --git "file://$work/origin"
rm -rf overseer-mcp-* origin

for root in from-package from-git; do
    mkdir -p "$root/home" "$root/project"
    overseer() { env --ignore-environment --chdir "$work/$root/project" HOME="$work/$root/home" PATH="$PATH" "$work/$root/bin/overseer" "$@"; }
    printf '## Phase 1: Notes\n\nDeliverables:\n- NOTES.md\n' > "$root/project/PHASES.md"
    overseer plan
    overseer run
    status=0
    overseer advance || status=$?
    [ "$status" = 1 ]
    echo "Real notes." > "$root/project/NOTES.md"
    overseer advance
    overseer check
    rm "$root/project/NOTES.md"
    status=0
    overseer check || status=$?
    [ "$status" = 1 ]
done
