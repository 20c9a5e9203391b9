#!/usr/bin/env bash
# The payloads and replies of the hook tests must fit the types that the clients' makers publish. No client is run.
set -euo pipefail

export HOOK_TYPES=$CI_TOOLS/hook-types
npm install --silent --no-audit --no-fund --prefix "$HOOK_TYPES" typescript@7
for package in @anthropic-ai/claude-agent-sdk@0.3.358 @google/gemini-cli-core@0.61.0 @github/copilot-sdk@1.0.34; do
  folder=$HOOK_TYPES/$(basename "${package%@*}")
  mkdir "$folder"
  archive=$(npm pack --silent --pack-destination "$folder" "$package")
  tar --extract --file "$folder/$archive" --directory "$folder" --strip-components 1 --wildcards '*.d.ts'
done
PATH=$HOOK_TYPES/node_modules/.bin:$PATH cargo test --locked --test it -- --ignored assistants::replay
