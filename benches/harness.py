"""What the benchmarks share: the binary, an empty home, and fair timing."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def binary() -> str:
    """`$OVERSEER_BIN`, or else a release build of this checkout."""
    if named := os.environ.get("OVERSEER_BIN"):
        return str(Path(named).resolve())
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "overseer")


class Home:
    """A folder in which programs run with nothing of the user's settings."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.env = {"PATH": os.environ["PATH"], "HOME": str(path), "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C.UTF-8"}
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.com"}

    def write(self, name: str, text: str) -> None:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def configure(self, settings: Mapping[str, Any]) -> None:
        self.write(".config/overseer/sentinel.yml", json.dumps(settings))

    def run(self, *command: str) -> bytes:
        return subprocess.run(command, cwd=self.path, env=self.env, stdout=subprocess.PIPE, check=True).stdout


@contextmanager
def home() -> Iterator[Home]:
    with tempfile.TemporaryDirectory(prefix="overseer-bench-") as path:
        yield Home(Path(path).resolve())


class Server:
    """`overseer mcp`, called over its standard streams."""

    def __init__(self, overseer: str, place: Home) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([overseer, "mcp"], cwd=place.path, env=place.env, stdin=pipe, stdout=pipe)
        client = {"name": "benchmark", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.send({"method": "notifications/initialized"})

    def send(self, message: Mapping[str, Any]) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def request(self, method: str, parameters: Mapping[str, Any]) -> Any:
        assert self.process.stdout
        self.send({"id": 1, "method": method, "params": parameters})
        return json.loads(self.process.stdout.readline())["result"]

    def call(self, tool: str, arguments: Mapping[str, Any]) -> Any:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        assert not result.get("isError"), result
        return result["structuredContent"]

    def close(self) -> None:
        self.process.communicate()


def medians(contenders: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Milliseconds for each. They take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, taken in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken[1:]) for taken in times]


def conclude(target: str, met: bool) -> None:
    print(f"\nTarget: {target}. {'Met' if met else 'MISSED'}.")
    sys.exit(0 if met else 1)
