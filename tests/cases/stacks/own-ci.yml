- name: the commands of a project's own CI come before the guesses, and an override before those
  files:
    Cargo.toml: "[package]\nname = 'kiln'"
    web/package.json: '{"scripts": {"unit": "vitest run", "lint": "eslint ."}}'
    .github/workflows/ci.yml: |
      on: push
      jobs:
        rust:
          steps:
            - run: cargo clippy --all-features -- -D warnings
            - run: cargo test --all-features --locked
        web:
          defaults: {run: {working-directory: web}}
          steps: [{run: npm ci}, {run: npm run lint}, {run: npm run unit}]
  steps:
    - run: &parts overseer rules eval facts.parts
      json:
        - {test: cargo test --all-features --locked, lint: cargo clippy --all-features -- -D warnings, from_ci: [lint, test]}
        - {test: npm run unit, lint: npm run lint, from_ci: [test]}
    - write: {.overseer/sentinel.yml: "facts: {stack_overrides: {data: {rust: {test: '{test} -q'}}}}"}
      run: *parts
      json: [{test: cargo test --all-features --locked -q}, {}]

- name: a Makefile's target is believed, with the project's launcher before it
  files:
    pyproject.toml: "[project]\nname = 'kiln'"
    uv.lock: ""
    kiln.py: ""
    Makefile: "test:\n\tpytest -q\n"
    .gitlab-ci.yml: "a: {script: [make test, flake8 kiln.py]}"
  steps: [{run: *parts, json: [{test: uv run make test, lint: uv run flake8 kiln.py}]}]

- name: CI is not believed where it leaves tests out, disagrees with itself, may fail, or needs its variables
  files: {go.mod: module a}
  steps:
    - run: |
        mkdir -p .github/workflows
        for steps in '{run: go test ./one}' '{run: go test -run TestOne ./...}' '{run: go test -race ./...}, {run: go test -v ./...}' \
          '{run: go test -race ./..., continue-on-error: true}' '{run: "go test $FLAGS ./..."}' '{run: "go test -race ./... || true"}' \
          '{run: golangci-lint run --fix}' '{run: GOOS=js go build ./...}'; do
          echo "{on: push, jobs: {a: {steps: [$steps]}}}" > .github/workflows/ci.yml
          overseer rules eval 'facts.main.from_ci is undefined' | grep -qx true || { echo "$steps"; exit 1; }
        done
    - write: {.github/workflows/ci.yml: "{on: push, jobs: {a: {steps: [{run: go test -race ./...}]}}}"}
      run: *parts
      json: [{test: go test -race ./...}]

- name: a generated workflow does not hold a guess in place
  config: {facts: {overseer_install: {data: "true"}}}
  files: {Cargo.toml: "[package]\nname = 'kiln'", src/lib.rs: "pub fn a() {}"}
  steps:
    - {run: overseer generate-ci > /dev/null && touch Cargo.lock && overseer rules eval facts.main, json: {test: cargo test --workspace --locked}}
