#!/usr/bin/env node
// Starts the binary in the package that npm chose for this platform.
"use strict";

const { spawn } = require("node:child_process");
const path = require("node:path");

/** @returns {string} */
function findBinary() {
  const name = `${require(path.join(__dirname, "../package.json")).name}-${process.platform}-${process.arch}`;
  try {
    const manifest = require.resolve(`${name}/package.json`);
    return path.join(path.dirname(manifest), require(manifest).bin.overseer);
  } catch {
    console.error(`error: the package ${name}, which holds overseer for this platform, is not installed`);
    console.error("help: install again without `--omit=optional`, or build overseer with cargo");
    return process.exit(2);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
/** @type {NodeJS.Signals[]} */
const passedOn = ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of passedOn) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => {
  console.error(`error: cannot start overseer: ${error.message}`);
  process.exit(2);
});
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 2;
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
