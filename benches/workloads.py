"""The engine's workloads, each rule written once for overseer and once for alint."""

import random
from dataclasses import dataclass
from typing import Any

C_FILES = ["**/*.c", "**/*.h"]
BINDINGS = "Documentation/devicetree/bindings/**/*.yaml"
EVENTS = "tools/perf/pmu-events/arch/**/*.json"


@dataclass(frozen=True)
class Rule:
    id: str
    files: str | list[str]
    ours: dict[str, Any]
    theirs: dict[str, Any]


def for_overseer(rules: list[Rule]) -> dict[str, Any]:
    return {"packs": [], "rules": [{"id": rule.id, "files": rule.files, **rule.ours} for rule in rules]}


def for_alint(rules: list[Rule]) -> dict[str, Any]:
    return {"version": 1, "rules": [{"id": r.id, "paths": r.files, "level": "error", **r.theirs} for r in rules]}


def named(id: str, files: str | list[str], pattern: str) -> Rule:
    return Rule(id, files, {"name": {"matches": pattern}}, {"kind": "filename_regex", "pattern": pattern})


def forbids(id: str, files: str | list[str], pattern: str) -> Rule:
    per_line = "(?m)" if pattern.startswith("^") else ""
    return Rule(id, files, {"forbids": pattern}, {"kind": "file_content_forbidden", "pattern": per_line + pattern})


def node_matches(id: str, files: str, query: str, pattern: str) -> Rule:
    theirs = {"kind": "json_path_matches", "if_present": True} if files == EVENTS else {"kind": "yaml_path_matches"}
    ours = {"each": query, "assert": f"value is matching('{pattern}')"}
    return Rule(id, files, ours, {**theirs, "path": query, "matches": pattern})


NAMES = [
    Rule("readme", ["README", "README.md"], {"exists": True}, {"kind": "file_exists", "root_only": True}),
    Rule("no-backups", ["**/*.bak", "**/*.orig", "**/*.swp"], {"exists": False}, {"kind": "file_absent"}),
    named("c-names", C_FILES, r"^[A-Za-z0-9_.+-]+$"),
    named("py-names", "**/*.py", r"^[a-z0-9_]+\.py$"),
    named("rs-names", "**/*.rs", r"^[a-z0-9_]+\.rs$"),
    named("sh-names", "**/*.sh", r"^[a-z0-9_.-]+$"),
]

SPDX = "SPDX-License-Identifier"
CONTENT = [
    forbids("aws-key", "**/*", r"AKIA[0-9A-Z]{16}"),
    forbids("github-token", "**/*", r"gh[pousr]_[A-Za-z0-9]{36}"),
    forbids("slack-token", "**/*", r"xox[baprs]-[0-9A-Za-z-]{10,}"),
    forbids("private-key", "**/*", r"-----BEGIN [A-Z ]*PRIVATE KEY-----"),
    forbids("conflict", "**/*", r"^<<<<<<< "),
    forbids("no-gets", C_FILES, r"\bgets\("),
    forbids("no-strtok", C_FILES, r"\bstrtok\("),
    forbids("no-hack", C_FILES, r"\bHACK\b"),
    forbids("no-ftp", "**/*.rst", r"ftp://"),
    Rule("spdx", C_FILES, {"contains": SPDX, "first_lines": 3}, {"kind": "file_header", "pattern": SPDX, "lines": 3}),
    Rule("trailing", C_FILES, {"text": {"trailing_whitespace": False}}, {"kind": "no_trailing_whitespace"}),
    Rule("final-newline", C_FILES, {"text": {"final_newline": True}}, {"kind": "final_newline"}),
    Rule("lf", C_FILES, {"text": {"line_endings": "lf"}}, {"kind": "line_endings", "target": "lf"}),
    Rule("width", C_FILES, {"text": {"max_width": 300}}, {"kind": "line_max_width", "max_width": 300}),
    Rule("bidi", C_FILES, {"forbids": r"[\x{202A}-\x{202E}\x{2066}-\x{2069}]"}, {"kind": "no_bidi_controls"}),
]

LEGACY = "$.properties.device_type"
DATA = [
    node_matches("dt-id", BINDINGS, "$['$id']", "^http://devicetree.org/schemas/"),
    node_matches("dt-title", BINDINGS, "$.title", "^[A-Z]"),
    node_matches("dt-maint", BINDINGS, "$.maintainers[*]", "@"),
    Rule("dt-nolegacy", BINDINGS, {"each": LEGACY, "assert": "false"}, {"kind": "yaml_path_absent", "path": LEGACY}),
    node_matches("pmu-name", EVENTS, "$[*].EventName", "^[A-Za-z0-9_.:=-]+$"),
    node_matches("pmu-code", EVENTS, "$[*].EventCode", "^0[xX]"),
]


def many_forbids(count: int) -> list[Rule]:
    """Token prefixes, banned calls and banned phrases in equal parts, made of words common in code."""
    words = ["read", "write", "lock", "alloc", "free", "copy", "init", "user"]
    words += ["page", "list", "device", "state", "buffer", "queue", "config", "legacy"]
    chance = random.Random(1)

    def pattern(index: int) -> str:
        first, second, third = chance.sample(words, 3)
        prefix = "".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=chance.randint(3, 6)))
        return [
            rf"{prefix}_[A-Za-z0-9]{{32}}",
            rf"\b{first}_{second}_{third}\(",
            rf"(?i)\b{first} the {second} {third}\b",
        ][index % 3]

    return [forbids(f"banned-{index}", "**/*", pattern(index)) for index in range(count)]


HARD_PATTERNS = {
    "one literal": r"\bstrtok\(",
    "ignoring case": r"(?i)password\s*=\s*\"[^\"]+\"",
    "no literal": r"[A-Z]{5}[0-9]{12}[a-z]{3}",
    "no literal, Unicode word boundaries": r"\b\w{90}\b",
}
