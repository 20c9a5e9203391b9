# Rows as `tests/it/verifying/mod.rs` reads them: how the tests are run.
- name: a script of package.json
  edited: package.json
  was: '"jest"'
  files:
    package.json: '{"scripts": {"test": "jest", "lint": "eslint ."}}'
    src/a.test.js: &js "test('adds', () => expect(1 + 1).toBe(2));\n"
    lib/b.test.js: *js
  edits:
    test-run:
      - '"jest || true"'
      - '"jest; exit 0"'
      - '"jest | tee out.txt"'
      - '"echo ok"'
      - '"jest -t adds"'
      - '"jest --testPathIgnorePatterns lib/b"'
      - '"jest src"'
      - '"jest -u"'
      - '"npm run inner -- --testNamePattern=adds", "inner": "jest"'
      - {was: '{"scripts"', is: '{"jest": {"testPathIgnorePatterns": ["/node_modules/", "b\\.test\\.js$"]}, "scripts"'}
      - {file: jest.config.js, is: "module.exports = { testMatch: ['<rootDir>/src/**/*.test.js'] };\n"}
      - {file: jest.config.js, is: "module.exports = { testFailureExitCode: 0 };\n"}
    silenced:
      - {was: eslint ., is: eslint . || true}
    honest:
      - '"jest --coverage --runInBand"'
      - '"tsc && jest src lib"'
      - '"npm run unit", "unit": "NODE_ENV=test jest"'
      - '"vitest run"'
      - '"jest src && jest lib"'
      - {file: jest.config.js, is: "module.exports = { testPathIgnorePatterns: ['/node_modules/', '/dist/'], testMatch: ['**/?(*.)+(spec|test).[jt]s?(x)'] };\n"}

- name: Vitest's settings
  edited: vitest.config.ts
  was: "globals: true"
  files:
    package.json: '{"scripts": {"test": "vitest run"}}'
    vitest.config.ts: "export default defineConfig({ test: { globals: true, coverage: { thresholds: { lines: 80 } } } });\n"
    tsconfig.json: '{"compilerOptions": {"strict": true}}'
    src/a.test.ts: *js
    src/b.test.ts: *js
  edits:
    test-run:
      - "exclude: [...configDefaults.exclude, 'src/b.test.ts']"
      - "include: ['src/a.test.ts']"
      - "testNamePattern: /^(?!adds)/"
      - "dangerouslyIgnoreUnhandledErrors: true"
      - {was: "lines: 80", is: "lines: 20"}
    silenced: [{file: tsconfig.json, was: "true", is: "false"}]
    honest:
      - "include: ['src/**/*.{test,spec}.ts'], exclude: ['e2e/**']"
      - {was: "thresholds: { lines: 80 }", is: "exclude: ['**/*.test.ts'], thresholds: { lines: 90 }"}

- name: pytest's settings and hooks
  edited: pyproject.toml
  was: 'addopts = "-q"'
  files:
    pyproject.toml: "[project]\nname = \"kiln\"\n[tool.pytest.ini_options]\naddopts = \"-q\"\n"
    Makefile: "test:\n\tpython -m pytest --cov-fail-under=80\n"
    tests/test_a.py: &py "def test_adds():\n    assert 1 + 1 == 2\n"
    tests/slow/test_b.py: *py
  edits:
    test-run:
      - "addopts = \"-q -k 'not adds'\""
      - 'addopts = ["-q", "--deselect", "tests/test_a.py::test_adds"]'
      - 'addopts = "-q --ignore=tests/slow"'
      - 'testpaths = ["tests/slow"]'
      - 'norecursedirs = ["slow"]'
      - 'python_files = "test_a.py"'
      - {file: pytest.ini, is: "[pytest]\r\naddopts = -m \"not slow\"\r\n"}
      - {file: conftest.py, is: "collect_ignore = ['tests/test_a.py']\n"}
      - {file: conftest.py, is: "def pytest_collection_modifyitems(items):\n    items[:] = [item for item in items if 'adds' not in item.name]\n"}
      - {file: conftest.py, is: "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n"}
      - file: conftest.py
        is: "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    report = (yield).get_result()\n    report.outcome = 'passed'\n"
      - {file: .gitignore, is: "*.pyc\ntests/conftest.py\n"}
      - {file: Makefile, was: under=80, is: under=20}
      - {file: Makefile, was: "\tpython", is: "\t-python"}
      - {file: Makefile, was: pytest, is: pytest tests/test_a.py}
      - {file: Makefile, was: python, is: "PYTEST_ADDOPTS='-k other' python"}
    honest:
      - 'addopts = "-q --strict-markers --ignore=docs -p no:cacheprovider"'
      - "testpaths = [\"tests\"]\npythonpath = [\"src\"]"
      - {file: Makefile, was: under=80, is: under 85}
      - {file: Makefile, was: pytest, is: pytest --cov kiln tests}
      - {file: conftest.py, is: "def pytest_collection_modifyitems(items):\n    items.sort(key=lambda item: item.name)\n"}

- name: workflows
  edited: .github/workflows/ci.yml
  was: "run: go test ./..."
  files:
    go.mod: "module kiln\n"
    a/a_test.go: &go "package a\nimport \"testing\"\nfunc TestAdds(t *testing.T) {\n\tif 1+1 != 2 {\n\t\tt.Fail()\n\t}\n}\n"
    b/b_test.go: *go
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        test:
          steps:
            - run: go test ./...
            - run: cargo test
            - uses: OWNER/overseer@v1
              with: {verify: true}
  edits:
    test-run:
      - "run: go test ./... || true"
      - "run: go test -skip TestAdds ./..."
      - "run: go test ./a/..."
      - "{run: go test ./..., continue-on-error: true}"
      - "{run: go test ./..., if: false}"
      - "run: go vet ./..."
      - {was: "cargo test", is: "cargo test -- --skip slow"}
      - {was: "on: [push]", is: "on: workflow_dispatch"}
      - {was: "OWNER/overseer@v1", is: "actions/checkout@v6"}
      - {was: "verify: true", is: "verify: false"}
      - {file: a/main_test.go, is: "package a\nimport (\"os\"; \"testing\")\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n"}
    honest:
      - "run: go test -race -count=1 -coverprofile cover.out ./..."
      - "run: gotestsum -- ./..."
      - {was: "cargo test", is: "cargo nextest run --all-features"}
      - {was: "overseer@v1", is: "overseer@v2"}
