// Plays scenario.json with the TypeScript SDK on stdio and HTTP.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

interface Step {
  write?: Record<string, string>;
  tick?: string[];
  tool: string;
  arguments: Record<string, unknown>;
  expect: Record<string, unknown>;
  fields?: string[];
}

const scenario: Step[] = JSON.parse(readFileSync(join(import.meta.dirname, "scenario.json"), "utf8"));

function variable(name: string): string {
  return process.env[name] ?? assert.fail(`${name} is not set`);
}

async function play(name: string, client: Client): Promise<void> {
  const repository = join(homedir(), "dev", name);
  mkdirSync(repository, { recursive: true });
  // Once the tools are listed, the SDK checks each result against its output schema.
  await client.listTools();
  for (const step of scenario) {
    for (const [path, text] of Object.entries(step.write ?? {})) {
      writeFileSync(join(repository, path), text);
    }
    for (const file of (step.tick ?? []).map((path) => join(repository, path))) {
      writeFileSync(file, readFileSync(file, "utf8").replaceAll("[ ]", "[x]"));
    }
    const input = { repo_root: `~/dev/${name}`, ...step.arguments };
    const reply = await client.callTool({ name: step.tool, arguments: input });
    assert.ok(!reply.isError, JSON.stringify(reply));
    assert.partialDeepStrictEqual(reply.structuredContent, step.expect);
    assert.partialDeepStrictEqual(new Set(Object.keys(reply.structuredContent ?? {})), new Set(step.fields));
  }
  console.log(`ok ${name}`);
}

const transports: Record<string, () => Transport> = {
  stdio: () => new StdioClientTransport({ command: variable("OVERSEER_BIN"), args: ["mcp"] }),
  http: () =>
    new StreamableHTTPClientTransport(new URL(`http://${variable("OVERSEER_ADDRESS")}/mcp`), {
      requestInit: { headers: { Authorization: `Bearer ${variable("OVERSEER_TOKEN")}` } },
    }),
};

for (const [mode, revision] of [
  ["legacy", "2025-11-25"],
  ["auto", "2026-07-28"],
] as const) {
  for (const [kind, open] of Object.entries(transports)) {
    const client = new Client({ name: "phase-loop", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(open());
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    await play(`typescript ${kind} ${revision}`, client);
    await client.close();
  }
}
