#!/usr/bin/env bash
# Recurrence rules and time-zone definitions against dateutil and zoneinfo.
set -euo pipefail
source .ci/python.sh

use_python python-dateutil==2.9.0.post0 types-python-dateutil tzdata
lint_python tests/oracles/recurrence.py
python tests/oracles/recurrence.py
