- name: a summary alone gives a stack, five phases and marked files
  steps:
    - run: overseer plan --summary 'Phoenix LiveView with Supabase and Redis' --format json
      json: {initial_phases: [{name: Foundation / Bootstrap}, {}, {name: Integrations & Auth}, {}, {name: Polish & Deployment}]}
    - run: overseer run --aggression bossmode && overseer run --aggression bossmode
      files:
        docker-compose.yml: {has: ["redis:7", 'PORT: "4000"', TODO(overseer)], lacks: [postgres]}
        .env.example: {has: [SUPABASE_URL=]}
        .gitignore: {has: [_build/]}
    - run: overseer advance --format json
      exit: 1
      says: [README.md has a quickstart, Services are defined in the Compose file, .env.example lists every required variable]

- name: a library gets three phases and no Compose file, with the evidence
  files: {pyproject.toml: "[build-system]\n[project]\ndependencies = ['psycopg']"}
  steps:
    - run: overseer infer --format json
      json: {phases: [{evidence: ["Python, from pyproject.toml", it is a library]}, {}, {name: Polish & Release}]}
      never: [compose, Dockerfile]

- name: the word go is a language only as a name
  steps:
    - {run: overseer infer --summary 'A CLI in Go', says: ["Go, from the summary", an application]}
    - {run: overseer infer --summary 'Lets boats go faster', says: [no manifest or summary names a stack]}

- name: every built-in criterion is bound to a rule
  config: {conventions: {service_prefix: quay}}
  files: {go.mod: "module a\nrequire github.com/labstack/echo/v4 v4.0.0", main.go: "func main() {}"}
  steps:
    - run: overseer plan && for phase in 1 2 3 4 5; do overseer status --phase $phase --format json; done > all.json
    - run: >-
        overseer rules eval "('[' ~ read('all.json') | replace('\n}\n{', '},{') ~ ']') | parse('json')
        | query('\$[*].items[?@.list == \"done_criteria\"]') | map(attribute='rules') | map('bool') | unique"
      json: [true]

- name: half a check never verifies a compound criterion
  files:
    README.md: "## Quickstart\n```sh\nmake\n```"
    .env.example: A=1
    docs/a.md: text
    compose.yml: "services: {a: {image: a}}"
    PHASES.md: |
      ## Phase 1: Start
      Done criteria:
      - README has a quickstart
      - docs/a.md exists
      - README has a quickstart and screenshots
      - .env.example covers all variables and is reviewed
      - Services defined in compose.yml are healthy
      - Tests pass on Windows
      - docs/a.md exists and explains sign-in
  steps:
    - run: overseer plan >/dev/null && overseer run --format json
      json: {completed_tasks: [README has a quickstart, docs/a.md exists]}
      never: [tests/command]

- name: the receipt records test counts, and a suite that is later skipped regresses
  files:
    package.json: '{"scripts": {"test": "node --test"}}'
    .overseer/sentinel.yml: {packs: []}
    a.test.js: "for (let n = 0; n < 13; n++) require('node:test')(`case ${n}`, {skip: n == 0}, () => {})"
    PHASES.md: "## Phase 1: Start\nDone criteria:\n- All tests pass\n"
  steps:
    - run: overseer plan && overseer advance --trust
      files: {.overseer/phases.lock: {has: ['"passed": 12', '"skipped": 1']}}
    - write: {a.test.js: "for (let n = 0; n < 13; n++) require('node:test').skip(`case ${n}`, () => {})"}
      run: overseer check --trust
      exit: 1
      says: [All tests pass, 13 were skipped]

- name: a new stack is one more row
  config:
    facts:
      overseer_install: {data: ./get-overseer}
      stack_table:
        data:
          zig:
            manifests: [build.zig]
            defaults: {title: Zig, test: zig build test}
  files: {build.zig: ""}
  steps:
    - run: overseer plan --summary Boats && overseer run
      files: {.github/workflows/ci.yml: {has: [zig build test], lacks: [TODO]}, README.md: {has: [zig build test]}}

- name: bossmode adds a quickstart and missing variables, and keeps what was written
  files:
    go.mod: module a
    main.go: "func main() { os.Getenv(\"A_KEY\") }"
    README.md: "# Mine\n"
    .env.example: "OLD=1\n"
    PHASES.md: "## Phase 1: Start\nDone criteria:\n- README has a quickstart\n- .env.example covers all variables\n"
  steps:
    - run: overseer plan && overseer run --aggression bossmode && overseer advance
      files:
        README.md: {equals: "# Mine\n\n## Quickstart\n\n```sh\ngo mod download\ngo run .\n```\n"}
        .env.example: {equals: "OLD=1\nA_KEY=\n"}

- name: a locked Compose file that no longer parses is a regression, not a failure to check
  config: {conventions: {service_prefix: quay}, facts: {overseer_install: {data: ./get-overseer}}}
  files:
    package.json: '{"description": "Boats", "scripts": {"start": "node .", "test": "b"}, "dependencies": {"koa": "3"}}'
    index.js: app.listen(3000)
  steps:
    - run: overseer plan && overseer run && overseer advance && overseer check
    - write: {docker-compose.yml: "services: ["}
      run: overseer check
      exit: 1
      says: ["docker-compose.yml:", Services are defined in the Compose file]
      never: [each_item]
