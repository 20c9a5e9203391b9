#!/usr/bin/env bash
# Runs one check that gives annotations, the job summary, and SARIF and HTML files for later steps.
set -euo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/overseer-reports.XXXXXX")
arguments=(--format github --report "markdown=$reports/summary.md")
arguments+=(--report "sarif=$reports/overseer.sarif" --report "html=$reports/overseer.html")
[[ -n $INPUT_CONFIG ]] && arguments+=("--config=$INPUT_CONFIG")
[[ -n $INPUT_BASE ]] && arguments+=("--base=$INPUT_BASE")
[[ $INPUT_STRICT == true ]] && arguments+=(--strict)
[[ $INPUT_TRUST == true ]] && arguments+=(--trust)
while IFS= read -r argument; do
  [[ -n $argument ]] && arguments+=("$argument")
done <<< "$INPUT_ARGS"

code=0
overseer check "${arguments[@]}" -- "$INPUT_PATH" || code=$?

echo "exit-code=$code" >> "$GITHUB_OUTPUT"
if [[ -f $reports/summary.md ]]; then
  cat "$reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
  printf '%s\n' "sarif=$reports/overseer.sarif" "html=$reports/overseer.html" >> "$GITHUB_OUTPUT"
fi
exit "$code"
