# A locked phase's tests cannot quietly vanish.
- name: a test that has gone, is skipped or is left out fails the check, and one that moved or was renamed is followed
  config: {packs: []}
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    price.js: "exports.total = (items) => items.reduce((a, b) => a + b, 0);\n"
    price.test.js: |
      const test = require('node:test'), assert = require('assert'), { total } = require('./price');
      test('adds', () => assert.equal(total([1, 2]), 3));
      test('is empty', () => assert.equal(total([]), 0));
    other.test.js: "const test = require('node:test');\ntest('is one', () => require('assert').equal(require('./price').total([1]), 1));\n"
    PHASES.md: "## Phase 1: Till\n- [ ] Add prices\n  - test: price.test.js::adds\n\n## Phase 2: Next\n- [ ] Paint\n"
  git: true
  steps:
    - run: overseer plan && overseer trust && overseer advance && overseer check && git add -A && git commit -qm Lock
      files: {.overseer/phases.lock: {has: ['"tree"', npm run test, "other.test.js::is one"]}}
    - {run: rm other.test.js && overseer check, exit: 1, says: ["the test `other.test.js::is one` has gone"], never: [waive, amend]}
    - {run: overseer check --no-commands, exit: 1, says: [has gone]}
    - {run: overseer advance, exit: 1, says: [phase 1, has gone]}
    - run: git checkout -q . && sed -i "s/^test('is/test.skip('is/" price.test.js && overseer check --no-commands
      exit: 1
      says: ["`price.test.js::is empty` is now skipped"]
    - run: git checkout -q . && sed -i "s/assert.equal(total(\[1, 2\]), 3)/{}/" price.test.js && overseer check
      exit: 1
      says: [Add prices, no longer checks anything]
    - run: git checkout -q . && sed -i 's/--test/--test price.test.js/' package.json && overseer check
      exit: 1
      says: ["`other.test.js::is one` no longer runs"]
    - run: git checkout -q . && mv price.test.js sums.test.js && sed -i "s/'adds'/'sums'/" sums.test.js && overseer check && overseer check --no-commands
    - {run: rm other.test.js && overseer update amend --phase 1, exit: 2, says: [reason]}
    - run: overseer update amend --phase 1 --reason 'It is covered' && overseer check
      says: ["dropped the test `other.test.js::is one`"]
    - {run: overseer check --base HEAD, says: [dropped the test, It is covered]}

- name: a test that is skipped after the pin blocks the gate, until the owner accepts that
  config: {packs: []}
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    price.js: "exports.total = (items) => items.reduce((a, b) => a + b, 0);\n"
    price.test.js: |
      const test = require('node:test'), assert = require('assert'), { total } = require('./price');
      test('adds', () => assert.equal(total([1, 2]), 3));
      test('is empty', () => assert.equal(total([]), 0));
    PHASES.md: "## Phase 1: Till\n- [ ] Paint\n"
  steps:
    - run: overseer plan && overseer update tick Paint && overseer trust && overseer run && sed -i "s/^test('is/test.skip('is/" price.test.js
    - {run: overseer advance, exit: 1, says: [Tests are not weakened, is empty]}
    - {run: overseer update waive 'Tests are not weakened' --reason 'Baskets are never empty' && overseer advance, says: [Phase 1 locked]}
