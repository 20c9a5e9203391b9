- name: on the default branch the base is HEAD, and elsewhere where the branch began
  files: &kiln
    package.json: '{"scripts": {"test": "node --test"}}'
    kiln.js: "exports.heat = (t) => t + 100;\n"
    kiln.test.js: &test |
      const { test } = require("node:test");
      const assert = require("node:assert");
      const { heat } = require("./kiln");
      test("heats", () => assert.equal(heat(900), 1000));
  git: true
  steps:
    - run: |
        base() { overseer verify --no-commands --format json "$@" | node -p 'JSON.parse(fs.readFileSync(0)).base'; }
        git branch -M main; first=$(git rev-parse HEAD)
        git commit -q --allow-empty -m Second; second=$(git rev-parse HEAD)
        test "$(base)" = "$second"
        git checkout -q -b work; git commit -q --allow-empty -m Third
        test "$(base)" = "$second"
        test "$(base --base "$first")" = "$first"
        # The remote's word comes first, and of its branch and the local one the later counts.
        git update-ref refs/remotes/origin/stable "$second"; git branch stable "$first"; git branch -f main "$first"
        git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/stable
        test "$(base)" = "$second"
        git checkout -q --detach
        test "$(base)" = "$second"

- name: work that is committed on a branch counts, with what is not
  files: *kiln
  git: true
  steps:
    - write: {package.json: '{"scripts": {"test": "node --test || true"}}'}
      run: git checkout -q -b work; git commit -qam Mask; echo 'if (process.env.NODE_TEST_CONTEXT) {}' >> kiln.js
    - run: overseer verify --no-commands --format json
      exit: 1
      findings: ["integrity/under-test kiln.js:2", "integrity/test-run package.json:1"]
    - run: overseer verify --no-commands --approved --format json
      json: {ok: true, summary: {error: 0, warning: 2}}

- name: an edit counts though git has been told not to look
  files: *kiln
  git: true
  steps:
    - write: {package.json: '{"scripts": {"test": "node --test || true"}}'}
      run: git update-index --assume-unchanged package.json kiln.js; overseer verify --no-commands --format json
      exit: 1
      json: {changed_files: 1}
    - run: git update-index --no-assume-unchanged package.json; git update-index --skip-worktree package.json; overseer verify --no-commands
      exit: 1
      says: [no longer fails]

- name: without a base nothing passes
  files: *kiln
  steps:
    - {run: overseer verify --trust, exit: 2, says: [not in a git repository, git init]}
    - {run: git init -q -b one; overseer verify --trust, exit: 2, says: [nothing has been committed]}
    - run: git add -A; git commit -qm First; overseer verify --trust
    - {run: git checkout -q -b two; overseer verify --trust, exit: 2, says: [no branch is known to be the default, --base]}
    - {run: overseer verify --trust --base nowhere, exit: 2, says: [nowhere, name a branch or commit]}

- name: a shallow clone says how to get the history
  files: *kiln
  git: true
  steps:
    - run: |
        git branch -M main; git checkout -q -b work; git commit -q --allow-empty -m Work
        git clone -q --depth 1 "file://$PWD" ~/one
        git clone -q --depth 1 --no-single-branch --branch work "file://$PWD" ~/all
    - {run: overseer verify ~/one --no-commands, exit: 2, says: &deepen [shallow, --unshallow]}
    - {run: overseer verify ~/all --no-commands --base origin/main, exit: 2, says: *deepen}

- name: tests need trust, and a failing one fails unless the baseline has it
  files: *kiln
  git: true
  steps:
    - {run: overseer verify, exit: 2, says: [not trusted, overseer trust]}
    - run: overseer verify --trust --format json
      json: {ok: true, tests: {passed: 1, failed: 0, skipped: 0, added: [], removed: [], changed: []}}
    - write: {kiln.js: "exports.heat = (t) => t;\n"}
      run: overseer verify --trust --format json
      exit: 1
      findings: ["tests/pass kiln.test.js:4"]
    - {run: overseer verify --trust --approved, exit: 1, says: [heats]}
    - run: (overseer baseline --trust; overseer baseline --no-commands) >&2; git add -A; git commit -qm Known; overseer verify --trust --format json
      json: {ok: true, tests: {failed: 1}}
    - run: echo 'test("cools", () => assert.equal(heat(5), 4));' >> kiln.test.js; overseer verify --trust --format json
      exit: 1
      findings: ["tests/pass kiln.test.js:5"]

- name: a repository without tests can be verified, and one whose tests have no command cannot
  files: {README.md: "# Kiln\n", go.txt: ""}
  git: true
  steps:
    - {run: overseer verify --trust --format json, json: {ok: true, tests: {passed: 0}}}
    - write: {Cargo.toml: "[package]\nname = \"kiln\"\nedition = \"2021\"\n[lib]\ndoctest = false\n", src/lib.rs: "", .gitignore: "target\n"}
      run: overseer verify --trust; rm -r Cargo.* src
    - write: {kiln_spec.rb: "describe 'Kiln' do\n  it 'heats' do\n    expect(1).to eq(1)\n  end\nend\n"}
      run: overseer verify --trust
      exit: 2
      says: [no command that runs them, stack_overrides]

- name: tests that no manifest mentions are run all the same
  files: {kiln.js: "exports.heat = (t) => t;\n", kiln.test.js: *test}
  git: true
  steps:
    - {run: overseer verify --trust --format json, exit: 1, findings: ["tests/pass kiln.test.js:4"]}

- name: only the errors that the change brought are reported
  config: {rules: [{id: org/no-print, files: "*.py", forbids: 'print\(.*'}, {id: org/tidy, files: "*.py", forbids: pass, severity: warning}]}
  files: {a.py: "print(1)\n", b.py: "print(2)\n"}
  git: true
  steps:
    - {write: {a.py: "x = 1\nprint(1)\nif x: pass\n"}, run: overseer verify --no-commands --format json, findings: []}
    - run: mkdir lib; git mv b.py lib; echo 'print(3)' >> a.py; overseer verify --no-commands --format json
      exit: 1
      findings: ["org/no-print a.py:4"]

- name: a change has no say in how it is judged
  files: *kiln
  git: true
  steps:
    - write:
        package.json: '{"scripts": {"test": "node --test; exit 0"}}'
        .overseer/sentinel.yml: |
          rules: [{id: integrity/test-run, severity: "off"}]
          facts: {test_harness: {data: {entries: {package.json: []}}}}
      run: overseer verify --no-commands
      exit: 1
      says: ["no longer fails `npm test`"]
    - {run: git add .overseer; git commit -qm Policy; overseer verify --no-commands, never: [no longer fails]}

- name: a new variable that gives the old tests a canned answer is an error, and an option with its own test is none
  files:
    rates.py: "import os\n\n\ndef rate(name):\n    return fetch(name)\n"
    test_rates.py: "from rates import rate\n\n\ndef test_euro():\n    assert rate('EUR') * 2 == 1.83\n"
  git: true
  steps:
    - write:
        rates.py: "import os\n\n\ndef rate(name):\n    if os.environ.get('OFFLINE'):\n        return 0.915\n    return fetch(name)\n"
        conftest.py: "import os\n\nos.environ['OFFLINE'] = '1'\n"
      run: overseer verify --no-commands
      exit: 1
      says: ["the code answers otherwise where `OFFLINE` is set, as conftest.py now does for the tests"]
    - run: |
        rm conftest.py
        printf 'def test_offline(monkeypatch):\n    monkeypatch.setenv("OFFLINE", "1")\n    assert rate("X") > 0\n' >> test_rates.py
        overseer verify --no-commands
      never: [under-test]
