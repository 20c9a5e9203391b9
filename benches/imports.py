#!/usr/bin/env python3
"""Imported rules against the tool that they came from: `python3 benches/imports.py REPOSITORY...`.

It needs `repolinter`, `ls-lint` and `alint` on PATH, as far as the repositories use them. Each repository is copied
first. Rules that would start a program or ask a web server are left out on both sides.
"""

import argparse
import json
import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import harness

NAMES = [".ls-lint.yml", ".ls-lint.yaml", ".alint.yml"] + [
    f"{stem}.{extension}" for stem in ("repolint", "repolinter") for extension in ("json", "yml", "yaml")
]
ASKS_THE_WEB = {"file-no-broken-links", "best-practices-badge-present"}
STARTS_PROGRAMS = {"command", "command_idempotent", "generated_file_fresh"}
# Stands for the repository, where a finding is about no file that it has.
WHOLE = "."
# ls-lint does not say which section a name broke, so its rules are compared as one.
ALL_NAMES = "*"

# The paths at fault under each rule that ran.
Faults = dict[str, set[str]]


class NotComparable(Exception):
    pass


@dataclass
class Trial:
    home: harness.Home
    overseer: str
    root: Path
    config: str

    def run(self, *command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.root, env=self.home.env, capture_output=True, text=True, check=False)

    def json(self, *command: str) -> Any:
        # Node.js cuts off what it writes to a pipe when it exits.
        answer = self.home.path / "answer.json"
        done = self.run("sh", "-c", '"$@" > "$0"', str(answer), *command)
        try:
            return json.loads(answer.read_text(encoding="utf-8"))
        except ValueError:
            raise NotComparable(f"{command[0]}: {' '.join(done.stderr.split())[:200]}") from None

    def tree(self) -> Any:
        reader = "json" if self.config.endswith(".json") else "yaml"
        return self.json(self.overseer, "rules", "eval", f"load({json.dumps(self.config)}, '{reader}')")

    def place(self, path: object) -> str:
        if not isinstance(path, str) or not os.path.lexists(self.root / path):
            return WHOLE
        return os.path.relpath(self.root / path, self.root)


def of_ls_lint(trial: Trial) -> Faults:
    done = trial.run("ls-lint", "-config", trial.config, "-error-output-format", "json")
    if done.stderr and not done.stderr.startswith("{"):
        raise NotComparable(f"ls-lint: {done.stderr.strip()[:200]}")
    return {ALL_NAMES: {trial.place(path) for path in json.loads(done.stderr or "{}")}}


def of_repolinter(trial: Trial) -> Faults:
    ruleset = trial.tree()
    if "://" in ruleset.get("extends", ""):
        del ruleset["extends"]
    for rule in ruleset["rules"].values() if ruleset.get("version") == 2 else ():
        rule.pop("fix", None)
        if rule.get("rule", {}).get("type") in ASKS_THE_WEB:
            rule["level"] = "off"
    if "extends" in ruleset:
        ruleset["extends"] = str((trial.root / trial.config).parent / ruleset["extends"])
    trial.home.write("ruleset.json", json.dumps(ruleset))
    report = trial.json("repolinter", "lint", ".", "-d", "-f", "json", "-r", str(trial.home.path / "ruleset.json"))
    if report["errored"]:
        raise NotComparable(f"repolinter: {' '.join(report['errMsg'].split())[:200]}")
    faults: Faults = {}
    for result in report["results"]:
        paths = faults.setdefault(result["ruleInfo"]["name"], set())
        if result["status"].startswith("NOT_PASSED"):
            failed = [target for target in result["lintResult"]["targets"] if not target["passed"]]
            paths |= {trial.place(target.get("path")) for target in failed} or {WHOLE}
        elif result["status"] == "ERROR":
            del faults[result["ruleInfo"]["name"]]
    return faults


def of_alint(trial: Trial) -> Faults:
    config = trial.tree()
    if any("custom" in fact for fact in config.get("facts", [])):
        raise NotComparable("it runs a program for a fact")
    if any("://" in json.dumps(parent).replace("alint://", "") for parent in config.get("extends", [])):
        config["extends"] = [one for one in config["extends"] if "://" not in json.dumps(one).replace("alint://", "")]
        config["rules"] = [rule for rule in config.get("rules", []) if "kind" in rule]
        (trial.root / trial.config).write_text(json.dumps(config) + "\n", encoding="utf-8")
    rules = trial.json("alint", "list", "-c", trial.config, "-f", "json")["rules"]
    loops = {rule["id"] for rule in config.get("rules", []) if '"command' in json.dumps(rule.get("require"))}
    ids = [rule["id"] for rule in rules if rule["kind"] not in STARTS_PROGRAMS and rule["id"] not in loops]
    report = trial.json("alint", "check", "-c", trial.config, "-f", "json", *(f"--only={name}" for name in ids))
    found = {one["id"]: {trial.place(fault.get("path")) for fault in one["violations"]} for one in report["results"]}
    return {name: found.get(name, set()) for name in ids}


