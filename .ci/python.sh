# shellcheck shell=bash
# For steps that use Python.

# use_python PACKAGE...: puts an environment of the step's own first on PATH.
use_python() {
    python_home=$CI_TOOLS/python-$(basename "$0" .sh)
    python3 -m venv "$python_home"
    export PATH=$python_home/bin:$PATH PYTHONDONTWRITEBYTECODE=1
    pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0 "$@"
}

lint_python() {
    ruff check --no-cache "$@"
    ruff format --no-cache --check "$@"
    mypy --strict --cache-dir "$python_home/mypy" "$@"
}
