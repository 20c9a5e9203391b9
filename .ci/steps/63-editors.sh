#!/usr/bin/env bash
# Neovim's own client drives the language server.
set -euo pipefail
source .ci/python.sh

[ -d "$CI_TOOLS/neovim" ] ||
  micromamba create --quiet --yes --prefix "$CI_TOOLS/neovim" --channel conda-forge nvim=0.12
export PATH="$PATH:$CI_TOOLS/neovim/bin"
use_python pynvim==0.6.0 pytest

lint_python tests/editors
pytest --quiet -p no:cacheprovider tests/editors
