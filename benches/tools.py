"""Times every tool through the command line, stdio and HTTP: `python3 benches/tools.py [REPOSITORY...]`.

With no argument it makes repositories of three sizes. A named one is cloned, never written to.
"""

import shlex
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import harness
from prose import Prose
from serving import HANDSHAKE, Client, serve

ROUNDS = 3
SIZES = [100, 2_000, 20_000]
HERE = {"repo_root": "~/dev/project"}
ENTRY = {"topic": "Borrowing", "description": "One writer or many readers", "quiz": ["How many writers?"]}
ENTRY_WORDS = "Borrowing --description 'One writer or many readers' --quiz 'How many writers?'"
TASK = {"op": "add_item", "item": "Measure"}

Step = tuple[str, dict[str, Any], str]

# Each tool, its arguments and its command, in an order in which those that write have work to do.
STEPS: list[Step] = [
    ("infer_phases", HERE, "infer"),
    ("plan_project", HERE, "plan"),
    ("status", HERE, "status"),
    ("phase_status", HERE | {"phase_id": 1}, "status --phase 1"),
    ("update_phases", HERE | {"operations": [TASK]}, "update add_item Measure"),
    ("run_phase", HERE, "run"),
    ("advance_phase", HERE, "advance"),
    ("check_compliance", HERE, "check --no-commands"),
    ("verify_work", HERE | {"no_commands": True}, "verify --no-commands"),
    ("flag_for_owner", HERE | {"reason": "Measure"}, "flag Measure"),
    ("fix", HERE | {"dry_run": True}, "fix --dry-run"),
    ("explain_rule", HERE | {"rule": "own/readme"}, "explain own/readme"),
    ("lint_repo", HERE, "lint"),
    ("sync_docs", HERE, "sync-docs"),
    ("generate_ci", HERE, "generate-ci"),
    ("secrets_template", HERE, "secrets-template"),
    ("env_map", HERE, "env-map"),
    ("list_commands", {}, "commands"),
    ("get_config", {}, "config"),
    ("run_prs", {}, "prs"),
    ("run_repos_status", {}, "repos status"),
    ("run_command", {"command": "true"}, "exec -- true"),
    ("run_note_search", {"query": "measure"}, "note search measure"),
    ("run_journal_context", {}, "journal context"),
    ("learning_draft", ENTRY, f"learning draft {ENTRY_WORDS}"),
    ("learning_add", ENTRY, f"learning add {ENTRY_WORDS}"),
    ("learning_edit", {"entry_id": 1, "source": "A book"}, "learning edit 1 --source 'A book'"),
    ("learning_due", {}, "learning due"),
    ("learning_search", {"query": "writer"}, "learning search writer"),
    ("learning_get", {"entry_id": 1}, "learning get 1"),
    ("learning_status", {}, "learning status"),
    ("learning_review", {"entry_id": 1, "rating": "good"}, "learning review 1 good"),
    ("learning_archive", {"entry_id": 1}, "learning archive 1"),
]


class EmptyGitHub(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"total_count": 0, "incomplete_results": false, "items": []}')

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing."""


def generate(home: harness.Home, files: int) -> None:
    prose = Prose(3)
    home.write("dev/project/package.json", '{"name": "project", "scripts": {"start": "node ."}}\n')
    for number in range(files):
        folder = f"dev/project/src/area-{number // 400}/part-{number // 20}"
        if number % 10 == 0:
            home.write(f"{folder}/notes-{number}.md", f"# Notes\n\n{prose.sentence()}\n")
        else:
            lines = "".join(f"// {prose.sentence()}\n" for _ in range(10))
            home.write(f"{folder}/file-{number}.js", f"{lines}export const port = process.env.PORT_{number % 7};\n")
    home.run("sh", "-ec", "cd dev/project; git init -q -b main; git add .; git -c gc.auto=0 commit -qm Start")


def play(home: harness.Home, take: Callable[[Step], object], times: dict[str, list[float]]) -> None:
    home.run("sh", "-ec", "cd dev/project; git checkout -q .; git clean -qfdx")
    shutil.rmtree(home.path / ".local", ignore_errors=True)
    for step in STEPS:
        began = time.perf_counter()
        take(step)
        times[step[0]].append((time.perf_counter() - began) * 1000)


def measure(overseer: str, home: harness.Home, title: str) -> None:
    def command_line(step: Step) -> None:
        command = [overseer, *shlex.split(step[2])]
        ran = subprocess.run(command, cwd=home.path / "dev/project", env=home.env, capture_output=True, check=False)
        # A check that could not read every file exits 2, and still reports.
        assert ran.returncode < 2 or ran.stdout, ran

    stdio = harness.Server(overseer, home)
    assert {tool["name"] for tool in stdio.request("tools/list", {})["tools"]} == {tool for tool, *_ in STEPS}
    with serve(overseer, home, "--toolsets", "phases,quality,workspace,learning") as (address, _):
        http = Client(address, HANDSHAKE)
        ways: list[Callable[[Step], object]] = [
            command_line,
            lambda step: stdio.call(step[0], step[1]),
            lambda step: http.call(step[0], step[1]),
        ]
        times: list[dict[str, list[float]]] = [defaultdict(list) for _ in ways]
        for _ in range(ROUNDS):
            for way, taken in zip(ways, times, strict=True):
                play(home, way, taken)
    stdio.close()
    print(f"\n| {title}, in ms | Command | stdio | HTTP |\n|---|---|---|---|")
    for tool, *_ in STEPS:
        print(f"| `{tool}` |", " | ".join(f"{statistics.median(taken[tool]):.1f}" for taken in times), "|")


def main() -> None:
    overseer = harness.binary()
    github = ThreadingHTTPServer(("127.0.0.1", 0), EmptyGitHub)
    threading.Thread(target=github.serve_forever, daemon=True).start()
    instance = {"name": "mock", "base_url": f"http://127.0.0.1:{github.server_port}", "token": "file:~/token"}
    settings = {
        "integrations": {"github": [instance]},
        "notes": {"vault": "~/dev/project"},
        "repo_dirs": ["~/dev"],
        "rules": [{"id": "own/readme", "files": "README.md", "exists": True}],
    }
    sources: list[Path | int] = [Path(name).resolve() for name in sys.argv[1:]] or [*SIZES]
    for source in sources:
        with harness.home() as home:
            home.configure(settings)
            home.write("token", "not-a-real-token")
            if isinstance(source, int):
                generate(home, source)
            else:
                home.run("git", "clone", "-q", str(source), "dev/project")
            measure(overseer, home, f"{source} files" if isinstance(source, int) else source.name)


if __name__ == "__main__":
    main()
