"""Times the default packs on inputs that a careless rule is quadratic in, and on ten times as much."""

import json
import os
import subprocess
from collections.abc import Callable, Iterable

from harness import Home, binary, conclude, home

Files = dict[str, str]

SIZES = (2_000, 20_000)
ROUNDS = 3
GROWTH = 12
BASE_MIB = 100
TIMES_THE_LARGEST = 15


def lines(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def fragments(count: int) -> Files:
    return {"page.md": lines(f"## Step {n}.0: go\n\n[next](#step-{n}-0-go)\n" for n in range(count))}


def pages(count: int) -> Files:
    count //= 5
    prose = lines(f"## Part {part}\n\n{'Some words about it. ' * 25}\n" for part in range(40))
    return {f"docs/p{n}.md": f"{prose}[next](p{(n + 1) % count}.md#part-7) [home](/p0.md)\n" for n in range(count)}


def jobs(count: int) -> Files:
    steps = "[{run: 'echo ${{ env.A }}'}, {uses: actions/checkout@v5, with: {path: own}}, {uses: ./own}]"
    rows = (f"  j{n}: {{needs: J{max(n - 1, 0)}, runs-on: linux, steps: {steps}}}" for n in range(count))
    return {".github/workflows/ci.yml": f"on: issues\njobs:\n{lines(rows)}"}


def go_modules(count: int) -> Files:
    modules = [f"example.com/m{n} v1.0.0" for n in range(count)]
    requirements = lines(f"\t{module}" for module in modules)
    return {"go.mod": f"module a\nrequire (\n{requirements})\n", "go.sum": lines(f"{it} h1:a=" for it in modules)}


def npm_packages(count: int) -> Files:
    manifest = {key: {f"{key}{n}": "1" for n in range(count)} for key in ("dependencies", "devDependencies")}
    locked: dict[str, object] = {f"node_modules/{name}": {} for names in manifest.values() for name in names}
    return {"package.json": json.dumps(manifest), "package-lock.json": json.dumps({"packages": locked}, indent=2)}


def gems(count: int) -> Files:
    numbers = range(count)
    return {"Gemfile": lines(f"gem 'g{n}'" for n in numbers), "Gemfile.lock": lines(f"  g{n}" for n in numbers)}


def shown_conflicts(count: int) -> Files:
    return {"git.md": "```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n```\n\n" * count}


def macros(count: int) -> Files:
    return {"Cargo.toml": "[workspace]\n", "src/lib.rs": "mod tests {\n" + "    dbg!(a);\n" * count}


def stages(count: int) -> Files:
    rows = (f"FROM s{n} AS s{n + 1}\nENV A_TOKEN=$B\nCOPY . /app{n}" for n in range(count))
    return {"Dockerfile": f"FROM alpine:3 AS s0\n{lines(rows)}FROM scratch\n"}


def public_keys(count: int) -> Files:
    return {"search.js": lines(f"algolia({{apiKey: 'Hq4vT8nB{n}xRw7kLm'}});" for n in range(count))}


INPUTS: dict[str, Callable[[int], Files]] = {
    "fragment links in one page": fragments,
    "pages that link to each other (a fifth as many)": pages,
    "jobs of a workflow": jobs,
    "modules in go.sum": go_modules,
    "packages in package-lock.json": npm_packages,
    "gems in Gemfile.lock": gems,
    "conflicts shown in a manual": shown_conflicts,
    "macros in Rust tests": macros,
    "stages of a Dockerfile": stages,
    "public API keys in a script": public_keys,
}


def measure(overseer: str, place: Home) -> tuple[float, float]:
    """Milliseconds of CPU time, and peak memory in MiB."""
    command = [overseer, "check", "repository"]
    with subprocess.Popen(command, cwd=place.path, env=place.env, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 0
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024


def cost(overseer: str, files: Files) -> tuple[float, float, bool]:
    """The least time and memory of several runs, and whether that memory is within the limit."""
    with home() as place:
        largest_mib = max(map(len, files.values())) / 2**20
        while files:
            name, text = files.popitem()
            place.write(f"repository/{name}", text)
        times, peaks = zip(*(measure(overseer, place) for _ in range(ROUNDS)), strict=True)
    return min(times), min(peaks), min(peaks) <= BASE_MIB + TIMES_THE_LARGEST * largest_mib


def main() -> None:
    overseer, met = binary(), True
    print(f"| Input | {SIZES[0]:,} | {SIZES[1]:,} | Growth | Peak memory |\n|---|---|---|---|---|")
    for label, make in INPUTS.items():
        (small, _, _), (large, peak, fits) = (cost(overseer, make(size)) for size in SIZES)
        met = met and fits and large <= GROWTH * small
        print(f"| {label} | {small:.0f} ms | {large:.0f} ms | {large / small:.1f}x | {peak:.0f} MiB |", flush=True)
    memory = f"{BASE_MIB} MiB plus {TIMES_THE_LARGEST} times the largest file"
    conclude(f"ten times the input takes at most {GROWTH} times as long, in {memory}", met)


if __name__ == "__main__":
    main()
