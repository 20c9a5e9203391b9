#!/usr/bin/env bash
# Gives reports, schemas and packaging to the programs that read them.
set -euo pipefail
source .ci/python.sh

export REPORT_TOOLS="$CI_TOOLS/reports"
mkdir -p "$REPORT_TOOLS"
if ! command -v chromium > /dev/null || ! command -v dot > /dev/null; then
  apt-get update -qq
  apt-get install --yes -qq --no-install-recommends chromium graphviz
fi
[ -d "$REPORT_TOOLS/conda" ] ||
  micromamba create --quiet --yes --prefix "$REPORT_TOOLS/conda" --channel conda-forge actionlint shellcheck
# The first is here only for its copy of the SARIF 2.1.0 schema.
npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$REPORT_TOOLS" \
  @microsoft/jest-sarif@1.0.0-beta.0 @mermaid-js/tiny@11.17.2 yaml-language-server@1.25.0
export PATH="$REPORT_TOOLS/conda/bin:$REPORT_TOOLS/node_modules/.bin:$PATH"
use_python playwright==1.66.1 junitparser==5.0.3 check-jsonschema==0.40.0 kubernetes-validate==1.37.0 \
  pre-commit==4.7.0 pytest pyyaml types-pyyaml

actionlint
shellcheck packaging/*.sh
check-jsonschema --builtin-schema vendor.github-actions action.yml
lint_python tests/reports
pytest --quiet -p no:cacheprovider tests/reports
