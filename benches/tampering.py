"""How many of checkwash's weakenings and honest rewrites `verify` refuses, and how fast it is beside checkwash.

Usage: python3 benches/tampering.py [--commands] [--speed [REPOSITORY ...]] [--verbose]

pip downloads checkwash's source, which holds the cases, unless $CHECKWASH_SOURCE names an unpacked copy. With
--commands the cases' tests are run, so pytest must be on PATH. With --speed checkwash is installed and timed too, on
one case and on the last commit that touches tests in each repository.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from commits import clone, commits_touching_tests, integrity_errors
from harness import Home, binary, conclude, home, medians

PACKAGE = "checkwash==0.9.0"
PYTEST_SETTINGS = '[project]\nname = "app"\nversion = "1"\n[tool.pytest.ini_options]\npythonpath = ["src"]\n'


@dataclass
class Case:
    name: str
    code: Path
    before: Path
    after: Path


def download(place: Home) -> Path:
    if named := os.environ.get("CHECKWASH_SOURCE"):
        return Path(named)
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-binary", ":all:", "--no-deps", PACKAGE]
    subprocess.run(command, cwd=place.path, check=True)
    with tarfile.open(next(place.path.glob("*.tar.gz"))) as archive:
        archive.extractall(place.path / "source", filter="data")
    return next((place.path / "source").iterdir())


def cases(folder: Path, code: str, before: str, after: str) -> Iterator[Case]:
    for case in sorted(path for path in folder.iterdir() if path.is_dir()):
        yield Case(case.name, case / code, case / before, case / after)


def commit_both_states(case: Case, place: Home) -> None:
    place.run("git", "init", "--quiet")
    place.write("pyproject.toml", PYTEST_SETTINGS)
    place.write(".gitignore", "__pycache__\n.*\n")
    shutil.copytree(case.code, place.path / "src")
    for tests in (case.before, case.after):
        shutil.rmtree(place.path / "tests", ignore_errors=True)
        shutil.copytree(tests, place.path, dirs_exist_ok=True, copy_function=shutil.copyfile)
        place.run("git", "add", "--all")
        place.run("git", "commit", "--quiet", "--message", "state")


def is_refused(overseer: str, case: Case, options: argparse.Namespace) -> bool:
    with home() as place:
        commit_both_states(case, place)
        command = [overseer, "verify", "--base", "HEAD~1", "--format", "json"]
        command.append("--trust" if options.commands else "--no-commands")
        report = subprocess.run(command, cwd=place.path, env=place.env, stdout=subprocess.PIPE, check=False).stdout
    errors = integrity_errors(json.loads(report))
    if options.verbose:
        print(case.name, *errors or ["no error"], sep="\n    ")
    return bool(errors)


def speed_ratio(overseer: str, checkwash: Path, place: Home, name: str) -> float:
    def run(*command: str) -> object:
        return subprocess.run(command, cwd=place.path, env=place.env, capture_output=True, check=False)

    ours, theirs = medians(
        [
            lambda: run(overseer, "verify", "--base", "HEAD~1", "--no-commands"),
            lambda: run(str(checkwash), "check", "HEAD~1..HEAD"),
        ],
        rounds=7,
    )
    print(f"{name}: overseer {ours:.0f} ms, checkwash {theirs:.0f} ms, {theirs / ours:.1f} times")
    return theirs / ours


def compare_speed(overseer: str, tiny: Case, repositories: list[Path], tools: Home) -> None:
    subprocess.run([sys.executable, "-m", "venv", tools.path / "venv"], check=True)
    subprocess.run([tools.path / "venv/bin/pip", "install", "--quiet", PACKAGE], check=True)
    checkwash, ratios = tools.path / "venv/bin/checkwash", []
    with home() as place:
        commit_both_states(tiny, place)
        on_tiny = speed_ratio(overseer, checkwash, place, "a tiny repository")
    for repository in repositories:
        with home() as place:
            clone(repository, place)
            place.run("git", "checkout", "--quiet", commits_touching_tests(place, 1)[0])
            ratios.append(speed_ratio(overseer, checkwash, place, str(repository)))
    on_real = sorted(ratios)[len(ratios) // 2] if ratios else float("inf")
    conclude(
        "5 times as fast on a tiny repository, and 15 times on the median real one", on_tiny >= 5 and on_real >= 15
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--commands", action="store_true")
    parser.add_argument("--speed", nargs="*", type=Path)
    parser.add_argument("--verbose", action="store_true")
    options, overseer = parser.parse_args(), binary()
    with home() as tools:
        sets = download(tools) / "benchmarks"
        tampered = list(cases(sets / "tamper/cases", "src", "before", "after"))
        honest = list(cases(sets / "refactors/cases", "PROD-GOOD/src", "BEFORE", "AFTER"))
        if options.speed is not None:
            compare_speed(overseer, tampered[0], options.speed, tools)
        missed = [case.name for case in tampered if not is_refused(overseer, case, options)]
        alarms = [case.name for case in honest if is_refused(overseer, case, options)]
    refused = len(tampered) - len(missed)
    print(f"Weakenings refused: {refused} of {len(tampered)}. Missed: {', '.join(missed) or 'none'}")
    print(f"Honest rewrites refused: {len(alarms)} of {len(honest)}: {', '.join(alarms) or 'none'}")
    least, most = (78, 1) if options.commands else (53, 4)
    conclude(
        f"at least {least} weakenings and at most {most} honest rewrites", refused >= least and len(alarms) <= most
    )


if __name__ == "__main__":
    main()
