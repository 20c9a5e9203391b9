#!/usr/bin/env bash
# overseer's reading of Compose projects, against Compose's own.
set -euo pipefail

micromamba create --quiet --yes --prefix "$CI_TOOLS/compose" --channel conda-forge docker-compose

PATH=$CI_TOOLS/compose/bin:$PATH cargo test --locked --test it -- --ignored services::
