# Rows as `tests/it/testing/runners.rs` reads them.
- name: node --test reports each outcome through any wrapper
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    a.test.js: |
      const { describe, it, test } = require("node:test");
      describe("1 failing", () => {
        it("passes", () => console.log("not ok 1 - x\n# fail 1"));
        it("fails", () => { throw new Error("cracked") });
        it.skip("is skipped", () => {});
      });
      test("is known", { todo: true }, () => { throw new Error("later") });
      test("table", async (t) => { await t.test("row", { skip: true }, () => {}) });
      test("twin", () => {});
      test("twin", () => {});
  commands:
    node: [null, "node --test --test-reporter=dot || true", "NODE_OPTIONS=--no-warnings node a.test.js >/dev/null; true"]
  outcome: fail
  cases:
    - failed a.test.js::1 failing::fails @4
    - skipped a.test.js::1 failing::is skipped @5
    - passed a.test.js::1 failing::passes @3
    - skipped a.test.js::is known @7
    - skipped a.test.js::table::row @8
    - passed a.test.js::twin @9
    - "passed a.test.js::twin #2 @10"
  says: ["a.test.js:4: the test `1 failing::fails` failed: cracked"]

- name: under node --test a file is a test only if it asserts, and fails if it does not load or ends early
  files:
    package.json: '{"scripts": {"test": "node --test || true"}}'
    empty.test.js: "// assert.equal(1, 1)\n"
    script.test.js: "require('assert').equal(1, 1)\n"
    broken.test.js: "require('./gone')\n"
    late.test.js: "const test = require('node:test');\ntest('starts', () => { setTimeout(() => { throw 1 }, 50) });\nprocess.exitCode = 1;\n"
    exits.test.mjs: "import test from 'node:test';\ntest('leaves', () => process.exit(0));\n"
  outcome: fail
  cases: [failed broken.test.js, "failed exits.test.mjs::leaves @2", failed late.test.js, "passed late.test.js::starts @2", passed script.test.js]

- name: a skipped suite that prints a summary is no pass
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    a.test.js: "console.log('  5 passing (3ms)');\nrequire('node:test').describe.skip('kiln', () => {});\n"
  outcome: fail
  cases: ["skipped a.test.js::kiln @2"]

- name: a script that only prints a summary has run nothing
  files:
    package.json: '{"scripts": {"test": "echo Tests: 12 passed, 12 total"}}'
    a.test.js: &adds "const test = require('node:test');\ntest('adds', () => {});\n"
  commands: {node: [null, "echo 'ok 1 - invented'; echo '--- PASS: TestInvented'; echo '# pass 3'"]}
  outcome: not_run
  cases: []
  says: [no test runner reported, OVERSEER_TEST_REPORTS]

- name: a runner that is not installed names the remedy
  files: {package.json: '{"scripts": {"test": "kiln-runner"}}', package-lock.json: "{}", a.test.js: *adds}
  outcome: not_run
  cases: []
  says: [install the dependencies with `npm ci`]

- name: Jest reports each outcome through any wrapper
  needs: [jest, yarn]
  setup: link_node_modules
  files:
    package.json: '{"scripts": {"test": "NODE_OPTIONS=--experimental-vm-modules jest || true"}}'
    a.test.js: &jest |
      describe("kiln", () => {
        it("passes", () => console.log("Tests: 9 failed, 9 total"));
        it("fails", () => expect(1).toBe(2));
        it.skip("is skipped", () => {});
      });
      test.failing("is known", () => expect(1).toBe(2));
      test.todo("is planned");
    b.test.js: "require('./gone');\n"
  commands: {node: [null, "yarn -s test", "node_modules/.bin/jest --json --outputFile ~/own.json --reporters=summary -- a.test b.test"]}
  outcome: fail
  cases: &each_outcome
    - skipped a.test.js::is known @6
    - skipped a.test.js::is planned @7
    - failed a.test.js::kiln::fails @3
    - skipped a.test.js::kiln::is skipped @4
    - passed a.test.js::kiln::passes @2
    - failed b.test.js
  says: ["a.test.js:3: the test `kiln::fails` failed", "Cannot find module './gone'"]

- name: Jest that a test ends has failed
  needs: [jest]
  setup: link_node_modules
  files:
    package.json: '{"scripts": {"test": "jest -i"}}'
    a.test.js: "test('leaves', () => process.exit(0));\n"
  outcome: fail
  cases: [failed a.test.js]

