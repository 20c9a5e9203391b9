# What a layer may and may not do to the tables and facts of stack detection.
- name: a mistake in a table is reported at its line, with a suggestion
  files: {package.json: "{}"}
  steps:
    - write: {.overseer/sentinel.yml: "facts:\n  stack_overrides:\n    data:\n      node:\n        tset: make test\n      api/nod: {port: many}"}
      run: overseer check
      exit: 2
      says:
        - "sentinel.yml:5: unknown key `tset`"
        - did you mean `test`?
        - "sentinel.yml:6: there is no stack named `nod`"
        - "sentinel.yml:6: `port` must be"
    - write:
        .overseer/sentinel.yml: |
          facts:
            stack_table:
              data:
                node:
                  reads: {a: {files: a, pattern: "(", set: verison}}
                  variants: {restify: {framwork: Restify}}
                rsut: {defaults: {test: a}}
            service_table: {data: {redis: {imgae: a}}}
            linter_table: {data: {oxlint: {chek: a}}}
            part_folders: {data: ["a["]}
      run: overseer check
      exit: 2
      says:
        - "sentinel.yml:5: invalid regular expression"
        - did you mean `version`?
        - "sentinel.yml:6: unknown key `framwork`"
        - "sentinel.yml:7: nothing shows"
        - "sentinel.yml:8: unknown key `imgae`"
        - "sentinel.yml:9: unknown key `chek`"
        - "sentinel.yml:10:"
      never: [built-in]

- name: the schema that editors use knows the tables
  config:
    rules:
      - {id: own, files: "layer.yml", schema: schema.json}
  files: {layer.yml: "facts: {stack_overrides: {data: {node: {test: a}}}, linter_table: {data: {ruff: {install: a}}}}"}
  steps:
    - run: overseer schema sentinel > "$XDG_CONFIG_HOME/overseer/schema.json"; overseer check --only own
    - {write: {layer.yml: "facts: {stack_overrides: {data: {node: {tset: a}}}}"}, run: overseer check --only own, exit: 1, says: [stack_overrides/data/node]}

- name: a field may build on what was detected, fill a blank of its own, or be taken away
  files:
    package.json: '{"scripts": {"test": "a", "build": "b", "lint": "c"}}'
    .overseer/sentinel.yml: |
      facts:
        stack_overrides:
          data:
            node: {test: "{test} -- {flags}", flags: -q, build: "", lint: null, port: "9000", version: 24}
  steps:
    - {run: overseer rules eval facts.main, json: {test: npm run test -- -q, build: "", lint: $absent, image: "node:24"}}
    - {run: "overseer rules eval '[facts.kind, facts.port]'", json: [service, 9000]}
    - write: {.overseer/sentinel.yml: "facts: {stack_overrides: {data: {node: {test: '{a}', a: '{b}{b}{b}{b}', b: '{a}{a}{a}{a}'}}}}"}
      run: overseer rules eval facts.main
      exit: 2
      says: [limit of 64 KiB]

- name: a fact of one's own cannot take the place of stack detection
  files: {go.mod: module a}
  steps:
    - write: {.overseer/sentinel.yml: "facts:\n  main: {data: src/main.rs}\n  parts: {dirs: 'packages/*'}"}
      run: overseer check
      exit: 2
      says: ["sentinel.yml:2: `facts.main` is built in", "sentinel.yml:3: `facts.parts` is built in", another name]
    - {write: {.overseer/sentinel.yml: "facts: {kind: {data: tool}}"}, run: overseer check, exit: 2, says: ["sentinel.yml:1", service]}
    - write: {.overseer/sentinel.yml: "facts: {kind: {data: service}, port: {value: 80 + 1}}"}
      run: overseer infer && overseer rules eval facts.port
      says: [it is a service, "81"]

- name: ejected tables and packs change nothing
  files: {go.mod: module a}
  steps:
    - run: for name in stacks lint ci facts.stack_table facts.service_table; do overseer eject $name; done; overseer rules eval facts.main.test
      says: [go test -v ./...]

- name: a script that cannot fail, or that rewrites files, is no linter
  files: {package.json: '{"scripts": {"lint": "eslint . || true"}}'}
  steps:
    - {run: &linters "overseer rules eval \"facts.linters | map(attribute='command') | list\"", json: []}
    - {write: {package.json: '{"scripts": {"lint": "eslint \"src/**\" --fix"}, "devDependencies": {"eslint": "9"}}'}, run: *linters, json: [node_modules/.bin/eslint .]}
    - {write: {package.json: '{"scripts": {"lint": "echo linting && eslint ."}}'}, run: *linters, json: [npm run lint]}

- name: linters have not passed where there is nothing to lint
  files: {PHASES.md: "## Phase 1: Start\nDone criteria:\n- Linters pass\n"}
  steps:
    - {run: overseer plan --summary 'A CLI in Go' && overseer advance --trust, exit: 1, says: [no linter has run]}

- name: a changed test command is named, under the one item that runs it
  git: true
  files:
    package.json: "{}"
    a.test.js: "require('node:test')('adds', () => require('node:assert').ok(1));"
    README.md: "## Quickstart\n```sh\nmake\n```"
    PHASES.md: "## Phase 1: Start\nDone criteria:\n- README has a quickstart\n- Tests pass\n"
    .overseer/sentinel.yml: "facts: {stack_overrides: {data: {node: {test: node --test}}}}"
  steps:
    - run: overseer plan && overseer advance --trust && git add -A && git commit -qm Lock
    - run: sed -i 's/node --test/node --no-warnings --test/' .overseer/sentinel.yml; overseer check --trust --base HEAD
      exit: 1
      says: [data.node.test, Tests pass]
      never: [quickstart, node/, compose/, repository/readme]

- name: changing one of a part's commands concerns only the rules that run it
  git: true
  files:
    package.json: "{}"
    README.md: "## Quickstart\n```sh\nmake\n```"
    app.js: app.get('/health', answer)
    PHASES.md: "## Phase 1: Start\nDone criteria:\n- README has a quickstart\n- A health endpoint is declared\n- The project builds\n- Linters pass\n"
    .overseer/sentinel.yml: "packs: []\nfacts:\n  stack_overrides:\n    data:\n      node:\n        test: ls -a\n        lint: ls -b\n        build: ls -c\n"
  steps:
    - run: overseer plan && overseer advance --trust
    - {run: sed -i 's/ls -a/ls -a -q/' .overseer/sentinel.yml; overseer check --trust --strict}
    - run: sed -i 's/ls -b/ls -b -q/' .overseer/sentinel.yml; overseer check --trust
      exit: 1
      says: [data.node.lint, Linters pass]
      never: [data.node.test, quickstart, health, The project builds]
