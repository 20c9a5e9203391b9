#!/usr/bin/env bash
# Rules on a command's output, against what Helm prints.
set -euo pipefail

micromamba create --quiet --yes --prefix "$CI_TOOLS/helm" --channel conda-forge kubernetes-helm

PATH=$CI_TOOLS/helm/bin:$PATH cargo test --locked --test it -- --ignored cases/checking/output
