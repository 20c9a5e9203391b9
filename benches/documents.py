"""Measures time and peak memory on large documents of every format, on many fixes and on many overrides."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from harness import Home, binary, conclude, home

MIB = 1 << 20
SIZES = (2_200_000, 22_000_000)
COUNTS = (300, 1_200, 3_000, 20_000)
# Ten times the input may take twelve times as long, beside this much noise.
GROWTH = 1.2
NOISE_SECONDS = 0.05


class Shape(NamedTuple):
    """A kind of file: its name, its parts in turn, a query for them, and what stands around them."""

    name: str
    part: Callable[[int], str]
    each: str
    opening: str = ""
    closing: str = ""

    def text(self, parts: int) -> str:
        return self.opening + "".join(map(self.part, range(parts))) + self.closing

    def text_of_size(self, size: int) -> str:
        return self.text(size // len(self.part(size // 10)))


def section(n: int) -> str:
    return f"## Part {n}\n\nSee [this](#part-{n}) and `code`.\n\n- [ ] task {n}\n\n```sh\nmake\n```\n\n"


def service(n: int) -> str:
    return f"  s{n}:\n    image: a:{n}\n    ports: [80, 443]\n    environment:\n      A: b\n"


YAML = Shape("services.yml", service, "$.services.*", "services:\n")
JSON = Shape("items.json", lambda n: f'  {{"id": {n}, "tags": ["a"], "ok": true}},\n', "$[*]", "[\n", "  {}\n]\n")
TOML = Shape("packages.toml", lambda n: f'[[package]]\nname = "p{n}"\nneeds = ["a", "b"]\n\n', "$.package[*]")
ENV = Shape("values.env", lambda n: f"KEY_{n}=value\n", "$.*")
SHAPES = [
    Shape("sections.md", section, "$.links[*]"),
    Shape("links.md", lambda n: f"[link {n}](#part-{n})\n", "$.links[*]"),
    Shape("table.md", lambda n: f"| {n} | `a` | [b](c.md) |\n", "$.links[*]", "| a | b | c |\n|---|---|---|\n"),
    YAML,
    JSON,
    Shape("numbers.json", lambda _: "1,", "$[-1]", "[", "1]"),
    TOML,
    ENV,
    Shape(
        "items.xml",
        lambda n: f'  <item id="{n}">\n    <name>item {n}</name>\n  </item>\n',
        "$.a.item[*]",
        "<a>",
        "</a>",
    ),
    Shape("sections.ini", lambda n: f"[part {n}]\nname = value\nsize = {n}\n", "$.*"),
    Shape("values.properties", lambda n: f"key.{n}=value\n", "$.*"),
    Shape("Dockerfile", lambda n: f"RUN make target-{n} --jobs 4\n", "$.instructions[*]", "FROM a\n"),
]


class Cost(NamedTuple):
    seconds: float
    mib: float


class Bench:
    def __init__(self, place: Home) -> None:
        self.overseer, self.place, self.met = binary(), place, True
        self.wanted = sys.argv[1] if len(sys.argv) > 1 else ""

    def run(self, command: str, settings: dict[str, Any], files: dict[str, str], exit_code: int) -> Cost:
        """Processor time, which other work on the machine does not change."""
        with home() as repository:
            for name, text in files.items():
                repository.write(name, text)
            self.place.configure({"formats": {"*.env": "dotenv"}, **settings})
            # A child's peak starts from its parent's size, so a fresh interpreter starts it.
            line = ["sh", "-c", '"$@" >/dev/null; echo $?', "sh", self.overseer, command, str(repository.path)]
            measure = [sys.executable, __file__, "--measure", *line]
            code, seconds, kib = self.place.run(*measure).split()
        assert int(code) == exit_code, (command, list(files)[:1], code)
        return Cost(float(seconds), int(kib) / 1024)

    def row(self, work: str, runs: Iterator[tuple[int, int, Cost]]) -> None:
        """Each run has the size of its input, the bytes of its largest document, and its cost."""
        if self.wanted not in work:
            return
        results = list(runs)
        (small, _, first), (large, _, last) = results[-2:]
        is_linear = last.seconds <= (first.seconds + NOISE_SECONDS) * GROWTH * large / small
        is_bounded = all(cost.mib <= 100 + 15 * size / MIB for _, size, cost in results)
        self.met &= is_linear and is_bounded
        figures = "; ".join(f"{amount:,}: {cost.seconds:.2f} s, {cost.mib:.0f} MiB" for amount, _, cost in results)
        print(f"| {work} | {figures} | {'met' if is_linear and is_bounded else 'MISSED'} |", flush=True)

    def reading(self, shape: Shape) -> Iterator[tuple[int, int, Cost]]:
        rules = [
            {"id": "located", "files": shape.name, "each": shape.each, "assert": "value != 1 and key != 7"},
            {
                "id": "last",
                "files": shape.name,
                "each": shape.each.replace("[*]", "[-1]"),
                "assert": "parent is iterable",
            },
            {"id": "loaded", "assert": f"load('{shape.name}') is not iterable"},
        ]
        for size in SIZES:
            text = shape.text_of_size(size)
            yield len(text), len(text), self.run("check", {"packs": [], "rules": rules}, {shape.name: text}, 1)

    def fixing(self, shape: Shape, check: dict[str, Any]) -> Iterator[tuple[int, int, Cost]]:
        rules = [{"id": "fixed", "files": shape.name, "each": shape.each, **check}]
        for count in COUNTS:
            text = shape.text(count)
            yield count, len(text), self.run("fix", {"packs": [], "rules": rules}, {shape.name: text}, 0)

    def overriding(self, change: Callable[[int], dict[str, Any]]) -> Iterator[tuple[int, int, Cost]]:
        rule = {"id": "named", "files": "**/*.js", "params": {"word": "old"}, "forbids": r"\b{{ params.word }}\b"}
        for count in COUNTS[0], COUNTS[2]:
            settings = {"rules": [rule], "overrides": [{"paths": f"p{n}/**", "rules": change(n)} for n in range(count)]}
            files = {f"p{n}/index.js": "export {};\n" for n in range(count)} | {"a.js": "old\n"}
            yield count, len(json.dumps(settings)), self.run("check", settings, files, 1)


def measure(command: list[str]) -> None:
    usage = os.wait4(subprocess.Popen(command).pid, 0)[2]
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def main() -> None:
    with home() as place:
        bench = Bench(place)
        print("| Work | Input: time, peak memory | |\n|---|---|---|")
        for shape in SHAPES:
            bench.row(f"query, `load` and locate in {shape.name}", bench.reading(shape))
        for shape in YAML, JSON, TOML:
            added = {"assert": "value.on is defined", "fix": {"at": "on", "set": "true"}}
            bench.row(f"`fix` adds to each node of {shape.name}", bench.fixing(shape, added))
        for shape in YAML, JSON, TOML, ENV:
            value = "'a'" if shape == ENV else "{'a': 1}"
            replaced = {"assert": f"value == {value}", "fix": {"set": value}}
            bench.row(f"`fix` sets each node of {shape.name}", bench.fixing(shape, replaced))
            removed = {"exists": False, "fix": {"remove": True}}
            bench.row(f"`fix` removes each node of {shape.name}", bench.fixing(shape, removed))
        bench.row("overrides of every rule's severity", bench.overriding(lambda _: {"*": "warning"}))
        bench.row("overrides of a parameter", bench.overriding(lambda n: {"named": {"params": {"word": f"w{n}"}}}))
    conclude("linear time, and under 100 MiB plus 15 times the largest document", bench.met)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2:])
    else:
        main()
