#!/usr/bin/env bash
# Generated Compose files and workflows, judged by Compose and actionlint, and then run.
set -euo pipefail
source .ci/python.sh

micromamba create --quiet --yes --prefix "$CI_TOOLS/stacks" --channel conda-forge docker-compose actionlint
use_python pytest

PATH=$CI_TOOLS/stacks/bin:$PATH cargo test --locked --test it -- --ignored stacks::oracles
