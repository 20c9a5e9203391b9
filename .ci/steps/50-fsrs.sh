#!/usr/bin/env bash
# Review intervals against the Python implementation of FSRS.
set -euo pipefail

python3 -m venv "$CI_TOOLS/fsrs"
PATH=$CI_TOOLS/fsrs/bin:$PATH
pip install --quiet --disable-pip-version-check fsrs==6.3.4 tzdata ruff==0.17.8 mypy==2.5.0

script=tests/oracles/fsrs_intervals.py
ruff check --no-cache --line-length 120 --select E,F,I,B,UP,SIM,RUF "$script"
ruff format --no-cache --line-length 120 --check "$script"
mypy --strict --cache-dir "$CI_TOOLS/fsrs/mypy" "$script"
python "$script"
