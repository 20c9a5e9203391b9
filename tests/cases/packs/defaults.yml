- name: an empty folder gets no error
  steps:
    - run: overseer check --format json
      findings: [repository/readme README.md]

- name: a new project of every stack is clean
  git: true
  files:
    README.md: "# App\n"
    .gitignore: "/target\n"
    .formatter.exs: "[]\n"
    Cargo.toml: "[package]\nname = \"app\"\nedition = \"2024\"\n"
    package.json: "{}\n"
    pyproject.toml: "[project]\nname = \"app\"\nversion = \"0.1.0\"\n"
    go.mod: "module example.com/app\n"
    mix.exs: "defmodule App.MixProject do\nend\n"
    composer.json: "{}\n"
    Gemfile: "source \"https://rubygems.org\"\n"
    build.gradle: "plugins { id 'java' }\n"
  steps:
    - run: overseer check --strict --format json
      findings: []

- name: faults are found among sound files, and no secret is quoted
  git: true
  files:
    README.md: "# App\n\nSee [the guide](docs/guide.md).\n"
    .gitignore: "dist/\n"
    package.json: "{}\n"
    .env: "DB_PASSWORD=k8\x56q2mZx7Lp\n"
    .github/workflows/ci.yml: "on: push\njobs:\n  test:\n    needs: build\n    runs-on: ubuntu-latest\n    steps: [{run: npm test}]\n"
    Dockerfile: "FROM node\nENV API_TOKEN=k8\x56q2mZx7Lp\n"
    src/a.test.js: "it.only('adds', () => {});\n"
    src/client.js: "const auth = 'gh\x70_q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO';\n"
    src/db.js: "connect('postgres://app:k8Vq2mZx7Lp\x40db.corp.net/app');\nconst password = 'q7Zt0bVn\x33KxW8sLm1RcY';\n"
    src/merge.js: "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"
  steps:
    - run: overseer check --format json
      exit: 1
      findings:
        - secrets/env-files .env:1
        - actions/needs .github/workflows/ci.yml:4
        - docker/base-image-tag Dockerfile:1
        - docker/secret-variables Dockerfile:2
        - docs/links README.md:3
        - node/focused-tests src/a.test.js:1
        - secrets/tokens src/client.js:1
        - secrets/url-passwords src/db.js:1
        - secrets/assignments src/db.js:2
        - hygiene/merge-conflicts src/merge.js:1
      never: &secrets [q7Zt0bVn, k8Vq2mZx]
    - run: overseer check || overseer explain secrets/tokens; overseer explain secrets/none; overseer baseline; cat .overseer/*
      says: [this is a GitHub token]
      never: *secrets

- name: documents of the wrong shape give findings, never a failure to check
  files:
    README.md: "# App\n"
    package.json: '{"dependencies": [1], "devDependencies": {"a": {"b": 1}}, "scripts": 3}'
    package-lock.json: "["
    composer.json: '{"name": 1, "require": [2], "autoload": {"psr-4": {"A": ["src", 1]}}}'
    composer.lock: ""
    Cargo.toml: "package = 1\nworkspace.members = [1]\ndependencies.a.path = 2\n"
    pyproject.toml: "build-system = 1\nproject = {readme = 1, license = {file = 2}, dynamic = 3}\n"
    pom.xml: "<project>text</project>"
    compose.yml: "services: {a: 1, b: {image: 2, ports: [{target: 1}, null], volumes: [{type: bind}], depends_on: [1, {a: 1}]}}"
    Dockerfile: ""
    .github/workflows/a.yml: "{on: [issues, 1], jobs: {a: 1, b: {needs: {c: 1}, steps: [1, null, {uses: 2, run: [3], with: 4}]}}}"
    .github/workflows/b.yml: "[1]"
  steps:
    - run: overseer check
      exit: 1

- name: a path set is changed in one place for every pack
  files:
    README.md: "# App\n"
    legacy/a.md: "[gone](gone.md)\n"
    legacy/a.orig: ""
  steps:
    - run: overseer check --format json
      findings: ["docs/links legacy/a.md:1", hygiene/stray-files legacy/a.orig]
    - write: {.overseer/sentinel.yml: {path_sets: {vendored: ["legacy/**"]}}}
      run: overseer check --format json
      findings: []
