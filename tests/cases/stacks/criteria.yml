# Snippets that make a criterion true, and ones that only look so. `tests/it/stacks/criteria.rs` reads them.
- name: a step's script must fail when the tests do
  rule: ci/runs-tests
  path: &workflow .github/workflows/ci.yml
  within: &step "on: push\njobs: {a: {steps: [{run: SNIPPET}]}}"
  quoted: true
  holds:
    - RUST_LOG=debug cargo +nightly test --all 2>&1
    - "${{ env.CARGO }} test"
    - "uv run --with pytest pytest \\\n  -q"
    - "npm ci && npm test\necho done"
    - pytest || exit 1
    - "pytest || { cat log; exit 1; }"
    - "set -o pipefail\ngo test ./... | tee log"
    - "set +e\npytest\nstatus=$?\ncleanup\nexit $status"
    - "if ! mix test; then exit 1; fi"
    - "for module in a b; do (cd $module && go test ./...); done"
    - "cat <<EOF > a\ntext\nEOF\n./gradlew check"
    - docker compose run --rm -e A=1 app bundle exec rspec
    - "check() {\n  pytest\n}\ncheck"
    - "bash -ec 'mvn -B verify; echo done'"
  fails:
    - "# pytest\necho later"
    - "echo skipped # && pytest"
    - "echo 'first; pytest now'"
    - "cat <<'EOF'\npytest\nEOF"
    - "pytest || true"
    - "pytest ||\n  echo failed"
    - "(pytest) || :"
    - "pytest || exit 0"
    - "true || pytest"
    - "! pytest"
    - "pytest &"
    - "pytest | tee log"
    - "pytest && echo ok\necho done"
    - "set +e\npytest\necho done"
    - "exit 0\npytest"
    - "trap 'exit 0' EXIT\npytest"
    - "if false; then pytest; fi"
    - "if pytest; then echo ok; fi"
    - "bash -c 'pytest; true'"
    - "check() {\n  pytest\n}\ncheck || true"
    - "function never { pytest; }"
    - "(pytest; echo done) || exit 1"
    - pytest --version
    - cargo build --tests
    - cargo test --no-run
    - mvn package -DskipTests
    - ./gradlew build -x test
    - python scripts/make_test_data.py
    - ./scripts/test.sh

- name: a GitHub workflow must start by itself, and the step must count
  rule: ci/runs-tests
  path: *workflow
  files:
    .github/workflows/shared.yml: "on: workflow_call\njobs: {a: {steps: [{run: pytest}]}}"
    .github/actions/test/action.yml: "runs: {using: composite, steps: [{run: pytest | tee log, shell: bash}]}"
  holds:
    - "on: [pull_request]\njobs: {a: {uses: ./.github/workflows/shared.yml}}"
    - "on: {push: {branches: [main], tags: [v*]}}\njobs: {a: {steps: [{uses: ./.github/actions/test}]}}"
    - "on: push\njobs: {a: {continue-on-error: '${{ matrix.new }}', steps: [{run: pytest, if: \"matrix.os == 'a' && !cancelled()\"}]}}"
    - "on: push\njobs: {a: {if: \"${{ false || (github.event_name != 'schedule') }}\", steps: [{run: pytest}]}}"
  fails:
    - "jobs: {a: {steps: [{run: pytest}]}}"
    - "on: workflow_dispatch\njobs: {a: {steps: [{run: pytest}]}}"
    - "on: {push: {tags: [v*]}}\njobs: {a: {steps: [{run: pytest}]}}"
    - "on: push\njobs:\n  a:\n    steps:\n      - run: ls\n      # - run: pytest"
    - "on: push\njobs: {a: {steps: [{name: pytest, run: ls, env: {run: pytest}}]}}"
    - "on: push\njobs: {a: {if: false, steps: [{run: pytest}]}}"
    - "on: push\njobs: {a: {steps: [{run: pytest, if: \"${{ false && github.ref == 'a' }}\"}]}}"
    - "on: push\njobs: {a: {steps: [{run: pytest, if: \"github.event_name == 'pull_request'\"}]}}"
    - "on: push\njobs: {a: {steps: [{run: pytest, if: \"vars.TESTS == 'on'\"}]}}"
    - "on: push\njobs: {a: {steps: [{run: pytest, if: failure()}]}}"
    - "on: push\njobs: {a: {if: false}, b: {needs: a, steps: [{run: pytest}]}}"
    - "on: push\njobs: {a: {steps: [{run: pytest, continue-on-error: true}]}}"
    - "on: push\njobs: {a: {continue-on-error: true, steps: [{uses: ./.github/actions/test}]}}"
    - "on: push\ndefaults: {run: {shell: 'bash {0}'}}\njobs: {a: {steps: [{run: pytest; ls}]}}"
    - "on: push\n# TODO(overseer): finish\njobs: {a: {steps: [{run: pytest}]}}"

