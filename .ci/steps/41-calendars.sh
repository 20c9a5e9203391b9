#!/usr/bin/env bash
# Recurrence rules and time-zone definitions against dateutil and zoneinfo.
set -euo pipefail

python3 -m venv "$CI_TOOLS/calendars"
PATH=$CI_TOOLS/calendars/bin:$PATH
pip install --quiet --disable-pip-version-check \
    python-dateutil==2.9.0.post0 types-python-dateutil tzdata ruff==0.17.8 mypy==2.5.0

script=tests/oracles/recurrence.py
ruff check --no-cache --line-length 120 --select E,F,I,B,UP,SIM,RUF "$script"
ruff format --no-cache --line-length 120 --check "$script"
mypy --strict --cache-dir "$CI_TOOLS/calendars/mypy" "$script"
python "$script"