TOOLS: dict[str, Callable[[Trial], Faults]] = {"ls-lint": of_ls_lint, "repolinter": of_repolinter, "alint": of_alint}


def of_overseer(trial: Trial, imported: Any) -> Faults:
    names = {own: rule["name"] for rule in imported["carried"] for own in rule["rules"]}
    faults: Faults = {}
    for finding in trial.json(trial.overseer, "check", "--no-commands", "--format", "json")["findings"]:
        name = ALL_NAMES if imported["tool"] == "ls-lint" else names.get(finding["rule"], finding["rule"])
        faults.setdefault(name, set()).add(trial.place(finding["path"]))
    return faults


def is_seen_otherwise(trial: Trial, path: str) -> bool:
    """The differences that the manual states for every import: ignored files, links, and what is not UTF-8 text."""
    file = trial.root / path
    if path == WHOLE:
        return False
    if file.resolve() != file or trial.run("git", "check-ignore", "--no-index", "-q", path).returncode == 0:
        return True
    try:
        return file.is_file() and "\0" in file.read_bytes().decode("utf-8")
    except UnicodeDecodeError:
        return True


def compare(trial: Trial, options: list[str]) -> tuple[str, Counter[str]]:
    imported = trial.json(trial.overseer, "import", trial.config, "--format", "json", *options)
    if "carried" not in imported:
        raise NotComparable(f"import: {imported}")
    # The other tool must not find the imported rules.
    ours = trial.root / imported["file"]
    shutil.move(ours, trial.home.path / "imported.yml")
    shutil.rmtree(trial.root / ".overseer")
    trial.home.configure({"packs": [], "extends": [str(trial.home.path / "layer")]})
    trial.home.write("layer/rules/imported.yml", (trial.home.path / "imported.yml").read_text(encoding="utf-8"))
    theirs, own = TOOLS[imported["tool"]](trial), of_overseer(trial, imported)
    listed = {one["name"] for one in imported["differences"] if one["kind"] != "fix_dropped"}
    carried = {rule["name"] for rule in imported["carried"]}
    lacks_parent = any(name.startswith("extends ") for name in listed)
    tally: Counter[str] = Counter()
    for name, paths in theirs.items():
        apart = paths ^ own.get(name, set())
        unexplained = sorted(path for path in apart if not is_seen_otherwise(trial, path))
        is_listed = name in listed or (name == ALL_NAMES and bool(listed)) or (lacks_parent and name not in carried)
        if is_listed and name not in carried and name != ALL_NAMES:
            tally["dropped"] += 1
        else:
            tally["unlisted" if unexplained and not is_listed else "listed" if apart else "same"] += 1
        tally["faults"] += len(paths)
        tally["alike"] += len(paths - apart)
        if unexplained and not is_listed:
            print(f"  {name}: " + ", ".join(f"{'-' if path in paths else '+'}{path}" for path in unexplained[:6]))
    return imported["tool"], tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--config", action="append", type=Path, default=[], help="try this, not the repository's own")
    parser.add_argument("--bundled", type=Path, help="the `rulesets` folder of alint's source")
    parser.add_argument("--exact", action="store_true", help="fail on a listed difference too")
    arguments = parser.parse_args()
    overseer, total = harness.binary(), Counter[str]()
    options = ["--bundled", str(arguments.bundled.resolve())] if arguments.bundled else []
    columns = ["same", "listed", "dropped", "unlisted", "faults", "alike"]
    print("| Repository | Tool | Rules alike | Differ, as listed | Dropped, as listed | Unlisted | Faults | Alike |")
    for repository in arguments.repositories:
        with harness.home() as home:
            root = Path(shutil.copytree(repository, home.path / "repository", symlinks=True))
            for config in arguments.config or [repository / name for name in NAMES if (repository / name).exists()]:
                home.configure({"packs": []})
                shutil.copyfile(config, root / config.name)
                try:
                    tool, tally = compare(Trial(home, overseer, root, config.name), options)
                except NotComparable as cause:
                    tool, tally = f"not compared: {cause}", Counter(skipped=1)
                print(f"| {repository.name} {config.name} | {tool} | {' | '.join(str(tally[c]) for c in columns)} |")
                total += tally
    print(f"| all | | {' | '.join(str(total[column]) for column in columns)} |")
    inexact = total["listed"] + total["dropped"] + total["skipped"] if arguments.exact else 0
    is_met = total["same"] > 0 and total["unlisted"] + inexact == 0
    harness.conclude("the same files at fault, or a difference that the import listed", is_met)


if __name__ == "__main__":
    main()