- name: a GitLab job must run by itself, and count
  rule: ci/runs-tests
  path: .gitlab-ci.yml
  files: {ci/test.yml: "test: {script: pytest}"}
  holds:
    - "include: [{local: /ci/test.yml}]"
    - ".base: {script: [pytest | tee log]}\na: {extends: .base, rules: [{if: $A, when: never}, {when: always}]}"
    - ".base: {script: [pytest]}\na: {script: [!reference [.base, script]]}"
  fails:
    - ".a: {script: [pytest]}"
    - "a: {script: [ls], after_script: [pytest]}"
    - "a: {script: [pytest], allow_failure: true}"
    - ".base: {when: manual}\na: {extends: [.base], script: [pytest]}"
    - "a: {script: [pytest], rules: [{when: never}, {when: always}]}"
    - "a: {script: [pytest], only: [tags]}"
    - "workflow: {rules: [{when: never}]}\na: {script: [pytest]}"
    - "include: ci/test.yml\ntest: {allow_failure: true}"

- name: a package's test script is followed
  rule: ci/runs-tests
  path: web/package.json
  within: '{"scripts": {"test": SNIPPET, "unit": "jest", "lint": "eslint ."}}'
  quoted: true
  files: {.github/workflows/ci.yml: "on: push\njobs: {a: {steps: [{run: npm test, working-directory: web}]}}"}
  holds: [vitest run, npm run lint && npm run unit, own-runner spec/]
  fails: ["echo 'Tests: 3 passed'", exit 0, jest || true, "jest; echo done", npm run lint, npm test]

- name: a make target is followed
  rule: ci/runs-tests
  path: Makefile
  files: {.github/workflows/ci.yml: "on: push\njobs: {a: {steps: [{run: make ci}]}}", run.sh: "#!/bin/sh\npytest\necho done"}
  holds: ["ci: lint unit\nunit:\n\t@$(GO) test ./...", "ci:\n\t$(MAKE) test\ntest:\n\t$(RUNNER) ./...", "ci:\n\tsh -e run.sh"]
  fails: ["ci:\n\t@echo soon", "ci:\n\t-pytest", "ci: lint\ntest:\n\tpytest", "ci: ci", "ci:\n\t./run.sh"]

- name: a just recipe is followed
  rule: ci/runs-tests
  path: justfile
  files: {.gitlab-ci.yml: "a: {script: just test}"}
  holds: ["cargo := 'cargo'\ntest flags='':\n    cargo test {{flags}}"]
  fails: ["test:\n    -cargo test", "lint:\n    cargo test"]

- name: a Composer script is followed
  rule: ci/runs-tests
  path: composer.json
  files: {.gitlab-ci.yml: "a: {script: composer test}"}
  holds: ['{"scripts": {"test": ["@unit"], "unit": "@php artisan test"}}']
  fails: ['{"scripts": {"test": "echo ok"}}', "{}"]

- name: a health route in JavaScript
  rule: &health delivery/health-route
  path: src/app.ts
  holds:
    - "app.get('/health', (req, res) => res.send('ok'))"
    - "router\n  .get(\n    `/api/healthz`,\n    handler)"
    - "if (req.url === '/ready') res.end()"
    - "server.route({method: 'GET', path: '/health', handler})"
    - "@Controller('health')\nclass Health {}"
  fails:
    - "// app.get('/health', handler)"
    - "start() // app.get('/health', handler)"
    - "/*\napp.get('/health', handler)\n*/"
    - "const note = \"app.get('/health', handler)\""
    - "const note = `\napp.get('/health', handler)\n`"
    - "const paths = ['/health']; console.log('/health')"
    - "await fetch('/health'); await axios.get('/health', options)"
    - "stats.get('health', fallback)"
    - "switch (state) { case 'ready': go() }"

