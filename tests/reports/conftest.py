"""A repository with findings and a plan, in an empty home."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ["OVERSEER_BIN"]).resolve()
MODULES = Path(os.environ["REPORT_TOOLS"]) / "node_modules"
HOSTILE = "<script>.md"

CONFIG = """
packs: []
facts:
  pages: {files: "*.md"}
rules:
  - {id: docs/licence, files: LICENSE, exists: true}
  - {id: docs/todo, files: "*.md", forbids: 'TODO.*', message: '{{ match }}', severity: warning, when: facts.pages}
  - {id: docs/readme, files: README.md, exists: true}
  - {id: docs/title, files: README.md, contains: '^# ', needs: docs/readme, description: 'Has a "<title>" \\'}
"""

PLAN = """# Plan

## Phase 1: Start <img src=x onerror=alert(1)>

```yaml
id: 1
status: current
```

- [x] one
- [ ] two

## Phase 2: Finish

```yaml
id: 2
status: pending
```
"""


class Sandbox:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.repo = home / "project"
        self.env = {"HOME": str(home), "PATH": f"{BINARY.parent}:{os.environ['PATH']}", "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.com"}

    def write(self, path: str, text: str) -> Path:
        file = self.home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def sh(self, script: str, code: int = 0, **env: str) -> str:
        command = ["bash", "-ec", script]
        ran = subprocess.run(command, cwd=self.repo, env=self.env | env, capture_output=True, text=True, check=False)
        assert ran.returncode == code, ran.stdout + ran.stderr
        return ran.stdout

    def report(self, form: str) -> Path:
        return self.write(f"report.{form}", self.sh(f"overseer check --format {form}", 1))


@pytest.fixture
def sandbox(tmp_path: Path) -> Sandbox:
    place = Sandbox(tmp_path)
    place.write(".config/overseer/sentinel.yml", CONFIG)
    place.write("project/README.md", "# Project\nTODO write {this} up\n")
    place.write(f"project/{HOSTILE}", "TODO </p><script>alert(1)</script> \x1b é\n")
    place.write("project/PHASES.md", PLAN)
    place.sh("git init -q -b main && git add -A && git commit -qm 'Add files'")
    return place


def examples(tag: str) -> list[str]:
    """The manual's YAML blocks with this tag."""
    pages = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("ci.md", "fleets.md"))
    blocks: list[str] = re.findall(rf"^```yaml {tag}\n(.*?)^```", pages, re.MULTILINE | re.DOTALL)
    assert blocks, tag
    return blocks
