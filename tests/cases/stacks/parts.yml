- name: parts are found at any depth, and fixtures, examples and vendored code are left out
  files:
    services/api/go.mod: module api
    services/jobs/mail/pyproject.toml: "[project]\nname = 'mail'"
    "apps/[old] site/package.json": '{"scripts": {"test": "a"}}'
    services/api/testdata/broken/package.json: "{"
    services/api/vendor/a/go.mod: module a
    examples/basic/Cargo.toml: ""
    docs/requirements.txt: sphinx
    deploy/requirements.txt: ansible
    mobile/android/build.gradle: ""
    .github/actions/a/package.json: "{}"
  steps:
    - run: &ids overseer rules eval "facts.parts | map(attribute='id') | list"
      json: ["apps/[old] site/node", services/api/go, services/jobs/mail/python]
    - {run: overseer rules eval facts.stacks, json: [node, go, python]}
    - {run: "overseer rules eval 'facts.parts[0].test'", json: npm run test}
    - write: {.overseer/sentinel.yml: "facts: {part_folders: {data: [services/*, examples/basic]}}"}
      run: *ids
      json: [examples/basic/rust, services/api/go]

- name: a JavaScript workspace's members belong to it, and take its package manager
  files:
    package.json: '{"packageManager": "pnpm@10.0.0"}'
    pnpm-workspace.yaml: "packages: ['packages/**', '!packages/alone']"
    packages/a/package.json: '{"scripts": {"test": "vitest"}}'
    packages/deep/b/package.json: "{}"
    packages/alone/package.json: '{"scripts": {"test": "jest"}}'
    lib/esm/package.json: '{"type": "module"}'
  steps:
    - run: &parts overseer rules eval facts.parts
      json: [{id: node, members: [packages/a, packages/deep/b], install: pnpm install}, {id: packages/alone/node, test: npm run test}]
    - run: overseer rules eval facts.workspace_members
      json: [{dir: packages/a, workspace: node, test: pnpm run test}, {dir: packages/deep/b, test: $absent}]
    - run: overseer generate-ci
      files: {.github/workflows/ci.yml: {has: [(cd packages/a && pnpm run test)], lacks: [no test command]}}

- name: Yarn's workspaces may be a map
  files: {package.json: '{"workspaces": {"packages": ["./a/"]}}', a/package.json: '{"scripts": {"test": "a"}}'}
  steps: [{run: *parts, json: [{members: [a]}]}]

- name: a Cargo workspace holds all below it but what it excludes, and its members speak for it
  files:
    Cargo.toml: "[workspace]\nmembers = ['crates/*']\nexclude = ['wasm']"
    crates/web/Cargo.toml: "[dependencies]\naxum = '1'"
    crates/web/macros/Cargo.toml: ""
    crates/web/src/main.rs: fn main() {}
    wasm/Cargo.toml: "[dependencies]\nrocket = '1'"
    other/Cargo.toml: "[workspace]"
  steps:
    - run: *parts
      json: [{members: [crates/web, crates/web/macros], framework: Axum}, {id: other/rust}, {id: wasm/rust, framework: Rocket}]

- name: go.work names its modules to each command, and a module outside it is a part
  files: {go.work: "go 1.24\r\n\r\nuse (\r\n    ./a // first\r\n\tsvc/b\r\n)", a/go.mod: module a, svc/b/go.mod: module b, c/go.mod: module c}
  steps:
    - {run: *parts, json: [{members: [a, svc/b], test: go test -v ./a/... ./svc/b/...}, {id: c/go, test: go test -v ./...}]}

- name: modules of Maven modules belong to the outermost, and find its wrapper
  files:
    mvnw: ""
    pom.xml: <project><modules><module>libs</module></modules></project>
    libs/pom.xml: <project><modules><module>core</module></modules></project>
    libs/core/pom.xml: <project/>
    tool/pom.xml: <project/>
  steps:
    - {run: *parts, json: [{members: [libs, libs/core]}, {id: tool/java}]}
    - {run: "overseer rules eval 'facts.workspace_members[1].test'", json: ../../mvnw -B test}

- name: a Gradle build is known by its settings alone
  files: {jvm/settings.gradle.kts: "include(':a:b')", jvm/a/b/build.gradle.kts: "", jvm/buildSrc/build.gradle.kts: ""}
  steps: [{run: *parts, json: [{id: jvm/java, manager: gradle, members: [jvm/a/b]}]}]

- name: a stray Gemfile is no part, and a site does not take a library's place
  files:
    Gemfile: gem 'fastlane'
    go.mod: module a
    a.go: package a
    site/package.json: '{"dependencies": {"next": "16"}}'
  steps:
    - {run: "overseer rules eval '[facts.stacks, facts.main.id, facts.kind]'", json: [[go, node], go, library]}

- name: every file of a read is read
  files: {go.mod: module a}
  steps:
    - run: for n in $(seq 300); do echo 'package main' > a$n.go; done; echo 'func main() {}' > the_longest_name.go; overseer rules eval facts.kind
      json: application

- name: a manifest that does not parse is reported at its line
  files: {package.json: "{\n  \"name\": \"a\",\n}"}
  steps:
    - {run: overseer plan, exit: 2, says: &line ["error: package.json:3: the file does not parse"], never: &inner [built-in, facts.]}
    - {run: overseer generate-ci, exit: 2, says: *line, never: *inner}
    - {run: overseer lint, exit: 2, says: *line, never: *inner}
    - {run: overseer check --only node --format json, exit: 1, findings: ["node/manifest package.json:3"]}
