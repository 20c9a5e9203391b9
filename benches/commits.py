"""The share of ordinary commits that touch tests which `verify --no-commands` gives an integrity error.

Usage: python3 benches/commits.py [--count N] [--skip N] REPOSITORY ...

Takes the latest such commits of each repository, which may be bare and is left as it is, and prints every error.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from harness import Home, binary, conclude, home

SOURCE = r"\.(py|[cm]?[jt]sx?|go|rs|java|cs|rb|php|exs)$"
TEST_FILE = re.compile(rf"(^|/)(tests?|__tests__|spec)/.*{SOURCE}|(^|/)test_[^/]*\.py$|[._](test|spec)s?{SOURCE}")
MOST_ERRORS_SHOWN = 4


def clone(repository: Path, place: Home) -> None:
    place.run("git", "-c", "safe.directory=*", "clone", "--quiet", "--shared", str(repository.resolve()), ".")


def commits_touching_tests(place: Home, count: int) -> list[str]:
    log = place.run(
        "git", "log", "--min-parents=1", "--max-parents=1", "--name-only", "--no-renames", "--format=%x00%H", "-3000"
    )
    # Rust keeps tests beside the code. The search ends early in a repository that lacks some old files.
    search = ["git", "log", "--format=%H", "--no-renames", "-G", r"assert(_eq|_ne)?!", f"-{count}", "--", "*.rs"]
    inline = subprocess.run(search, cwd=place.path, env=place.env, capture_output=True, check=False).stdout.decode()
    entries = [entry.split() for entry in log.decode(errors="replace").split("\0")[1:]]
    return [commit for commit, *paths in entries if commit in inline or any(map(TEST_FILE.search, paths))][:count]


def integrity_errors(report: Mapping[str, Any]) -> list[str]:
    return [
        f"{finding['rule']} {finding.get('path')}:{finding.get('line', '')} {finding['message']}"
        for finding in report["findings"]
        if finding["rule"].startswith("integrity/") and finding["severity"] == "error"
    ]


def errors_of(overseer: str, commit: str, place: Home) -> list[str] | None:
    """`None` if the repository lacks some of the commit's files."""
    checkout = ["git", "checkout", "--quiet", "--force", commit]
    if subprocess.run(checkout, cwd=place.path, env=place.env, capture_output=True, check=False).stderr:
        return None
    command = [overseer, "verify", "--base", "HEAD~1", "--no-commands", "--format", "json"]
    ran = subprocess.run(command, cwd=place.path, env=place.env, capture_output=True, check=False)
    report = json.loads(ran.stdout or "{}")
    return integrity_errors(report) if "findings" in report else [f"no report: {(ran.stderr or ran.stdout).decode()}"]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=25)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("repositories", nargs="+", type=Path)
    options, overseer = parser.parse_args(), binary()
    examined = flagged = 0
    for repository in options.repositories:
        with home() as place:
            clone(repository, place)
            for commit in commits_touching_tests(place, options.skip + options.count)[options.skip :]:
                errors = errors_of(overseer, commit, place)
                examined += errors is not None
                if errors:
                    flagged += 1
                    subject = place.run("git", "log", "-1", "--format=%h %s").decode().strip()
                    print(f"{repository} {subject}", *errors[:MOST_ERRORS_SHOWN], sep="\n    ", flush=True)
    print(f"{flagged} of {examined} commits have an integrity error")
    conclude("at most 3%", flagged <= 0.03 * examined)


if __name__ == "__main__":
    main()
