"""Plays scenario.json with the Python SDK on stdio and HTTP, and with a stock WebSocket client."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

Json = dict[str, Any]
Call = Callable[[str, Json], Awaitable[Json]]

ADDRESS = os.environ["OVERSEER_ADDRESS"]
HEADERS = {"Authorization": f"Bearer {os.environ['OVERSEER_TOKEN']}"}
SCENARIO: list[Json] = json.loads(Path(__file__).with_name("scenario.json").read_text())
REVISIONS = {"legacy": "2025-11-25", "auto": "2026-07-28"}


def holds(expected: object, actual: object) -> bool:
    """Objects may have more keys than expected; lists have just the items expected."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return all(key in actual and holds(value, actual[key]) for key, value in expected.items())
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(holds, expected, actual))
    return expected == actual


async def play(name: str, call: Call) -> None:
    repository = Path.home() / "dev" / name
    repository.mkdir(parents=True)
    for step in SCENARIO:
        for path, text in step.get("write", {}).items():
            (repository / path).write_text(text)
        for path in step.get("tick", []):
            (repository / path).write_text((repository / path).read_text().replace("[ ]", "[x]"))
        result = await call(step["tool"], {"repo_root": f"~/dev/{name}", **step["arguments"]})
        assert holds(step["expect"], result), f"{name}: {step['tool']} gave {result}"
        assert set(step.get("fields", [])) <= set(result), f"{name}: {step['tool']} gave {result}"
    print(f"ok {name}")


@asynccontextmanager
async def sdk(client: Client, revision: str) -> AsyncIterator[Call]:
    async def call(tool: str, arguments: Json) -> Json:
        result = await client.call_tool(tool, arguments)
        assert not result.is_error and isinstance(result.structured_content, dict), result
        return result.structured_content

    async with client:
        assert client.protocol_version == revision, client.protocol_version
        yield call


@asynccontextmanager
async def websocket() -> AsyncIterator[Call]:
    url, ids = f"ws://{ADDRESS}/ws", count()
    async with connect(url, additional_headers=HEADERS, subprotocols=[Subprotocol("mcp")], proxy=None) as socket:

        async def ask(method: str, params: Json) -> Any:
            request = {"jsonrpc": "2.0", "id": next(ids), "method": method, "params": params}
            await socket.send(json.dumps(request, indent=2))
            return json.loads(await socket.recv())["result"]

        async def call(tool: str, arguments: Json) -> Json:
            return dict((await ask("tools/call", {"name": tool, "arguments": arguments}))["structuredContent"])

        identity = {"name": "phase-loop", "version": "1"}
        await ask("initialize", {"protocolVersion": REVISIONS["legacy"], "capabilities": {}, "clientInfo": identity})
        await socket.send(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}))
        yield call


async def main() -> None:
    stdio = StdioServerParameters(command=os.environ["OVERSEER_BIN"], args=["mcp"], env=dict(os.environ))
    for mode, revision in REVISIONS.items():
        async with sdk(Client(stdio, mode=mode), revision) as call:
            await play(f"python stdio {revision}", call)
        async with httpx2.AsyncClient(headers=HEADERS, timeout=60, trust_env=False) as http:
            transport = streamable_http_client(f"http://{ADDRESS}/mcp", http_client=http)
            async with sdk(Client(transport, mode=mode), revision) as call:
                await play(f"python http {revision}", call)
    async with websocket() as call:
        await play("python websocket", call)


if __name__ == "__main__":
    asyncio.run(main())
