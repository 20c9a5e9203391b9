"""Ten rules on code, against `ast-grep scan`.

Usage: code.py REPOSITORY, a checkout of a TypeScript project. `ast-grep` must be on PATH (`pip install ast-grep-cli`).
Both must give the same matches. Nothing is written to the repository.
"""

import json
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import harness

ROUNDS = 7
GOAL = 4

RULES: dict[str, dict[str, Any]] = {
    "no-console": {"rule": {"pattern": "console.log($$$ARGS)"}},
    "no-debugger": {"rule": {"kind": "debugger_statement"}},
    "no-eval": {"rule": {"any": [{"pattern": "eval($CODE)"}, {"pattern": "new Function($$$)"}]}},
    "no-any-cast": {"rule": {"pattern": "$VALUE as any"}},
    "no-focused-test": {
        "rule": {"pattern": "$RUNNER.only($$$)"},
        "constraints": {"RUNNER": {"regex": "^(describe|it|test)$"}},
    },
    "no-process-env": {"rule": {"pattern": "process.env.$NAME"}},
    "no-ts-ignore": {"rule": {"kind": "comment", "regex": "@ts-ignore"}},
    "no-json-clone": {"rule": {"pattern": "JSON.parse(JSON.stringify($VALUE))"}},
    "no-bare-error": {"rule": {"pattern": "throw new Error($$$)"}},
    "no-timer-in-promise": {
        "rule": {"pattern": "setTimeout($$$)", "inside": {"pattern": "new Promise($$$)", "stopBy": "end"}},
    },
}

Match = tuple[str, str, int, int, int, int]


def theirs(output: bytes) -> set[Match]:
    """ast-grep counts lines and columns from 0."""
    matches = set()
    for found in map(json.loads, output.splitlines()):
        start, end = found["range"]["start"], found["range"]["end"]
        place = (start["line"] + 1, start["column"] + 1, end["line"] + 1, end["column"] + 1)
        matches.add((found["ruleId"].removesuffix("-tsx"), found["file"], *place))
    return matches


def ours(output: bytes) -> set[Match]:
    findings = json.loads(output)["findings"]
    return {(f["rule"], f["path"], f["line"], f["column"], f["end_line"], f["end_column"]) for f in findings}


def main() -> None:
    repository, overseer = Path(sys.argv[1]).resolve(), harness.binary()
    with harness.home() as home:
        files = "**/*.{ts,mts,cts,tsx}"
        rules = [{"id": name, "files": files, "each_code": rule, "exists": False} for name, rule in RULES.items()]
        home.configure({"packs": [], "rules": rules})
        documents = [
            json.dumps({"id": name + suffix, "language": language, **rule})
            for name, rule in RULES.items()
            for language, suffix in [("typescript", ""), ("tsx", "-tsx")]
        ]
        inline = "\n---\n".join(documents)
        commands = [
            [overseer, "check", "--format", "json"],
            ["ast-grep", "scan", "--inline-rules", inline, "--json=stream", "--no-ignore", "hidden"],
        ]
        seconds = [0.0, 0.0]

        def run(which: int, command: Sequence[str]) -> bytes:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            output = subprocess.run(command, cwd=repository, env=home.env, stdout=subprocess.PIPE, check=False).stdout
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            seconds[which] += after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            return output

        found, expected = ours(run(0, commands[0])), theirs(run(1, commands[1]))
        if found != expected or not expected:
            sys.exit(f"{len(expected)} matches are expected, and these differ: {sorted(found ^ expected)[:10]}")
        own, other = harness.medians([lambda: run(0, commands[0]), lambda: run(1, commands[1])], ROUNDS)

    print(f"{len(found)} matches in {len({match[1] for match in found})} files, the same from both\n")
    print("| overseer | ast-grep | Times as fast | By CPU time |\n|---|---|---|---|")
    print(f"| {own:.0f} ms | {other:.0f} ms | {other / own:.1f} | {seconds[1] / seconds[0]:.1f} |")
    harness.conclude(f"{GOAL} times as fast as ast-grep", other / own >= GOAL)


if __name__ == "__main__":
    main()
