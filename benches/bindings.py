"""The share of a plan's items that files, rules or proofs check with no edit, by format.

Usage: python3 benches/bindings.py FOLDER ...

Each folder is copied, and a PHASES.md in it adopted. Prints each item as JSON, so that its binding can be read.
"""

import json
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Home, binary, conclude, home

MOST_PLANS = 3
TARGETS = {"overseer": 0.1, "spec-kit": 0.5, "gsd": 0.5}


def call(overseer: str, place: Home, *arguments: str) -> Any:
    command = [overseer, *arguments, "--format=json"]
    ran = subprocess.run(command, cwd=place.path / "copy", env=place.env, capture_output=True, check=False)
    return json.loads(ran.stdout or "{}")


def items(overseer: str, folder: Path) -> Iterator[tuple[str, Any]]:
    with home() as place:
        place.configure({"packs": []})
        shutil.copytree(folder, place.path / "copy", symlinks=True, ignore=shutil.ignore_patterns(".git"))
        place.run("chmod", "-R", "u+w", "copy")
        if [plan["format"] for plan in call(overseer, place, "status").get("plans", [])] == ["overseer"]:
            call(overseer, place, "plan")
            # A phase that was done before its adoption is held to nothing.
            for phase in call(overseer, place, "status", "--limit=200").get("phases", []):
                if phase["status"] == "locked":
                    call(overseer, place, "update", "reopen", f"--phase={phase['id']}", "--reason=To be counted")
        for plan in call(overseer, place, "status").get("plans", [])[:MOST_PLANS]:
            status = ("status", f"--plan={plan['path']}", "--limit=200")
            for phase in call(overseer, place, *status).get("phases", []):
                for item in call(overseer, place, *status, f"--phase={phase['id']}").get("items", []):
                    yield plan["format"], item


def main() -> None:
    overseer, total, checked = binary(), Counter[str](), Counter[str]()
    for folder in sys.argv[1:]:
        for name, item in items(overseer, Path(folder)):
            is_checked = any(item.get(key) for key in ("files", "path", "rules"))
            total[name] += 1
            checked[name] += is_checked
            print(json.dumps({"folder": folder, "is_checked": is_checked, **item}))
    for name, count in total.items():
        print(f"{name}: {checked[name]} of {count} items, {checked[name] / count:.1%}")
    is_met = all(checked[name] >= share * total[name] for name, share in TARGETS.items())
    conclude("a tenth of a PHASES.md, and half of a spec-kit or GSD plan", is_met)


if __name__ == "__main__":
    main()
