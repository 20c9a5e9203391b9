// @ts-check
// A reporter for Jest, Vitest and Jasmine. Each calls the methods that it knows.
"use strict";

const { record } = require("./journal.cjs");

/** @param {string} state */
const statusOf = (state = "") => (state.startsWith("pass") ? "passed" : state.startsWith("fail") ? "failed" : "skipped");

/** @param {{message?: string}[] | undefined} errors */
const messageOf = (errors) => errors?.map((error) => String(error.message ?? error)).join("\n");

/** @param {any} task @param {string[]} name */
function recordVitest(task, name) {
  const { state, errors } = task.result ?? {};
  const place = { file: (task.file ?? task).filepath, line: task.location?.line, name, message: messageOf(errors) };
  if (!task.tasks) record("case", { ...place, status: task.fails && state === "pass" ? "skipped" : statusOf(state) });
  else if (errors?.length) record("case", { ...place, status: "failed" });
  for (const child of task.tasks ?? []) recordVitest(child, [...name, child.name]);
}

class Reporter {
  /** @type {Map<string, any>} */
  #suites = new Map();
  #hasEnded = false;
  reporterCapabilities = { parallel: true };

  /** Jest. @param {{path: string}} test */
  onTestFileStart(test) {
    record("start", { file: test.path, name: [] });
  }

  /** @param {{path: string}} test @param {any} result */
  onTestFileResult({ path: file }, result) {
    record("finish", { file, name: [] });
    if (result.testExecError) record("case", { file, name: [], status: "failed", message: result.failureMessage });
    for (const { ancestorTitles, title, location, status, failing, failureMessages } of result.testResults) {
      const place = { file, line: location?.line, name: [...ancestorTitles, title] };
      const message = failureMessages.join("\n");
      record("case", { ...place, message, status: failing && status === "passed" ? "skipped" : statusOf(status) });
    }
  }

  /** Vitest. @param {{config: {includeTaskLocation?: boolean}}} vitest */
  onInit(vitest) {
    vitest.config.includeTaskLocation = true;
  }

  /** From version 3. @param {{task: any}[]} modules @param {Error[]} errors */
  onTestRunEnd(modules, errors) {
    const files = modules.map((module) => module.task);
    this.onFinished(files, errors);
  }

  /** @param {any[]} files @param {Error[]} errors */
  onFinished(files = [], errors = []) {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    for (const file of files) recordVitest(file, []);
    if (errors.length > 0) record("case", { name: [], status: "failed", message: messageOf(errors) });
  }

  /** Jasmine. @param {any} suite */
  suiteStarted(suite) {
    this.#suites.set(suite.fullName, suite);
  }

  /** @param {any} spec @returns {{file: string, name: string[]}} */
  #place(spec) {
    const parent = this.#suites.get(spec.fullName.slice(0, -spec.description.length - 1));
    return { file: spec.filename, name: parent ? [...this.#place(parent).name, spec.description] : [spec.description] };
  }

  /** @param {any} spec */
  specStarted(spec) {
    record("start", this.#place(spec));
  }

  /** @param {any} spec */
  specDone(spec) {
    record("case", { ...this.#place(spec), status: statusOf(spec.status), message: messageOf(spec.failedExpectations) });
  }

  /** @param {any} suite */
  suiteDone(suite) {
    if (suite.failedExpectations.length > 0) this.specDone(suite);
  }
}

// Jasmine loads this as its last helper, after any that clears the reporters.
/** @type {any} */ (globalThis).jasmine?.getEnv?.().addReporter(new Reporter());

module.exports = Reporter;
