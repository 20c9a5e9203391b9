"""A keystroke in `overseer lsp`, against a full check, under the default packs.

Usage: editor.py [REPOSITORY...] With none, it makes one of 5,000 files. A keystroke lasts from the change being sent
until the diagnostics of that version have been read.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import harness

FILES = 5_000
KEYSTROKES = 40
ROUNDS = 5
GOAL = 10
# Shorter than the pause after which the server looks at the whole repository again.
BETWEEN_KEYS = 0.08
KINDS = {
    "Source": ["*.py", "*.ts", "*.js", "*.go", "*.rs", "*.java"],
    "Markdown": ["*.md"],
    "YAML": ["*.yml", "*.yaml"],
    "Layer": [".overseer/sentinel.yml"],
}


class Editor:
    def __init__(self, overseer: str, home: harness.Home) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([overseer, "lsp"], cwd=home.path, env=home.env, stdin=pipe, stdout=pipe)
        self.send({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        self.receive()
        self.send({"method": "initialized", "params": {}})

    def send(self, message: Mapping[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split()[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def tell(self, method: str, document: Mapping[str, Any], **more: Any) -> tuple[float, list[str]]:
        """Milliseconds until that version of the document has its diagnostics, and their rules."""
        start = time.perf_counter()
        self.send({"method": f"textDocument/{method}", "params": {"textDocument": document, **more}})
        while (told := self.receive()["params"]).get("version") != document["version"]:
            pass
        return (time.perf_counter() - start) * 1000, [found["code"] for found in told["diagnostics"]]

    def type_in(self, file: Path) -> tuple[float, float]:
        """The time to open a file, and the median of keystrokes at its end."""
        text, uri = file.read_text(encoding="utf-8"), file.as_uri()
        opening, _ = self.tell("didOpen", {"uri": uri, "languageId": "plaintext", "version": 0, "text": text})
        end = {"line": 10**6, "character": 0}
        keys = ["\n# ", *"x" * KEYSTROKES, "\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"]
        answers = []
        for version, key in enumerate(keys, 1):
            change = {"range": {"start": end, "end": end}, "text": key}
            answers.append(self.tell("didChange", {"uri": uri, "version": version}, contentChanges=[change]))
            time.sleep(BETWEEN_KEYS)
        assert {"hygiene/merge-conflicts", "overseer/config"} & {*answers[-1][1]}, "the answer is not of this text"
        self.process.communicate()
        return opening, statistics.median(taken for taken, _ in answers)


def make_repository(home: harness.Home) -> None:
    home.write("work/pyproject.toml", '[project]\nname = "shop"\nversion = "1"\n')
    home.write("work/.overseer/sentinel.yml", "rules: [{id: own/readme, files: pyproject.toml, exists: true}]\n")
    for number in range(FILES - 2):
        stem = f"part{number // 50}/item{number}"
        if number % 10 == 0:
            sections = (f"## Step {n}\n\nSee [step {n}](#step-{n}) for what to do next.\n" for n in range(20))
            home.write(f"work/docs/{stem}.md", f"# Item {number}\n\n" + "\n".join(sections))
        elif number % 10 == 1:
            home.write(f"work/data/{stem}.yml", "".join(f"key{n}: {{size: {n}, name: item}}\n" for n in range(60)))
        else:
            functions = (f"def price_{n}(count):\n    total = count * {n}\n    return total\n" for n in range(40))
            home.write(f"work/src/{stem}.py", "\n\n".join(functions))
    home.run("sh", "-ec", "cd work; git init -q; git add -A; git commit -qm start")


def main() -> None:
    overseer, ratios = harness.binary(), []
    print("| Repository | Files | `check` | File | Opening | Keystroke | Times as fast |\n" + "|---" * 7 + "|")
    for origin in [Path(name) for name in sys.argv[1:]] or [Path()]:
        with harness.home() as home:
            if sys.argv[1:]:
                home.run("git", "clone", "--quiet", str(origin.resolve()), "work")
            else:
                make_repository(home)
            work, count = home.path / "work", home.run("git", "-C", "work", "ls-files").count(b"\n")
            # Until the index is older than its files, git compares their contents each time.
            home.run("sh", "-c", "sleep 1; git -C work status")
            check = partial(subprocess.run, [overseer, "check"], cwd=work, env=home.env, stdout=subprocess.DEVNULL)
            (full,) = harness.medians([check], ROUNDS)
            for kind, globs in KINDS.items():
                names = home.run("git", "-C", "work", "ls-files", "-z", *globs).decode().split("\0")[:-1]
                by_size = sorted((work / name for name in names), key=lambda file: file.stat().st_size)
                if not by_size:
                    continue
                opening, key = Editor(overseer, home).type_in(by_size[len(by_size) // 2])
                ratios.append(full / key)
                times = f"{full:.0f} ms | {kind} | {opening:.0f} ms | {key:.1f} ms | {full / key:.0f}"
                print(f"| {origin.name or 'generated'} | {count} | {times} |")
    harness.conclude(f"every kind of keystroke {GOAL} times as fast", min(ratios) >= GOAL)


if __name__ == "__main__":
    main()
