"""Times `status` on 20 and on 200 plans of each gated format, and `verify` of a change that ticks one box."""

import json
import subprocess
from collections.abc import Callable
from functools import partial

from harness import Home, binary, conclude, home, medians

SIZES = (20, 200)
PHASES = 6
TASKS = 10
ROUNDS = 9
# The plan's path, a phase's first line, and a task's id.
FORMATS: dict[str, tuple[str, str, Callable[[int, int], str]]] = {
    "spec-kit": ("specs/{:03}-part/tasks.md", "## Phase {0}: Part {0}", lambda p, t: f"T{p * TASKS + t:03}"),
    "OpenSpec": ("openspec/changes/part-{}/tasks.md", "## {0}. Part {0}", lambda p, t: f"{p}.{t}"),
    "Kiro": (".kiro/specs/part-{}/tasks.md", "- [ ] {0}. Part {0}", lambda p, t: f"{p}.{t}"),
}


def prepare(place: Home, name: str, plans: int) -> str:
    """A repository whose plans are half done, with one more box ticked since the last commit."""
    path, heading, task_id = FORMATS[name]
    folder = f"{name}-{plans}"
    lines = []
    for phase in range(1, PHASES + 1):
        place.write(f"{folder}/src/part{phase}.py", "size = 1\n")
        mark = "x" if phase <= PHASES // 2 else " "
        ids = (task_id(phase, n) for n in range(1, TASKS + 1))
        tasks = (f"- [{mark}] {task} Implement a step in src/part{phase}.py" for task in ids)
        lines += [heading.format(phase), *tasks, ""]
    text = "\n".join(lines)
    for plan in range(plans):
        place.write(f"{folder}/{path.format(plan)}", text)
    for arguments in ("init -q", "add -A", "commit -qm plans"):
        place.run("git", "-C", folder, *arguments.split())
    next_task = task_id(PHASES // 2 + 1, 1)
    place.write(f"{folder}/{path.format(0)}", text.replace(f"[ ] {next_task} ", f"[x] {next_task} "))
    return folder


def main() -> None:
    overseer = binary()
    worst = 0.0
    with home() as place:
        place.configure({"packs": []})

        def call(*arguments: str) -> None:
            done = subprocess.run([overseer, *arguments], cwd=place.path, env=place.env, stdout=subprocess.DEVNULL)
            assert done.returncode < 2

        print(f"| Command | {SIZES[0]} plans | {SIZES[1]} plans | Ratio |\n|---|---|---|---|")
        for name in FORMATS:
            folders = [prepare(place, name, plans) for plans in SIZES]
            assert json.loads(place.run(overseer, "status", folders[1], "--format=json"))["plans_total"] == SIZES[1]
            for command in (["status"], ["verify", "--no-commands"]):
                few, many = medians([partial(call, *command, folder, "--format=json") for folder in folders], ROUNDS)
                print(f"| `{command[0]}`, {name} | {few:.1f} ms | {many:.1f} ms | {many / few:.1f} |")
                worst = max(worst, many / few)
    conclude("ten times the plans take under ten times as long", worst < 10)


if __name__ == "__main__":
    main()
