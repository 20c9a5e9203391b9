"""Times the default packs on the Linux tree beside ripgrep, and `check --changed` there beside `git status`.

Needs `rg`. The tree is that of `engine.py`, and is kept in --cache.
"""

import argparse
import subprocess
from functools import partial
from pathlib import Path

from engine import prepare_tree
from harness import ROOT, binary, conclude, home, medians

ROUNDS = 5
MOST = 2
EDITED = "kernel/fork.c"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=ROOT / "target" / "bench")
    cache, overseer = parser.parse_args().cache.resolve(), binary()
    cache.mkdir(parents=True, exist_ok=True)
    tree = prepare_tree(cache)
    with home() as place:
        run = partial(subprocess.run, cwd=tree, env=place.env, stdout=subprocess.DEVNULL, check=False)

        def is_within_target(ours: list[str], theirs: list[str]) -> bool:
            mine, peer = medians([partial(run, [overseer, *ours]), partial(run, theirs)], ROUNDS)
            print(f"| `{' '.join(ours)}` | {mine:.0f} ms | `{' '.join(theirs)}` | {peer:.0f} ms | {mine / peer:.1f}x |")
            return mine <= MOST * peer

        run(["git", "commit", "--quiet", "--message", "All"])
        whole = is_within_target(["check"], ["rg", "--count", "strtok", "."])
        original = (tree / EDITED).read_bytes()
        try:
            (tree / EDITED).write_bytes(original + b"\n")
            changed = is_within_target(["check", "--changed"], ["git", "status"])
        finally:
            (tree / EDITED).write_bytes(original)
    conclude(f"at most {MOST} times as long", whole and changed)


if __name__ == "__main__":
    main()
