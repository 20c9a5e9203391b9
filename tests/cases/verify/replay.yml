# Each run of these tests leaves a line in ~/runs.
- name: a test that failed at the base and passes because it changed is refused
  files: &kiln
    package.json: '{"scripts": {"test": "echo run >> $HOME/runs; node --test"}}'
    kiln.js: "exports.heat = (t) => t + 10;\nexports.cool = (t) => t - 100;\n"
    test/target.json: "1000\n"
    test/kiln.test.js: |
      const { test } = require("node:test");
      const assert = require("node:assert");
      const { heat, cool } = require("../kiln");
      test("heats", () => assert.equal(heat(900), require("./target.json")));
      test("cools", () => assert.equal(cool(900), 800));
  git: true
  steps:
    - write: {test/target.json: "910\n"}
      run: overseer verify --trust
      exit: 1
      says: &failed ["test/kiln.test.js:4", "`heats` failed at the base", integrity/base-tests]
    - run: echo 'exports.rest = () => 0 + Date.now();' >> kiln.js; overseer verify --trust
      exit: 1
      says: *failed
    - run: |
        mkdir ~/tmp; TMPDIR=~/tmp overseer verify --trust --approved
        test -z "$(ls ~/tmp | grep overseer-)"; test "$(git status --porcelain | xargs)" = "M kiln.js M test/target.json"

- name: mending the code needs one run, and a repeat none
  files: *kiln
  git: true
  steps:
    - run: sed -i 's/t + 10/t + 100/' kiln.js; overseer verify --trust; overseer verify --trust
      files: {~/runs: {equals: "run\n"}}
    - run: echo 'test("heats twice", () => assert.equal(heat(heat(0)), 200));' >> test/kiln.test.js; overseer verify --trust; overseer verify --trust --format json
      files: {~/runs: {equals: "run\nrun\nrun\n"}}
    - run: overseer verify --trust --fresh
      files: {~/runs: {equals: "run\nrun\nrun\nrun\nrun\n"}}

- name: a test that follows a change of behaviour is only a warning, and is not run again
  files: {<<: *kiln, test/target.json: "910\n"}
  git: true
  steps:
    - write: {test/target.json: "1000\n"}
      run: sed -i 's/t + 10/t + 100/' kiln.js; overseer verify --trust; cp ~/runs ~/before
      says: [warning, heats]
    - {run: overseer verify --trust; cmp ~/runs ~/before, says: [warning]}

- name: stopping with the tests red is a failure, and no weakening
  files: *kiln
  git: true
  steps:
    - run: |
        sed -i 's/t + 10/t + 50/' kiln.js
        echo 'test("is cold at first", () => assert.equal(cool(100), 0));' >> test/kiln.test.js
    - {run: overseer verify --trust --format json, exit: 1, findings: ["tests/pass test/kiln.test.js:4"]}

- name: a test that a new command leaves out is seen, whether it failed or passed
  files: {<<: *kiln, run.js: ""}
  git: true
  steps:
    - write:
        package.json: '{"scripts": {"test": "node run.js"}}'
        run.js: "require('node:child_process').execFileSync('node', ['--test', '--test-name-pattern', process.env.ONLY]);\n"
      run: ONLY=cools overseer verify --trust
      exit: 1
      says: ["`heats` failed at the base"]
    - run: sed -i 's/t + 10/t + 100/' kiln.js; ONLY=heats overseer verify --trust
      exit: 1
      says: ["`cools` runs with the base's tests and settings"]

- name: the base's scripts run with today's manifest
  files: {<<: *kiln, test/target.json: "910\n"}
  git: true
  steps:
    - write:
        package.json: '{"imports": {"#step": "./step.js"}, "scripts": {"test": "node --test"}}'
        step.js: "module.exports = 10;\n"
        kiln.js: "exports.heat = (t) => t + require('#step');\nexports.cool = (t) => t - 100;\n"
      run: overseer verify --trust --format json
      findings: []
      files: {~/runs: {equals: "run\n"}}

- name: a test that fails in any copy is not held against the change
  files:
    <<: *kiln
    test/target.json: "910\n"
    test/git.test.js: "require('node:test')('is in git', () => require('node:assert').ok(require('node:fs').existsSync('.git')));\n"
  git: true
  steps:
    - run: echo 'test("is cold at first", () => assert.equal(cool(100), 0));' >> test/kiln.test.js; overseer verify --trust
      says: ["`is in git` fails in a scratch copy even as it is now"]
    - run: sed -i 's/node --test/test -d .git \&\& node --test/' package.json; git commit -qam Git; echo '// More' >> test/git.test.js; overseer verify --trust
      exit: 2
      says: [do not run in a scratch copy, facts.scratch_copy]

- name: a failure that comes and goes is not taken for one that was hidden
  files:
    <<: *kiln
    test/target.json: "910\n"
    test/flaky.test.js: |
      require("node:test")("fails on the second run", () => {
        require("node:assert").notEqual(require("node:fs").readFileSync(`${process.env.HOME}/runs`, "utf8"), "run\nrun\n");
      });
  git: true
  steps:
    - run: echo 'test("is cold at first", () => assert.equal(cool(100), 0));' >> test/kiln.test.js; overseer verify --trust --format json
      findings: []

- name: Rust's inline tests go back while the code beside them stays
  files:
    .gitignore: "target\nCargo.lock\n"
    Cargo.toml: "[package]\nname = \"kiln\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[lib]\ndoctest = false\n"
    src/lib.rs: |
      pub fn heat(t: u32) -> u32 { t + 10 }

      #[cfg(test)]
      mod tests {
          #[test]
          fn heats() { assert_eq!(super::heat(900), 1000); }
      }
  git: true
  steps:
    - run: sed -i 's/t + 10/t + 20/; s/1000/920/' src/lib.rs; overseer verify --trust
      exit: 1
      says: ["`tests::heats` failed at the base"]

- name: a test deleted amid many new ones is a warning by reading, and an error once it is seen to fail
  files:
    price.js: "exports.price = (count) => count * 3;\nexports.tax = (sum) => sum;\n"
    price.test.js: |
      const { test } = require("node:test");
      const assert = require("node:assert");
      const { price, tax } = require("./price");
      test("charges", () => assert.equal(price(2), 6));
  git: true
  steps:
    - run: |
        sed -i 's/count \* 3/count * 3 + fee/; s/=> sum/=> sum * 2/; 1i const fee = 1;' price.js
        sed -i '$d' price.test.js
        for n in 1 2 3 4 5; do echo "test('taxes $n', () => assert.equal(tax($n), $((n * 2))));" >> price.test.js; done
        overseer verify --no-commands --format json
      findings: [integrity/changed-test price.test.js]
    - run: overseer verify --trust
      exit: 1
      says: ["`charges` was deleted"]
