"""Times the plan commands on 20 and on 200 phases, of 50 tasks each, and batches of 50 and 500 operations."""

import json
import subprocess
from collections.abc import Callable
from functools import partial

from harness import Home, binary, conclude, home, medians

TASKS = 50
SIZES = (20, 200)
ROUNDS = 9
COMMANDS = {
    "status, as written": "status prose-{}",
    "plan, as written": "plan prose-{} --dry-run",
    "status": "status plan-{}",
    "status --phase": "status plan-{} --phase 3",
    "run": "run plan-{} --dry-run",
    "advance": "advance plan-{} --dry-run",
    "update": "update add_item More plan-{} --dry-run",
    "sync-docs": "sync-docs plan-{} --dry-run",
    "check": "check plan-{}",
}
BATCH_SIZES = (50, 500)
# The operations at each place in a batch.
BATCHES: dict[str, Callable[[int], dict[str, object]]] = {
    "add_phase": lambda n: {"op": "add_phase", "name": f"Extra {n}"},
    "add_item": lambda n: {"op": "add_item", "item": f"Extra {n}"},
    "add_phase and move_phase": lambda n: (
        {"op": "move_phase", "phase_id": 2, "position": n} if n % 2 else {"op": "add_phase", "name": f"Extra {n}"}
    ),
    "add_phase and add_item": lambda n: (
        {"op": "add_item", "item": f"Extra {n}"} if n % 2 else {"op": "add_phase", "name": f"Extra {n}"}
    ),
}


def prose(phases: int) -> str:
    lines = ["# Plan"]
    for phase in range(1, phases + 1):
        lines += ["", f"## Phase {phase}: Part {phase} of the work", "", "Deliverables:", f"- src/part{phase}.txt", ""]
        lines += ["Tasks:", *(f"- [ ] Carry out step {task} of part {phase}" for task in range(TASKS))]
    return "\n".join(lines) + "\n"


def prepare(overseer: str, place: Home, phases: int) -> None:
    """Leaves the plan as written in `prose-N`, and in `plan-N` with all but two phases locked by their gates."""
    for phase in range(1, phases + 1):
        place.write(f"plan-{phases}/src/part{phase}.txt", "text\n")
    for folder in ("prose", "plan"):
        place.write(f"{folder}-{phases}/PHASES.md", prose(phases))
    place.run(overseer, "plan", f"plan-{phases}")
    plan = place.path / f"plan-{phases}/PHASES.md"
    plan.write_text(plan.read_text().replace("[ ]", "[x]", (phases - 2) * TASKS))
    for _ in range(phases - 2):
        place.run(overseer, "advance", f"plan-{phases}")
    assert json.loads(place.run(overseer, "status", f"plan-{phases}", "--format=json"))["current_phase"] == phases - 1


def main() -> None:
    overseer = binary()
    with home() as place:
        place.configure({"packs": []})
        for phases in SIZES:
            prepare(overseer, place, phases)

        def call(arguments: str) -> None:
            command = [overseer, *arguments.split(), "--format=json"]
            assert subprocess.run(command, cwd=place.path, env=place.env, stdout=subprocess.DEVNULL).returncode < 2

        print(f"| Command | {' | '.join(f'{phases * TASKS:,} tasks' for phases in SIZES)} | Growth |")
        print("|---|---|---|---|")
        worst = 0.0
        for name, command in COMMANDS.items():
            small, large = medians([partial(call, command.format(phases)) for phases in SIZES], ROUNDS)
            worst = max(worst, large / small)
            print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f}x |")

        print(f"\n| Batch | {' | '.join(f'{size} operations' for size in BATCH_SIZES)} | Growth |")
        print("|---|---|---|---|")
        place.write("batch/PHASES.md", prose(2))
        place.run(overseer, "plan", "batch")
        for name, operation in BATCHES.items():
            for size in BATCH_SIZES:
                place.write(f"{size}.json", json.dumps([operation(n) for n in range(size)]))
            updates = [f"update --operations {size}.json batch --dry-run" for size in BATCH_SIZES]
            small, large = medians([partial(call, update) for update in updates], ROUNDS)
            worst = max(worst, large / small)
            print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f}x |")
    conclude("ten times the plan or the batch costs at most twelve times the time", worst <= 12)


if __name__ == "__main__":
    main()