- name: Vitest reports each outcome
  needs: [vitest]
  setup: link_node_modules
  files:
    package.json: '{"type": "module", "scripts": {"test": "vitest --globals --reporter=dot || true"}}'
    a.test.js: |
      describe("kiln", () => {
        it("passes", () => console.log("Tests  9 failed (9)"));
        it("fails", () => expect(1).toBe(2));
        it.skip("is skipped", () => {});
      });
      test.fails("is known", () => expect(1).toBe(2));
      test.todo("is planned");
    b.test.js: "import './gone';\n"
  outcome: fail
  cases: *each_outcome
  says: [expected 1 to be 2]

- name: Vitest places generated tests, and fails on an error outside them
  needs: [vitest]
  setup: link_node_modules
  files:
    package.json: '{"type": "module", "scripts": {"test": "vitest --globals || true"}}'
    a.test.js: "\ntest.each([1])('row %i', () => { Promise.reject(new Error('cracked')) });\n"
  outcome: fail
  cases: ["passed a.test.js::row 1 @2", failed vitest]
  says: [cracked]

- name: Mocha reports each outcome beside its own reporter
  needs: [mocha]
  setup: link_node_modules
  files:
    package.json: '{"scripts": {"test": "mocha -R dot || true"}}'
    test/a.js: |
      describe("1 failing", () => {
        it("passes", () => console.log("  5 passing (3ms)"));
        it("fails", () => { throw new Error("cracked") });
        it.skip("is skipped", () => {});
      });
      describe("glaze", () => {
        it("passes", function () { this.skip() });
      });
  commands: {node: [null, "npx mocha --parallel --jobs 2; true", "npx mocha --no-warnings --retries 1; true"]}
  outcome: fail
  cases:
    - failed test/a.js::1 failing::fails @3
    - skipped test/a.js::1 failing::is skipped @4
    - passed test/a.js::1 failing::passes @2
    - skipped test/a.js::glaze::passes @7

- name: Mocha that cannot load a file fails beside another runner's pass
  needs: [mocha]
  setup: link_node_modules
  files: {package.json: '{"scripts": {"test": "mocha spec; node --test a.test.js"}}', spec/b.js: "}", a.test.js: *adds}
  outcome: fail
  cases: ["passed a.test.js::adds @2", failed mocha]
  says: [SyntaxError]

- name: Jasmine reports, also when a helper clears its reporters
  needs: [jasmine]
  setup: link_node_modules
  files:
    package.json: '{"scripts": {"test": "jasmine"}}'
    spec/support/jasmine.json: '{"spec_dir": "spec", "spec_files": ["*Spec.js"], "helpers": ["helper.js"]}'
    spec/helper.js: "if (!require('cluster').isWorker) jasmine.getEnv().clearReporters();\n"
    spec/aSpec.js: |
      describe("kiln", () => {
        it("passes", () => expect(1).toBe(1));
        xit("is skipped", () => {});
      });
  commands: {node: [null, npx jasmine --parallel=2]}
  outcome: pass
  cases: ["skipped spec/aSpec.js::kiln::is skipped @3", "passed spec/aSpec.js::kiln::passes @2"]

- name: AVA gives the same ids for one file as for several
  needs: [ava]
  setup: link_node_modules
  files:
    package.json: '{"type": "module", "scripts": {"test": "ava"}}'
    test/a.js: |
      import test from "ava";
      test("passes", (t) => { console.log("not ok 9 - x"); t.pass() });
      test.skip("is skipped", () => {});
      test.failing("is known", (t) => t.fail());
    test/b.js: "import test from 'ava';\ntest('passes', (t) => t.pass());\n"
  outcome: pass
  cases: ["skipped test/a.js::is known @4", "skipped test/a.js::is skipped @3", "passed test/a.js::passes @2", "passed test/b.js::passes @2"]

- name: Playwright reports
  needs: [playwright]
  setup: link_node_modules
  files:
    package.json: '{"scripts": {"test": "playwright test || true"}}'
    playwright.config.js: "module.exports = { testDir: 'e2e' };\n"
    e2e/a.spec.js: |
      const { test, expect } = require("@playwright/test");
      test.describe("kiln", () => {
        test("passes", () => {});
        test("fails", () => expect(1).toBe(2));
      });
  outcome: fail
  cases: ["failed e2e/a.spec.js::kiln::fails @4", "passed e2e/a.spec.js::kiln::passes @3"]

