"""`check --changed` after one edit, against a full check, under the default packs.

Usage: changed.py REPOSITORY... Each is cloned, and one of its source files gets a line more.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

import harness

ROUNDS = 9
GOAL = 2
SOURCE = ["*.py", "*.ts", "*.js", "*.go", "*.rs", "*.java", "*.cs", "*.rb", "*.php", "*.ex"]


def main() -> None:
    overseer, ratios = harness.binary(), []
    print("| Repository | Files | `check` | `check --changed` | Times as fast |\n|---|---|---|---|---|")
    for origin in map(Path, sys.argv[1:]):
        with harness.home() as home:
            home.run("git", "clone", "--quiet", str(origin.resolve()), "work")
            files = home.run("git", "-C", "work", "ls-files").count(b"\n")
            sources = home.run("git", "-C", "work", "ls-files", "-z", *SOURCE).decode().split("\0")[:-1]
            # Until the index is older than its files, git compares their contents each time.
            home.run("sh", "-c", "sleep 1; git -C work status")
            with (home.path / "work" / sources[len(sources) // 2]).open("a", encoding="utf-8") as edited:
                edited.write("\n")
            run = partial(subprocess.run, cwd=home.path / "work", env=home.env, stdout=subprocess.DEVNULL, check=False)
            commands = [[overseer, "check"], [overseer, "check", "--changed"]]
            full, changed = harness.medians([partial(run, command) for command in commands], ROUNDS)
        ratios.append(full / changed)
        print(f"| {origin.name} | {files} | {full:.0f} ms | {changed:.0f} ms | {full / changed:.1f} |")
    harness.conclude(f"{GOAL} times as fast, in the median", median(ratios) >= GOAL)


if __name__ == "__main__":
    main()
