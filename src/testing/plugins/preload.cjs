// @ts-check
// Loaded into every Node.js process of a test run, to have whichever is a test runner report.
"use strict";

const { ChildProcess } = require("node:child_process");
const EventEmitter = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { isMainThread } = require("node:worker_threads");
const { run, stem, record, isNested, claimChildren, launch } = require("./journal.cjs");

/** @typedef {{runner: string, scripts: string[], when?: string, unless: string[], arguments: string[],
 *             env: Record<string, string>, stdout: boolean}} Launcher */

/** @param {string} script @returns {boolean} whether the table knows the script as a runner */
function askForReport(script) {
  /** @type {Launcher[]} */
  const launchers = JSON.parse(fs.readFileSync(path.join(run, "launchers.json"), "utf8"));
  const words = process.argv.slice(2);
  const has = (/** @type {string} */ word) => words.some((given) => given.split("=")[0] === word);
  const row = launchers.find(
    ({ scripts, when, unless }) =>
      scripts.some((end) => script.endsWith(`/${end}`)) && (!when || has(when)) && !unless.some(has),
  );
  if (!row) return false;
  launch(row.runner);
  if (row.arguments.length > 0) claimChildren();
  const report = `${stem}.report`;
  const end = process.argv.includes("--") ? process.argv.indexOf("--") : process.argv.length;
  process.argv.splice(end, 0, ...row.arguments.map((word) => word.replace("{report}", report)));
  for (const [name, value] of Object.entries(row.env)) process.env[name] = value.replace("{report}", report);
  if (row.stdout) {
    const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = (/** @type {string | Uint8Array} */ chunk, /** @type {any[]} */ ...rest) => {
      fs.appendFileSync(report, chunk);
      return write(chunk, ...rest);
    };
  }
  return true;
}

/** @param {EventEmitter} runner */
function followMocha(runner) {
  const place = (/** @type {any} */ test) => ({ file: test.file ?? test.parent?.file, name: test.titlePath() });
  runner.on("test", (test) => record("start", place(test)));
  runner.on("pass", (test) => record("case", { ...place(test), status: "passed" }));
  runner.on("pending", (test) => record("case", { ...place(test), status: "skipped" }));
  runner.on("fail", (test, error) => {
    record("case", { ...place(test), status: "failed", message: String(error?.message ?? error) });
    if (test.ctx?.currentTest) record("finish", place(test.ctx.currentTest));
  });
}

/** @param {EventEmitter} events @param {string} script */
function followNodeTest(events, script) {
  /** @type {string[]} */
  const names = [];
  /** @type {string[]} */
  const running = [];
  let lastNesting = 0;
  events.on("test:dequeue", ({ name, nesting, file = script }) => {
    if (nesting > 0) record("finish", { file, name: [running[nesting - 1] ?? ""] });
    running[nesting] = name;
    record("start", { file, name: [name] });
  });
  events.on("test:start", ({ name, nesting }) => names.splice(nesting, Infinity, name));
  const conclude = (/** @type {any} */ { name, nesting, file = script, line, skip, todo, expectFailure, details }) => {
    record("finish", { file, name: [name] });
    const { error, type } = details ?? {};
    const isGroup = type === "suite" || lastNesting > nesting;
    const isFile = path.resolve(name) === file;
    lastNesting = nesting;
    const status = todo ? "skipped" : error ? "failed" : skip || expectFailure ? "skipped" : "passed";
    if ((isGroup || isFile) && (status === "passed" || error?.failureType === "subtestsFailed")) return;
    const message = error && String(error.cause?.message ?? error.message);
    record("case", { file, line, name: isFile ? [] : names.slice(0, nesting + 1), status, message });
  };
  events.on("test:pass", conclude).on("test:fail", conclude);
}

/** Both announce their tests as events, whatever started them and whichever reporters they were given.
 * @param {string} script @param {boolean} isLaunched */
function awaitEvents(script, isLaunched) {
  const { emit } = EventEmitter.prototype;
  const isTestFile = Boolean(process.env.NODE_TEST_CONTEXT);
  let isFollowing = false;
  let hasFailedTest = false;
  if (isTestFile) {
    launch("node");
    claimChildren();
    process.on("exit", (code) => {
      const status = Number(process.exitCode ?? code) === 0 ? "passed" : "failed";
      if (!isFollowing || (status === "failed" && !hasFailedTest)) record("case", { file: script, name: [], status });
    });
  }
  /** @this {EventEmitter & {suite?: {root?: boolean}}} @param {string | symbol} type @param {any[]} data */
  EventEmitter.prototype.emit = function (type, ...data) {
    const isMocha = type === "start" && this.suite?.root === true;
    const isNodeTest = this.constructor?.name === "TestsStream" && String(type).startsWith("test:");
    if (!isFollowing && (isMocha || isNodeTest)) {
      isFollowing = true;
      if (!isLaunched && !isTestFile) launch(isMocha ? "mocha" : "node");
      claimChildren();
      if (isMocha) followMocha(this);
      else followNodeTest(this, script);
    }
    hasFailedTest ||= type === "test:fail" && !data[0]?.todo;
    return emit.call(this, type, ...data);
  };
}

/** A script that sets NODE_OPTIONS drops this file, and the shim puts it back. Yarn would hide the shim. */
function keepShimFirst() {
  const shim = path.join(run, "shims", "node") + path.delimiter;
  const prototype = /** @type {any} */ (ChildProcess.prototype);
  const { spawn } = prototype;
  prototype.spawn = function (/** @type {{envPairs?: string[]}} */ options) {
    if (!isNested()) options.envPairs &&= options.envPairs.map((pair) => pair.replace(/^PATH=/, (key) => key + shim));
    return spawn.call(this, options);
  };
}

// `node --test` only collects what the processes of its files report, unless it runs them itself.
const isCollector = process.execArgv.includes("--test") && !/isolation[= ]none/.test(process.execArgv.join(" "));
if (isMainThread && !isNested() && !isCollector) {
  const given = process.argv[1] ?? "";
  const script = fs.existsSync(given) ? fs.realpathSync(given) : given;
  const isLaunched = askForReport(script.replaceAll("\\", "/"));
  if (!isNested()) awaitEvents(script, isLaunched);
  keepShimFirst();
}
