#!/usr/bin/env bash
# Generated Compose files and workflows, judged by Compose and actionlint, and then run.
set -euo pipefail

micromamba create --quiet --yes --prefix "$CI_TOOLS/stacks" --channel conda-forge docker-compose actionlint
python3 -m venv "$CI_TOOLS/stacks-python"
"$CI_TOOLS/stacks-python/bin/pip" install --quiet --disable-pip-version-check pytest

PATH=$CI_TOOLS/stacks-python/bin:$CI_TOOLS/stacks/bin:$PATH cargo test --locked --test it -- --ignored stacks::oracles
