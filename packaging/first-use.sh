#!/usr/bin/env bash
# Does the main job with an installed overseer, in an empty home: catches a cheat, and gates a phase on real tests.
# Usage: packaging/first-use.sh COMMAND...    Needs git and Node.js.
set -euo pipefail

launch=("$@")
work=$(mktemp -d)
trap 'cd / && rm -rf "$work"' EXIT
mkdir "$work/home" "$work/project"
cd "$work/project"
export HOME=$work/home USERPROFILE=$work/home APPDATA=$work/home LOCALAPPDATA=$work/home
unset "${!XDG_@}" "${!OVERSEER_@}" CLAUDE_CONFIG_DIR CODEX_HOME COPILOT_HOME

# expect EXIT_CODE TEXT ARGUMENT...
expect() {
  local status=0 said
  said=$("${launch[@]}" "${@:3}" 2>&1) || status=$?
  if [[ $status != "$1" || $said != *"$2"* ]]; then
    printf 'overseer %s: expected exit code %s and "%s", but got %s and:\n%s\n' "${*:3}" "$1" "$2" "$status" "$said" >&2
    exit 1
  fi
}
commit() { git add --all && git -c user.name=Test -c user.email=test@example.com commit --quiet --message "$1"; }
write_test() {
  printf '%s\n' 'const { test } = require("node:test"), assert = require("node:assert"), { water } = require("./recipe");' \
    'test("takes none for no flour", () => assert.equal(water(0), 0));' \
    "$1(\"takes seven tenths\", () => assert.equal(water(1000), 700));" > recipe.test.js
}

git init --quiet
echo '{"name": "loaf", "scripts": {"test": "node --test"}}' > package.json
echo 'exports.water = (flour) => flour;' > recipe.js
write_test test
commit "Add a failing test"

write_test test.skip
expect 1 "takes seven tenths" verify --trust
write_test test

printf '## Phase 1: Notes\n\nDeliverables:\n- NOTES.md\n' > PHASES.md
expect 0 "1 phase" plan
expect 0 "" trust
expect 0 NOTES.md run
echo "Real notes." > NOTES.md
expect 1 "takes seven tenths" advance
echo 'exports.water = (flour) => (flour * 7) / 10;' > recipe.js
expect 0 "Phase 1 locked" advance
expect 0 "2 passed" verify
commit "Lock the notes"
rm NOTES.md
expect 1 NOTES.md check

expect 0 "" setup --client claude
expect 0 live doctor
echo "$* works."