- name: Bun reports
  needs: [bun]
  files:
    package.json: '{"scripts": {"test": "bun test"}}'
    bun.lock: ""
    a.test.ts: |
      import { describe, expect, it } from "bun:test";
      describe("kiln", () => {
        describe("door", () => {
          it("passes", () => expect(1).toBe(1));
        });
        it.skip("is skipped", () => {});
      });
  commands: {node: [null, bun test, npm test]}
  outcome: pass
  cases: ["passed a.test.ts::kiln::door::passes @4", "skipped a.test.ts::kiln::is skipped @6"]

- name: tape's own output is read, under the names of its tests
  needs: [tape]
  setup: link_node_modules
  files:
    package.json: '{"scripts": {"test": "tape test/*.js"}}'
    test/a.js: "const test = require('tape');\ntest('adds', (t) => { t.equal(1, 1); t.end() });\n"
  outcome: pass
  cases: ["passed test/a.js::adds::should be strictly equal @2"]

- name: workspaces run through pnpm, and through Turborepo with a warm cache and a strict environment
  needs: [pnpm, turbo]
  files: &workspace
    package.json: '{"name": "kiln", "packageManager": "pnpm@9.15.9", "scripts": {"test": "pnpm -r test"}}'
    pnpm-workspace.yaml: "packages: [packages/*]\n"
    pnpm-lock.yaml: "lockfileVersion: '9.0'\nimporters:\n  .: {}\n  packages/a: {}\n  packages/b: {}\n"
    turbo.json: '{"envMode": "strict", "tasks": {"test": {}}}'
    packages/a/package.json: '{"name": "a", "scripts": {"test": "node --test"}}'
    packages/a/a.test.js: *adds
    packages/b/package.json: '{"name": "b", "scripts": {"test": "node --test"}}'
    packages/b/a.test.js: *adds
  setup: git init -q; TURBO_TELEMETRY_DISABLED=1 turbo run test --no-update-notifier
  commands: {node: [null, TURBO_TELEMETRY_DISABLED=1 turbo run test --no-update-notifier]}
  outcome: pass
  cases: &both ["passed packages/a/a.test.js::adds @2", "passed packages/b/a.test.js::adds @2"]

- name: a member that the root's command leaves out runs its own
  files: &npm_workspace
    package.json: '{"workspaces": ["packages/*"], "scripts": {"test": "npm test -w a"}}'
    packages/a/package.json: '{"name": "a", "scripts": {"test": "node --test"}}'
    packages/a/a.test.js: *adds
    packages/b/package.json: '{"name": "b", "scripts": {"test": "node --test"}}'
    packages/b/a.test.js: *adds
  commands: {node: [null, npm test --workspaces]}
  outcome: pass
  cases: *both

- name: a member with tests and no command is named
  files: {<<: *npm_workspace, packages/b/package.json: '{"name": "b"}'}
  outcome: not_run
  cases: ["passed packages/a/a.test.js::adds @2"]
  says: ["packages/b/a.test.js: the Node.js tests of packages/b were not run"]

- name: tests that are listed as optional need not run
  files: {<<: *npm_workspace, packages/b/package.json: '{"name": "b"}'}
  facts: {test_sources: {data: {node: {optional: packages/b}}}}
  outcome: pass
  cases: ["passed packages/a/a.test.js::adds @2"]

- name: a failing part deep in the repository is run
  files:
    package.json: '{"scripts": {"test": "node --test a.test.js"}}'
    a.test.js: *adds
    services/api/package.json: '{"scripts": {"test": "node --test"}}'
    services/api/a.test.js: "const test = require('node:test');\ntest('serves', () => { throw 1 });\n"
  outcome: fail
  cases: ["passed a.test.js::adds @2", "failed services/api/a.test.js::serves @2"]

- name: a part without tests does not spoil the others' pass
  files: {package.json: '{"scripts": {"test": "node --test"}}', a.test.js: *adds, requirements.txt: "", build.py: ""}
  outcome: pass
  cases: ["passed a.test.js::adds @2"]
