#!/usr/bin/env bash
# The benchmarks are linted here, and run by hand on a quiet machine.
set -euo pipefail
source .ci/python.sh

use_python
lint_python benches
