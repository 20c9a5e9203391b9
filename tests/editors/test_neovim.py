"""Neovim, set up as the manual says, drives `overseer lsp`."""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pynvim  # type: ignore[import-untyped]
import pytest

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "editors.md"
PATIENCE_MS = 20_000
FILES = {
    ".overseer/sentinel.yml": """packs: []
facts: {team: {description: Who owns this, data: web}}
rules:
  - {id: local/no-print, files: "*.py", forbids: 'print\\(', fix: {replace: log(}}
  - {id: local/command, files: "*.py", command: [touch, ran]}
""",
    "app.py": "x = 1\n",
    "specs/001-shop/tasks.md": "## Phase 1: Setup\n\n- [x] T001 Create `docs/menu.md`\n- [x] T002 Ask the baker\n",
}


@pytest.fixture
def nvim(tmp_path: Path) -> Iterator[pynvim.Nvim]:
    project, programs = tmp_path / "project", tmp_path / "bin"
    for name, text in FILES.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, encoding="utf-8")
    programs.mkdir()
    (programs / "overseer").symlink_to(os.environ["OVERSEER_BIN"])
    setup = re.search(r"```lua\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert setup
    (tmp_path / "init.lua").write_text(setup[1], encoding="utf-8")
    clean = ["env", "-i", "-C", str(project), f"HOME={tmp_path}", f"PATH={programs}:{os.environ['PATH']}"]
    subprocess.run([*clean, "sh", "-ec", "git init -q; overseer trust"], check=True)
    editor = pynvim.attach("child", argv=[*clean, "nvim", "--embed", "--headless", "-n", "-u", f"{tmp_path}/init.lua"])
    yield editor
    with contextlib.suppress(EOFError):
        editor.quit()
    assert not (project / "ran").exists()


def until(nvim: pynvim.Nvim, expression: str, expected: object) -> None:
    """Lets Neovim work until a Lua expression has a value."""
    wait = f"local want = ...; vim.wait({PATIENCE_MS}, function() return vim.deep_equal({expression}, want) end)"
    assert nvim.exec_lua(f"{wait}; return {expression}", expected) == expected


def until_diagnostics(nvim: pynvim.Nvim, expected: list[list[object]]) -> None:
    until(nvim, "vim.tbl_map(function(d) return {d.code, d.lnum, d.col} end, vim.diagnostic.get(0))", expected)


def edit(nvim: pynvim.Nvim, name: str) -> None:
    nvim.command(f"edit {name}")
    until(nvim, "#vim.lsp.get_clients({bufnr = 0})", 1)


def test_a_typed_fault_is_shown_and_fixed(nvim: pynvim.Nvim) -> None:
    edit(nvim, "app.py")
    nvim.command("normal! o'😀é'; print(x)")
    until_diagnostics(nvim, [["local/no-print", 1, len("'😀é'; ".encode())]])
    nvim.exec_lua("vim.lsp.buf.code_action({apply = true})")
    until(nvim, "vim.fn.getline(2)", "'😀é'; log(x)")
    until_diagnostics(nvim, [])


def test_a_rule_is_written_with_help(nvim: pynvim.Nvim) -> None:
    edit(nvim, ".overseer/sentinel.yml")
    nvim.current.buffer.append(["  - id: local/new", "    assert: facts.tea"])
    until_diagnostics(nvim, [["overseer/config", 6, 12]])
    ask = """local at = {textDocument = {uri = vim.uri_from_bufnr(0)}, position = {line = 6, character = 20}}
        return select(2, next(vim.lsp.buf_request_sync(0, ..., at, 60000))).result"""
    assert "team" in [item["label"] for item in nvim.exec_lua(ask, "textDocument/completion")]
    nvim.current.buffer[6] = "    assert: facts.team"
    until_diagnostics(nvim, [])
    assert "Who owns this" in nvim.exec_lua(ask, "textDocument/hover")["contents"]["value"]


def test_a_plan_shows_the_state_of_its_items(nvim: pynvim.Nvim) -> None:
    edit(nvim, "specs/001-shop/tasks.md")
    labels = "vim.tbl_map(function(h) return h.inlay_hint.label end, vim.lsp.inlay_hint.get({bufnr = 0}))"
    until(nvim, labels, ["unmet", "attested"])
    until_diagnostics(nvim, [["overseer/ticks", 2, 0]])
    nvim.command("4s/x/ /")
    until(nvim, labels, ["unmet", "open"])
