"""Times `overseer check` beside alint on the Linux source tree, having checked that their findings are equal.

Needs git and, unless --tree names a prepared tree, Debian's `apt-get`. Inputs are kept in --cache.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import workloads
from harness import ROOT, Home, Server, binary, conclude, home, medians
from workloads import Rule

ALINT = "alint==0.20.1"
PACKAGE = "linux-source-6.1"
SMALL_PART = "fs/btrfs"
SMALL_FILES = 80


def shell(script: str, folder: Path) -> None:
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True)


def prepare_tree(cache: Path) -> Path:
    """Without links, which alint follows, and without Debian's ignore block, which ignores everything."""
    tree = cache / PACKAGE
    if not (tree / ".git" / "index").exists():
        shell(f"apt-get download {PACKAGE}; dpkg-deb -x {PACKAGE}_*.deb deb; tar xf deb/usr/src/*.tar.xz", cache)
        shell("sed -i '/^# Debian packaging/,$d' .gitignore; find . -type l -delete; git init -q; git add -A", tree)
    return tree


def prepare_alint(cache: Path) -> str:
    if not (cache / "venv/bin/alint").exists():
        shell(f"{sys.executable} -m venv venv; venv/bin/pip install --quiet {ALINT}", cache)
    return str(cache / "venv/bin/alint")


def small_repository(tree: Path, place: Home) -> Path:
    small = place.path / "small"
    small.mkdir()
    for file in sorted((tree / SMALL_PART).glob("*.[ch]"), key=lambda file: file.stat().st_size)[:SMALL_FILES]:
        shutil.copy(file, small)
    shell("git init -q; git add -A", small)
    return small


class Bench:
    def __init__(self, overseer: str, alint: str, place: Home, rounds: int) -> None:
        self.overseer, self.alint, self.place, self.rounds = overseer, alint, place, rounds
        self.met = True

    def ours(self, name: str, rules: list[Rule], tree: Path) -> list[str]:
        self.place.write(f"{name}/sentinel.yml", json.dumps(workloads.for_overseer(rules)))
        return [self.overseer, "check", str(tree), "--config", f"{name}/sentinel.yml", "--format", "json"]

    def theirs(self, name: str, rules: list[Rule], tree: Path) -> list[str]:
        self.place.write(f"{name}/alint.yml", json.dumps(workloads.for_alint(rules)))
        return [self.alint, "check", "-c", f"{name}/alint.yml", "-f", "json", str(tree)]

    def run(self, command: list[str], output: int = subprocess.DEVNULL) -> bytes:
        done = subprocess.run(command, cwd=self.place.path, env=self.place.env, stdout=output, check=False)
        assert done.returncode in (0, 1), command
        return done.stdout

    def time(self, *commands: list[str], rounds: int | None = None) -> list[float]:
        return medians([partial(self.run, command) for command in commands], rounds or self.rounds)

    def peak_mib(self, command: list[str]) -> float:
        child = subprocess.Popen(command, cwd=self.place.path, env=self.place.env, stdout=subprocess.DEVNULL)
        return os.wait4(child.pid, 0)[2].ru_maxrss / 1024

    def row(self, work: str, figures: str, target: str, met: bool) -> None:
        self.met &= met
        print(f"| {work} | {figures} | {target} | {'met' if met else 'MISSED'} |", flush=True)

    def side_by_side(self, name: str, rules: list[Rule], tree: Path, target: float, rounds: int | None = None) -> float:
        ours, theirs = self.ours(name, rules, tree), self.theirs(name, rules, tree)
        found = {(f["rule"], f["path"]) for f in json.loads(self.run(ours, subprocess.PIPE))["findings"]}
        results = json.loads(self.run(theirs, subprocess.PIPE))["results"]
        expected = {(result["id"], v.get("path")) for result in results for v in result["violations"]}
        assert found == expected, f"{name}: the findings differ: {sorted(found ^ expected)[:10]}"
        mine, peer = self.time(ours, theirs, rounds=rounds)
        figures = f"{mine:.1f} ms, alint {peer:.1f} ms: {peer / mine:.1f}x ({len(found)} equal findings)"
        self.row(name, figures, f"{target}x", peer / mine >= target)
        return peer

    def repeated_call(self, tree: Path, full_run: float) -> None:
        self.place.configure(workloads.for_overseer(workloads.CONTENT))
        server, edited = Server(self.overseer, self.place), tree / "kernel" / "benchmark-edit.c"

        def call() -> int:
            return int(server.call("check_compliance", {"repo_root": str(tree)})["total"])

        before = call()

        def edit_and_call() -> None:
            edited.write_text(f"// SPDX-License-Identifier: MIT\n// HACK {time.time_ns()}\n")
            assert call() == before + 1

        try:
            [taken] = medians([edit_and_call], self.rounds)
        finally:
            edited.unlink()
            server.close()
        self.row(
            "content again after one edit, over stdio",
            f"{taken:.0f} ms: {full_run / taken:.1f}x",
            "12x",
            full_run / taken >= 12,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=ROOT / "target" / "bench")
    parser.add_argument("--tree", type=Path)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    cache = options.cache.resolve()
    cache.mkdir(parents=True, exist_ok=True)
    tree = options.tree.resolve() if options.tree else prepare_tree(cache)
    with home() as place:
        bench = Bench(binary(), prepare_alint(cache), place, options.rounds)
        print("| Work | Median | Target | |\n|---|---|---|---|")
        bench.side_by_side("names", workloads.NAMES, tree, 6)
        full_run = bench.side_by_side("content", workloads.CONTENT, tree, 7)
        bench.side_by_side("data", workloads.DATA, tree, 15)
        bench.side_by_side("small", workloads.CONTENT, small_repository(tree, place), 2, rounds=10 * options.rounds)
        bench.repeated_call(tree, full_run)
        few, many = bench.time(*(bench.ours(f"n{n}", workloads.many_forbids(n), tree) for n in (15, 150)))
        bench.row(
            "150 `forbids` rules",
            f"{many:.0f} ms, 15 rules {few:.0f} ms: {many / few:.2f}x",
            "2x at most",
            many <= 2 * few,
        )
        peak = bench.peak_mib(bench.ours("content", workloads.CONTENT, tree))
        bench.row("peak memory, content", f"{peak:.0f} MiB", "100 MiB", peak < 100)
        for name, pattern in workloads.HARD_PATTERNS.items():
            [taken] = bench.time(bench.ours("hard", [workloads.forbids("hard", "**/*", pattern)], tree), rounds=3)
            print(f"| one pattern, {name} | {taken:.0f} ms | | |", flush=True)
    conclude("every row", bench.met)


if __name__ == "__main__":
    main()
