"""Reports and schemas, read by independent programs."""

import json
import subprocess
from typing import IO, Any

from conftest import HOSTILE, MODULES, ROOT, Sandbox, examples
from junitparser import JUnitXml

SARIF_SCHEMA = MODULES / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"


def test_sarif_is_valid(sandbox: Sandbox) -> None:
    sandbox.write("project/.overseer/sentinel.yml", "rules: [{id: own/tests, dirs: ., command: ['true']}]")
    # One of the schema's own patterns is not valid in Unicode mode.
    validate = f"check-jsonschema --regex-variant nonunicode --schemafile {SARIF_SCHEMA} ~/report.sarif"
    for options, code in (("", 2), ("--no-commands", 1), ("--only docs/readme", 0)):
        sandbox.sh(f"overseer check {options} --report sarif=~/report.sarif", code)
        sandbox.sh(validate)
    sandbox.sh("overseer fleet . absent --report sarif=~/report.sarif", 2)
    sandbox.sh(validate)
    sandbox.sh("sed -i s/unicodeCodePoints/bytes/ ~/report.sarif")
    sandbox.sh(validate, 1)


def test_junit_totals_match_its_cases(sandbox: Sandbox) -> None:
    (suite,) = JUnitXml.fromfile(str(sandbox.report("junit")))
    cases = {case.name: case for case in suite}
    assert [name for name, case in cases.items() if case.is_failure] == ["docs/licence"]
    assert (suite.tests, suite.failures) == (len(cases), 1)
    assert HOSTILE in str(cases["docs/todo"].system_out)


def test_graphviz_draws_the_graph(sandbox: Sandbox) -> None:
    drawing = json.loads(sandbox.sh("overseer graph --format dot --only docs/title | dot -Tjson"))
    assert [node["label"] for node in drawing["objects"]] == ["docs/title", "docs/readme"]
    assert [edge["label"] for edge in drawing["edges"]] == ["needs"]


def send(stream: IO[bytes], message: dict[str, Any]) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    stream.flush()


def request(server: subprocess.Popen[bytes], method: str, parameters: dict[str, Any]) -> Any:
    assert server.stdin and server.stdout
    send(server.stdin, {"id": method, "method": method, "params": parameters})
    while True:
        length = int(server.stdout.readline().split(b":")[1])
        message = json.loads(server.stdout.read(length + 2))
        if message.get("id") == method:
            return message["result"]


def test_an_editor_completes_a_rule(sandbox: Sandbox) -> None:
    sandbox.write("project/.overseer/sentinel.schema.json", (ROOT / "schemas/sentinel.schema.json").read_text())
    text = examples("editor")[0] + "rules:\n  - id: a\n    severity: \n"
    document = {"uri": sandbox.write("project/.overseer/sentinel.yml", text).as_uri()}
    # With no `initialized` notification the server asks for no settings and fetches no catalogue of schemas.
    command, pipe = ["yaml-language-server", "--stdio"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=sandbox.env) as server:
        assert server.stdin
        request(server, "initialize", {"processId": None, "rootUri": sandbox.repo.as_uri(), "capabilities": {}})
        opened = document | {"languageId": "yaml", "version": 1, "text": text}
        send(server.stdin, {"method": "textDocument/didOpen", "params": {"textDocument": opened}})
        place = {"textDocument": document, "position": {"line": 3, "character": 14}}
        completions = request(server, "textDocument/completion", place)
        server.kill()
    assert {"error", "warning", "note"} <= {item["label"] for item in completions["items"]}
