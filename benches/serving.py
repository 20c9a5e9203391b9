"""`overseer serve` and a client for it, for the benchmarks that need them."""

import http.client
import json
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import harness

TOKEN = "benchmark"
HANDSHAKE = "2025-11-25"
STATELESS = "2026-07-28"


@contextmanager
def serve(overseer: str, home: harness.Home, *arguments: str) -> Iterator[tuple[str, int]]:
    """Gives the server's address and process id."""
    log = home.path / "serve.log"
    command = [overseer, "serve", "--bind", "127.0.0.1:0", *arguments]
    with log.open("w") as sink:
        process = subprocess.Popen(command, cwd=home.path, env=home.env | {"OVERSEER_TOKEN": TOKEN}, stderr=sink)
    try:
        while "\n" not in log.read_text() and process.poll() is None:
            time.sleep(0.01)
        yield json.loads(log.read_text().splitlines()[0])["address"], process.pid
    finally:
        process.terminate()
        process.wait()


def mebibytes(pid: int, measure: str) -> float:
    """`VmRSS` is what a process holds now, and `VmHWM` the most that it has. Linux only."""
    fields = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(fields[measure].split()[0]) / 1024


class Client:
    """Streamable HTTP on one connection, with a session or without."""

    def __init__(self, address: str, revision: str) -> None:
        self.connection = http.client.HTTPConnection(address)
        self.revision = revision
        self.headers = {
            "Authorization": f"Bearer {TOKEN}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": revision,
        }
        if revision != STATELESS:
            identity = {"name": "benchmark", "version": "1"}
            greeting = {"protocolVersion": revision, "capabilities": {}, "clientInfo": identity}
            self.post({"id": 0, "method": "initialize", "params": greeting}, {})
            self.post({"method": "notifications/initialized"}, {})

    def post(self, message: Mapping[str, Any], headers: dict[str, str]) -> bytes:
        self.connection.request("POST", "/mcp", json.dumps({"jsonrpc": "2.0", **message}), self.headers | headers)
        response = self.connection.getresponse()
        if session := response.getheader("Mcp-Session-Id"):
            self.headers["Mcp-Session-Id"] = session
        body = response.read()
        assert response.status < 300, body
        return body

    def call(self, tool: str, arguments: Mapping[str, Any]) -> Any:
        parameters: dict[str, Any] = {"name": tool, "arguments": arguments}
        headers = {}
        if self.revision == STATELESS:
            prefix = "io.modelcontextprotocol/"
            parameters["_meta"] = {f"{prefix}protocolVersion": STATELESS, f"{prefix}clientCapabilities": {}}
            headers = {"Mcp-Method": "tools/call", "Mcp-Name": tool}
        body = self.post({"id": 1, "method": "tools/call", "params": parameters}, headers)
        # The answer is the only JSON in the body, whether or not events frame it.
        result = json.loads(body[body.index(b"{") : body.rindex(b"}") + 1])["result"]
        assert not result.get("isError"), result
        return result["structuredContent"]

    def close(self) -> None:
        if "Mcp-Session-Id" in self.headers:
            self.connection.request("DELETE", "/mcp", headers=self.headers)
            self.connection.getresponse().read()
        self.connection.close()
