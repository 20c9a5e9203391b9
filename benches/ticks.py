"""Prints the phantom ticks that `verify --no-commands` reports at the commits that ticked boxes, for labelling.

Usage: python3 benches/ticks.py [--count N] REPOSITORY ...

Takes the earliest such commits of each repository, which may be bare and is left as it is. Prints lines of JSON.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import binary, home

PLANS = ("*tasks.md", "*.planning/ROADMAP.md", "*PHASES.md")
# GSD marks a plan as done by writing its summary.
SUMMARIES = "*.planning/phases/*SUMMARY.md"


def ticking_commits(repository: Path, count: int) -> list[str]:
    def search(*arguments: str) -> list[str]:
        log = ["git", "-C", str(repository), "log", "--all", "--min-parents=1", "--max-parents=1", "--no-renames"]
        # The search ends early in a repository that lacks some old files.
        found = subprocess.run([*log, "--format=%ct %h", *arguments], capture_output=True, check=False, text=True)
        return found.stdout.splitlines()

    dated = {*search("-G", r"\[[xX]\]", "--", *PLANS), *search("--diff-filter=A", "--", SUMMARIES)}
    return [line.split()[1] for line in sorted(dated)[:count]]


def reports(overseer: str, repository: Path, count: int) -> Iterator[tuple[str, Any]]:
    with home() as place, home() as user:
        place.run("git", "clone", "--quiet", "--shared", "--no-checkout", str(repository.resolve()), ".")
        user.configure({"packs": []})
        for commit in ticking_commits(repository, count):
            checkout = ["git", "checkout", "--quiet", "--force", commit]
            subprocess.run(checkout, cwd=place.path, env=user.env, capture_output=True, check=False)
            command = [overseer, "verify", "--base", "HEAD~1", "--no-commands", "--format", "json"]
            ran = subprocess.run(command, cwd=place.path, env=user.env, capture_output=True, check=False)
            report = json.loads(ran.stdout or "{}")
            if "findings" in report:
                yield commit, report
            else:
                print(f"{repository} {commit}: no report: {(ran.stderr or ran.stdout).decode()}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("repositories", nargs="+", type=Path)
    options, overseer = parser.parse_args(), binary()
    commits = ticks = phantoms = 0
    for repository in options.repositories:
        for commit, report in reports(overseer, repository, options.count):
            commits, ticks = commits + 1, ticks + len(report["items"])
            for finding in report["findings"]:
                if finding["rule"].startswith("ticks/"):
                    phantoms += finding["severity"] == "error"
                    print(json.dumps({"repository": str(repository), "commit": commit, **finding}), flush=True)
    print(f"{phantoms} of {ticks} ticks in {commits} commits are reported as errors", file=sys.stderr)


if __name__ == "__main__":
    main()
