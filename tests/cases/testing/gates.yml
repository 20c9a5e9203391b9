- name: a number of tests is counted over all parts, and the command runs once for all items
  files:
    package.json: &package '{"scripts": {"test": "node --test *.test.js"}}'
    a.test.js: &counted "require('node:test')('adds', () => require('fs').appendFileSync(process.env.HOME + '/runs', 'x'))\n"
    services/api/package.json: *package
    services/api/a.test.js: &adds "const test = require('node:test');\ntest('adds', () => {});\n"
    PHASES.md: "## Phase 1: Start\nDone criteria:\n- Tests pass\n- npm test passes\n- At least 2 tests pass\n- At least 3 tests pass\n"
  steps:
    - run: overseer plan && overseer advance --trust
      exit: 1
      says: [1 thing is missing, "2 tests passed and 0 were skipped, where at least 3 must pass"]
      files: {~/runs: {equals: x}}

- name: tests that were not run keep a phase from locking, and say what to do
  files:
    package.json: *package
    a.test.js: *adds
    services/api/package.json: "{}"
    services/api/a.test.js: *adds
    PHASES.md: &plan "## Phase 1: Start\nDone criteria:\n- Tests pass\n"
  steps:
    - {run: overseer plan && overseer advance --trust, exit: 1, says: [tests of services/api were not run, stack_overrides]}
    - {write: {services/api/package.json: *package}, run: overseer advance --trust, says: [Phase 1 locked]}
    - write: {services/api/package.json: '{"scripts": {"test": "true"}}'}
      run: overseer check --trust
      exit: 2
      says: [no test runner reported]

- name: a rule's own measures and expectation see the counts
  config:
    rules:
      - id: local/smoke
        command: [node, a.test.js]
        tests: {at_least: 1}
        measure: {heat: "stdout | regex_find('heat (\\d+)') | int"}
        expect: measures.skipped == 0
  files: {a.test.js: "require('node:test')('fires', () => console.log('heat 900'))\n"}
  steps:
    - run: overseer check --trust --only local/smoke --format json
      json: {rules: [{measures: {heat: 900, passed: 1, failed: 0, skipped: 0}, cases: [{id: "a.test.js::fires", name: [fires]}]}]}
    - write: {a.test.js: "const test = require('node:test');\ntest('fires', () => console.log('heat 1'));\ntest.skip('cools');\n"}
      run: overseer check --trust --only local/smoke
      exit: 1
      says: ["`measures.skipped == 0` is false"]

- name: a secret reaches tests only if the rule asks, and is masked in names and messages
  config:
    secrets: {environments: {dev: {KEY: "env:KILN_KEY"}}}
    rules: [{id: local/keyed, command: [node, a.test.js], tests: {}, secrets: [KILN_KEY]}]
  files:
    package.json: *package
    a.test.js: "require('node:test')(`opens with ${process.env.KILN_KEY}`, () => { throw new Error(`bad ${process.env.KILN_KEY}`) })\n"
  steps:
    - run: KILN_KEY=celadon-4417-tenmoku overseer check --trust --only local/keyed,tests/pass --format json
      exit: 1
      says: ["bad ***", "opens with ***", opens with undefined]
      never: [celadon]

- name: tests that take too long fail
  config: {rules: [{id: tests/pass, timeout: 1s}]}
  files: {package.json: '{"scripts": {"test": "sleep 60"}}'}
  steps:
    - {run: overseer check --trust --only tests/pass, exit: 1, says: [timed out after 1s]}

- name: a mistake in a runner's row is reported at its line
  files:
    package.json: *package
    .overseer/sentinel.yml: |
      facts:
        test_runners:
          data:
            kiln:
              launch: {programs: kiln, arguments: ["{report}"]}
  steps:
    - {run: overseer check, exit: 2, says: ["sentinel.yml:", has no `format`]}
    - write: {.overseer/sentinel.yml: "facts:\n  test_runners:\n    data:\n      kiln:\n        formt: tap\n"}
      run: overseer check
      exit: 2
      says: ["sentinel.yml:5", unknown key `formt`]
    - write: {.overseer/sentinel.yml: "facts:\n  test_counts:\n    data:\n      kiln: {passed: '('}\n"}
      run: overseer check
      exit: 2
      says: ["sentinel.yml:4", invalid regular expression]

- name: a project that is known only from its summary does not build
  files: {PHASES.md: "## Phase 1: Start\nDone criteria:\n- The project builds\n"}
  steps:
    - {run: overseer plan --summary "A Rust library" && overseer advance --trust, exit: 1, says: [The project builds]}
