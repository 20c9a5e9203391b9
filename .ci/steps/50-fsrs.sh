#!/usr/bin/env bash
# Review intervals against the Python implementation of FSRS.
set -euo pipefail
source .ci/python.sh

use_python fsrs==6.3.4 tzdata
lint_python tests/oracles/fsrs_intervals.py
python tests/oracles/fsrs_intervals.py
