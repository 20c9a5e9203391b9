"""The hook after an edit, against `git status`, under the default packs.

Usage: hooks.py REPOSITORY... Each is cloned. A source file is edited, then a test, and then a file is added.
"""

import json
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import harness

ROUNDS = 15
FACTOR = 2
ALLOWANCE_MS = 25
SOURCE = ["*.py", "*.ts", "*.js", "*.go", "*.rs", "*.java", "*.cs", "*.rb", "*.php", "*.ex"]
TEST = re.compile(r"(^|/)(tests?|spec)/|[._](test|spec)\.")


def event(name: str, work: Path, edited: Path) -> bytes:
    tool = {"tool_name": "Edit", "tool_input": {"file_path": str(edited)}}
    return json.dumps({"hook_event_name": name, "session_id": "bench", "cwd": str(work), **tool}).encode()


def files_to_edit(home: harness.Home, work: Path) -> dict[str, Path]:
    names = home.run("git", "-C", "work", "ls-files", "-z", *SOURCE).decode().split("\0")[:-1]
    tests, code = [name for name in names if TEST.search(name)], [name for name in names if not TEST.search(name)]
    chosen = {kind: work / among[len(among) // 2] for kind, among in [("source", code), ("test", tests)] if among}
    return {**chosen, "new file": chosen["source"].with_stem("added")}


def main() -> None:
    overseer, met = harness.binary(), True
    print("| Repository | Files | Edit | `git status` | Hook | Allowed |\n|---|---|---|---|---|---|")
    for origin in map(Path, sys.argv[1:]):
        with harness.home() as home:
            work = home.path / "work"
            home.run("git", "clone", "--quiet", str(origin.resolve()), "work")
            count = home.run("git", "-C", "work", "ls-files").count(b"\n")
            # Until the index is older than its files, git compares their contents each time.
            home.run("sh", "-c", "sleep 1; git -C work status")
            run = partial(subprocess.run, cwd=work, env=home.env, stdout=subprocess.DEVNULL, check=True)
            hook = [overseer, "claude", "hook", "run"]
            run(hook, input=event("SessionStart", work, work))
            for kind, file in files_to_edit(home, work).items():
                with file.open("a", encoding="utf-8") as edited:
                    edited.write("\n")
                after_edit = partial(run, hook, input=event("PostToolUse", work, file))
                status, answer = harness.medians([partial(run, ["git", "status"]), after_edit], ROUNDS)
                allowed = FACTOR * status + ALLOWANCE_MS
                met &= answer <= allowed
                print(f"| {origin.name} | {count} | {kind} | {status:.0f} ms | {answer:.0f} ms | {allowed:.0f} ms |")
    harness.conclude(f"{FACTOR} times `git status` plus {ALLOWANCE_MS} ms", met)


if __name__ == "__main__":
    main()
