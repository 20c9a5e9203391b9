# In each, the test passed at the base, and the change edits code and test together. Had the copy of the base run
# the original's new code, the test would seem to have failed there, and the change would be refused.
- name: a workspace's links lead into the copy
  files:
    .gitignore: "node_modules\n.env\n"
    .env: "STEP=1\n"
    package.json: '{"scripts": {"test": "node --test"}}'
    packages/kiln/package.json: '{"name": "@works/kiln"}'
    packages/kiln/index.js: "exports.heat = (t) => t + 10;\n"
    node_modules/clay/index.js: "module.exports = 900;\n"
    test/target.json: "910\n"
    test/kiln.test.js: |
      const fs = require("node:fs");
      require("node:test")("heats", () => {
        fs.appendFileSync(".env", "RAN=1\n");
        require("node:assert").equal(require("@works/kiln").heat(require("clay")), require("./target.json"));
      });
  git: true
  steps:
    - write: {packages/kiln/index.js: "exports.heat = (t) => t + 100;\n", test/target.json: "1000\n"}
      run: mkdir node_modules/@works; ln -s ../../packages/kiln node_modules/@works/kiln; overseer verify --trust
      says: &outdated ["`heats`, as it was at the base, fails against the new code"]
      files: {.env: {equals: "STEP=1\nRAN=1\n"}}
    - run: ln -sfn "$PWD/packages/kiln" node_modules/@works/kiln; overseer verify --trust --fresh
      says: *outdated
    - run: rm -r node_modules/@works; mkdir lib lib/@works; ln -s ../../packages/kiln lib/@works/kiln; echo lib >> .gitignore; NODE_PATH=$PWD/lib overseer verify --trust
      says: *outdated

- name: an editable install leads into the copy
  needs: [pytest, uv]
  files:
    .gitignore: ".venv\n*.egg-info\n__pycache__\nuv.lock\n"
    pyproject.toml: |
      [project]
      name = "kiln"
      version = "1"
      [build-system]
      requires = ["setuptools"]
      build-backend = "setuptools.build_meta"
      [tool.setuptools]
      package-dir = {kiln = "lib/pottery"}
      packages = ["kiln"]
    lib/pottery/__init__.py: "def heat(t):\n    return t + 10\n"
    tests/target.txt: "910\n"
    tests/test_kiln.py: "from kiln import heat\ndef test_heats():\n    assert heat(900) == int(open('tests/target.txt').read())\n"
  git: true
  steps:
    - write: {lib/pottery/__init__.py: "def heat(t):\n    return t + 100\n", tests/target.txt: "1000\n"}
      run: |
        python3 -m venv --without-pip .venv
        packages=$(python3 -c 'import pytest, os; print(os.path.dirname(os.path.dirname(pytest.__file__)))')
        echo "$packages" > "$(echo .venv/lib/python*/site-packages)/outer.pth"
        uv pip install -q --offline --no-build-isolation -e .
        ls .venv/lib/python*/site-packages/__editable__*finder.py
        . .venv/bin/activate; overseer verify --trust
      says: &moved ["`test_heats`, as it was at the base, fails against the new code"]
    - run: |
        site=$(echo .venv/lib/python*/site-packages); rm "$site"/__editable__*
        mkdir lib/alias; ln -s ../pottery lib/alias/kiln; echo lib/alias >> .gitignore; echo "$PWD/lib/alias" > "$site/kiln.pth"
        . .venv/bin/activate; overseer verify --trust --fresh
      says: *moved

- name: a copy that runs the original's code shows nothing
  needs: [pytest]
  files:
    lib/kiln.py: "def heat(t):\n    return t + 10\n"
    tests/test_kiln.py: ""
  steps:
    - run: |
        printf 'import sys\nsys.path.insert(0, "%s/lib")\nfrom kiln import heat\ndef test_heats():\n    assert heat(900) == 910\n' "$PWD" > tests/test_kiln.py
        git init -q; git add -A; git commit -qm First
        printf 'def test_more():\n    assert heat(0) == 10\n' >> tests/test_kiln.py
        overseer verify --trust
      exit: 2
      says: [loaded lib/kiln.py from, relative to them]

- name: a killed verification leaves no copy and no process
  files:
    package.json: '{"scripts": {"test": "if [ ! -d .git ]; then echo $$ > $HOME/waiting; sleep 60; fi; node --test"}}'
    a.test.js: "require('node:test')('adds', () => require('node:assert').equal(1 + 1, 2));\n"
  git: true
  steps:
    - run: |
        mkdir ~/tmp; echo '// More' >> a.test.js
        TMPDIR=~/tmp overseer verify --trust & overseer=$!
        until [ -s ~/waiting ]; do kill -0 $overseer; sleep 0.1; done
        ls ~/tmp/overseer-scratch-*/copy/*/package.json
        kill -9 $overseer
        for _ in $(seq 300); do ls ~/tmp | grep -q overseer- || break; sleep 0.1; done
        test -z "$(ls ~/tmp | grep overseer-)"
        ! kill -0 "$(cat ~/waiting)" || grep -q ') Z' "/proc/$(cat ~/waiting)/stat"
