"""What `verify` adds to the time of the test runs that it makes.

    benches/test_runs.py REPOSITORY COMMAND SOURCE_FILE TEST_FILE

The repository's dependencies must be installed, and COMMAND must be the one that overseer runs there.
Each file gets a blank line for the length of the benchmark.
"""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import binary, conclude, home, medians

ROUNDS = 5


@contextmanager
def edited(file: Path) -> Iterator[None]:
    original = file.read_bytes()
    file.write_bytes(original + b"\n")
    try:
        yield
    finally:
        file.write_bytes(original)


def main(repository: Path, command: str, source: str, test: str) -> None:
    verify = [binary(), "verify", "--trust", "--base", "HEAD"]
    with home() as place:
        env = {**os.environ, "XDG_CACHE_HOME": str(place.path), "XDG_CONFIG_HOME": str(place.path), "CI": "true"}

        def run(*words: str) -> None:
            subprocess.run(words, cwd=repository, env=env, check=True, capture_output=True)

        print("| Change | Runs | Alone | `verify` | Added | Repeated |\n|---|---|---|---|---|---|")
        shares = []
        for name, file, runs in (("code", source, 1), ("a test", test, 2)):
            with edited(repository / file):
                contenders = [lambda: run(*shlex.split(command)), lambda: run(*verify, "--fresh"), lambda: run(*verify)]
                alone, fresh, repeated = medians(contenders, ROUNDS)
            shares.append(fresh / (alone * runs) - 1)
            print(
                f"| {name} | {runs} | {alone * runs:.0f} ms | {fresh:.0f} ms | {shares[-1]:.0%} | {repeated:.0f} ms |"
            )
    conclude("under 10% added", max(shares) < 0.1)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:5])
