#!/usr/bin/env bash
# Runs one check or verification that gives annotations, the job summary, and SARIF and HTML files for later steps.
set -euo pipefail

reports=$(mktemp -d "$RUNNER_TEMP/overseer-reports.XXXXXX")
arguments=(--format github --report "markdown=$reports/summary.md")
arguments+=(--report "sarif=$reports/overseer.sarif" --report "html=$reports/overseer.html")
[[ -n $INPUT_CONFIG ]] && arguments+=("--config=$INPUT_CONFIG")
command=check
base=$INPUT_BASE
if [[ $INPUT_VERIFY == true ]]; then
  command=verify
  # The first push of a branch has zeros for what came before.
  [[ -z $base && $EVENT_BASE =~ [^0] ]] && base=$EVENT_BASE
  [[ $EVENT_APPROVED == true ]] && arguments+=(--approved)
fi
[[ -n $base ]] && arguments+=("--base=$base")
[[ $INPUT_STRICT == true && $command == check ]] && arguments+=(--strict)
[[ $INPUT_TRUST == true ]] && arguments+=(--trust)
while IFS= read -r argument; do
  [[ -n $argument ]] && arguments+=("$argument")
done <<< "$INPUT_ARGS"

code=0
overseer "$command" "${arguments[@]}" -- "$INPUT_PATH" || code=$?

echo "exit-code=$code" >> "$GITHUB_OUTPUT"
if [[ -f $reports/summary.md ]]; then
  cat "$reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
  printf '%s\n' "sarif=$reports/overseer.sarif" "html=$reports/overseer.html" >> "$GITHUB_OUTPUT"
fi
exit "$code"
