"""Spawn to `initialize` reply, against a minimal server on the TypeScript SDK: `python3 benches/startup.py`."""

import json
import statistics
import subprocess
import time
from collections.abc import Sequence

import harness
from serving import HANDSHAKE, mebibytes

ROUNDS = 21
SDK = "@modelcontextprotocol/server@2.6.0"
MINIMAL_SERVER = """
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const server = new McpServer({ name: "minimal", version: "1" });
server.registerTool("hello", { description: "Says hello" }, () => ({ content: [{ type: "text", text: "Hello" }] }));
await server.connect(new StdioServerTransport());
"""
GREETING = {"protocolVersion": HANDSHAKE, "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}
REQUEST = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": GREETING}).encode() + b"\n"


def start(command: Sequence[str], home: harness.Home) -> tuple[float, float]:
    """Milliseconds until the reply, and peak memory by then."""
    pipe = subprocess.PIPE
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=home.path, env=home.env, stdin=pipe, stdout=pipe, bufsize=-1) as server:
        assert server.stdin and server.stdout
        server.stdin.write(REQUEST)
        server.stdin.flush()
        reply = server.stdout.readline()
        taken = (time.perf_counter() - began) * 1000
        assert json.loads(reply)["result"]["protocolVersion"] == HANDSHAKE
        return taken, mebibytes(server.pid, "VmHWM")


def main() -> None:
    overseer = harness.binary()
    with harness.home() as home:
        subprocess.run(["npm", "install", "--silent", "--prefix", home.path, SDK], check=True)
        home.write("minimal.mjs", MINIMAL_SERVER)
        home.configure({"conventions": {"service_prefix": "acme"}})
        # By its real path, so that no version manager's shim is timed.
        node = subprocess.run(["node", "-p", "process.execPath"], capture_output=True, text=True, check=True)
        servers = {"overseer": [overseer, "mcp"], "TypeScript SDK": [node.stdout.strip(), "minimal.mjs"]}
        rounds = [[start(command, home) for command in servers.values()] for _ in range(ROUNDS)]
    times = [statistics.median(taken for taken, _ in runs) for runs in zip(*rounds, strict=True)]
    peaks = [max(peak for _, peak in runs) for runs in zip(*rounds, strict=True)]
    print("| Server | To the reply | Peak memory |\n|---|---|---|")
    for name, taken, peak in zip(servers, times, peaks, strict=True):
        print(f"| {name} | {taken:.1f} ms | {peak:.1f} MiB |")
    ratio = times[1] / times[0]
    harness.conclude(f"10x faster (it is {ratio:.0f}x), under 20 MiB", ratio >= 10 and peaks[0] < 20)


if __name__ == "__main__":
    main()
