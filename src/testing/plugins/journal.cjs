// @ts-check
// Appends this process's events to a journal of the run. `src/testing/journal.rs` describes them.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const run = path.dirname(__dirname);
// A path with no extension: the journal adds one, and so does a report that the runner writes itself.
const stem = path.join(run, "journals", `${Date.now()}-${process.pid}`);
const { appendFileSync } = fs;

/** @param {string} event @param {object} fields */
function record(event, fields) {
  appendFileSync(`${stem}.jsonl`, `${JSON.stringify({ event, ...fields })}\n`);
}

/** Whether a runner started this process, whose tests are then some other test's sample data. */
function isNested() {
  return (process.env.OVERSEER_INSIDE ?? "").includes(run);
}

function claimChildren() {
  process.env.OVERSEER_INSIDE = `${process.env.OVERSEER_INSIDE ?? ""} ${run}`;
}

/** @param {string} runner */
function launch(runner) {
  record("launch", { runner, cwd: process.cwd() });
  process.on("exit", (code) => record("exit", { code: Number(process.exitCode ?? code) }));
}

module.exports = { run, stem, record, isNested, claimChildren, launch };
