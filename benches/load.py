"""50 clients read and write 10 repositories through one server: `python3 benches/load.py [ROUNDS]`."""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import harness
from serving import HANDSHAKE, STATELESS, Client, mebibytes, serve

CLIENTS = 50
REPOSITORIES = 10
FILES = 80
PHASES = [{"name": "Build", "deliverables": ["never-written.md"]}, {"name": "Ship", "tasks": ["Announce it"]}]


def task(client: int) -> str:
    return f"Task of client {client:02}"


def visit(address: str, round_number: int, number: int) -> list[float]:
    """A new client reopens its task and ticks it again, so plans keep their size. Gives each call's time."""
    client, item = Client(address, STATELESS if number // REPOSITORIES % 2 else HANDSHAKE), task(number)
    calls: list[tuple[str, dict[str, object]]] = [
        ("status", {}),
        ("update_phases", {"operations": [{"op": "untick" if round_number else "add_item", "item": item}]}),
        ("check_compliance", {}),
        ("run_phase", {"aggression_level": "conservative"}),
        ("update_phases", {"operations": [{"op": "tick", "item": item, "evidence": f"Round {round_number}"}]}),
        ("phase_status", {}),
        ("advance_phase", {}),
    ]
    times = []
    for tool, arguments in calls:
        began = time.perf_counter()
        client.call(tool, {"repo_root": f"repo{number % REPOSITORIES}", **arguments})
        times.append((time.perf_counter() - began) * 1000)
    client.close()
    return times


def verify(address: str, round_number: int) -> None:
    """Each plan holds exactly its own clients' tasks, ticked in this round."""
    client = Client(address, STATELESS)
    for repository in range(REPOSITORIES):
        items = client.call("phase_status", {"repo_root": f"repo{repository}", "limit": 1000})["items"]
        found = {(item["text"], item["evidence"]) for item in items if item["state"] == "attested"}
        assert found == {(task(number), f"Round {round_number}") for number in range(repository, CLIENTS, REPOSITORIES)}
    client.close()


def main() -> None:
    overseer, rounds = harness.binary(), int(sys.argv[1]) if sys.argv[1:] else 200
    times: list[float] = []
    memory = []
    with harness.home() as home, serve(overseer, home) as (address, pid), ThreadPoolExecutor(CLIENTS) as pool:
        for repository in range(REPOSITORIES):
            for number in range(FILES):
                home.write(f"dev/repo{repository}/src/module_{number}.py", f"VALUE = {number}\n")
            Client(address, STATELESS).call("plan_project", {"repo_root": f"repo{repository}", "phases": PHASES})
        began = time.perf_counter()
        for round_number in range(rounds):
            for taken in pool.map(partial(visit, address, round_number), range(CLIENTS)):
                times += taken
            memory.append(mebibytes(pid, "VmRSS"))
            verify(address, round_number)
        seconds = time.perf_counter() - began
    quarters = [statistics.median(memory[rounds * part // 4 : rounds * (part + 1) // 4]) for part in range(4)]
    slowest = statistics.quantiles(times, n=100)[98]
    print(f"{len(times)} calls, {len(times) / seconds:.0f} a second, with no error and no lost update")
    print(f"Latency: median {statistics.median(times):.0f} ms, 99th percentile {slowest:.0f} ms")
    print("Memory in each quarter of the run:", ", ".join(f"{held:.0f} MiB" for held in quarters))
    harness.conclude("the last quarter holds at most 20% more than the second", quarters[3] <= quarters[1] * 1.2)


if __name__ == "__main__":
    main()