- name: a health route in Python
  rule: *health
  path: app/main.py
  files: {tests/test_app.py: "@app.get('/health')\ndef health(): ..."}
  holds:
    - "@router.get(\"/health/live\", tags=['a'])\ndef live(): ..."
    - "urlpatterns = [\n    path('health/', views.health),\n]"
  fails:
    - "\"\"\"\n@app.get('/health')\n\"\"\""
    - "x = 1  # @app.get('/health')"
    - "requests.get('http://other/health', timeout=1)"
    - "HEALTH = '/health'"

- {name: a health route in Go, rule: *health, path: main.go, holds: ["func a() { mux.HandleFunc(\"GET /healthz\", h) }"], fails: ["func a() { http.Get(\"/healthz\") }"]}
- {name: a health route in Rust, rule: *health, path: src/main.rs, holds: ["fn a() { Router::new().route(\"/health\", get(h)); }"], fails: ["const A: &str = \"/health\";"]}
- {name: a health route in Ruby, rule: *health, path: config/routes.rb, holds: ["get \"up\" => \"rails/health#show\""], fails: ["=begin\nget '/health' do\n=end"]}
- {name: a health route in Elixir, rule: *health, path: lib/router.ex, holds: ["get \"/health\", Health, :show"], fails: ["@doc \"\"\"\nget \"/health\", Health, :show\n\"\"\""]}
- {name: a health route in PHP, rule: *health, path: routes/web.php, holds: ["<?php Route::get('/health', fn () => 'ok');"], fails: ["<?php # Route::get('/health', $a);"]}
- name: a health route in Java
  rule: *health
  path: src/main/java/com/example/Health.java
  holds: ["class A { @GetMapping(value = \"/health\") String a() {} }"]
  fails: ["/** @GetMapping(\"/health\") */ class A {}"]
- {name: a health route as a file, rule: *health, path: app/api/health/route.ts, holds: ["export const GET = () => Response.json({})"], fails: ["// to come"]}

- name: a changelog's entry is text under a version
  rule: delivery/changelog
  path: CHANGELOG.md
  holds: ["## v1.2.0 (2026-01-02)\r\n\r\n### Fixed\r\n\r\n* Tides", "1.0\n===\n\nFirst release.", "# Knots 0.3\n- Faster"]
  fails: ["# Changelog\n\nAll changes are listed here.", "## Unreleased\n\n## 0.1.0 - planned", "## 0.1.0\n\n### Added\n\n- TODO", "<!--\n## 0.1.0\n- Example\n-->"]

- name: Dependabot must look after the project's own packages
  rule: delivery/dependency-updates
  path: .github/dependabot.yml
  within: "version: 2\nupdates: SNIPPET"
  files: {go.mod: module a}
  holds: ["[{package-ecosystem: gomod, directory: /, schedule: {interval: weekly}}]"]
  fails:
    - "[] # package-ecosystem: gomod"
    - "[{package-ecosystem: github-actions, directory: /, schedule: {interval: weekly}}]"
    - "[{package-ecosystem: gomod, directory: /, schedule: {interval: weekly}, open-pull-requests-limit: 0}]"
    - "[{package-ecosystem: gomod"

- name: Renovate must be turned on
  rule: delivery/dependency-updates
  path: .github/renovate.json5
  holds: ["// Weekly.\n{extends: ['config:recommended'], packageRules: [{enabled: false}],}"]
  fails: ["{\n  packageRules: [{a: 1}],\n  enabled: false,\n}", "// {}"]

- name: a quickstart's command does something
  rule: readme/quickstart
  path: README.md
  within: "## Quickstart\n\nSNIPPET"
  holds: ["```sh\n$ cd app && npm start\n```"]
  fails: ["```sh\necho hello\n```", "<!--\n```sh\nnpm start\n```\n-->"]
