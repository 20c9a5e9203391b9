- name: routes become criteria where a request can settle them, and tasks where it cannot
  steps:
    - run: >-
        overseer plan --summary 'A URL shortener in Flask with Postgres. POST /links creates a link and returns 201,
        GET /{code} redirects, GET /links/{code} returns 404 if it is unknown, DELETE /links/{code} and GET /health.'
    - run: overseer status --phase 2 --format json
      json:
        items:
          - {text: POST /links creates a link and returns 201, list: tasks}
          - {text: "GET /{code} redirects"}
          - {text: "GET /links/{code} returns 404 if it is unknown"}
          - {text: "DELETE /links/{code} is served"}
          - {text: POST /links returns 201, list: done_criteria}
          - {text: GET /health returns 200}
          - {text: Tests pass}
          - {text: CI runs the tests}

- name: behind a sign-in only the health route is assumed to answer
  steps:
    - run: "overseer infer --summary 'Express API with JWT auth and rate limiting. Endpoints: GET/POST /notes, /healthz'"
      says: [GET /notes is served, POST /notes is served, GET /healthz returns 200, "- JWT auth\n", "- Rate limiting\n"]
      never: [GET /notes returns, one box each]

- name: commands, before their noun or after it
  steps:
    - run: overseer infer --summary 'A Rust CLI with add, list and done commands'
      says: [The `add` command works, The `list` command works, The `done` command works]
    - run: "overseer infer --summary 'Go CLI. Subcommands: snapshot (copies the disk), restore <id>, prune. It reads /etc/b.toml.'"
      says: ["The `snapshot` command: copies the disk", The `restore <id>` command works, The `prune` command works]
      never: [is served]

- name: shorthand
  steps:
    - run: "overseer infer --summary 'kv: a key-value store CLI (get, set, del) backed by sled'"
      says: [The `get` command works, The `del` command works]
      never: [key-value, sled]
    - run: overseer infer --summary 'Invoices - get /invoices, post /invoices, mark as paid - TypeScript, Fastify'
      says: [GET /invoices returns 200, POST /invoices is served, "- Mark as paid\n"]

- name: features keep who does them and to what, and the stack is none
  steps:
    - run: >-
        overseer infer --summary 'A Next.js app that lets users add, list and delete expenses, and export them to CSV,
        JSON or PDF, built with Prisma and Tailwind. Links expire after 30 days. No billing. Admin panel later.'
      says: [Users can add expenses, Users can list expenses, "JSON or PDF\n", "- Links expire after 30 days\n"]
      never: [Prisma, Tailwind, billing, Admin]

- name: a brief with lists, however it was saved
  files:
    ../brief: "\ufeff# Stock\r\nA Django app.\r\n\r\n**Features:**\r\n* Track levels and send alerts\r\n1. CSV import\r\n\r\n## Out of scope\r\n- Payments\r\n- GET /admin\r\n"
  steps:
    - run: overseer infer --summary "$(cat ../brief)"
      says: ["- Track levels and send alerts\n", "- CSV import\n"]
      never: [Payments, /admin]

- name: functions and checks bind to proofs
  steps:
    - run: "overseer infer --format json --summary 'Python library: parse() and `Span.add(other)`, with 90% test coverage'"
      says: ['"defines": "parse"', '"defines": "Span.add"', Coverage is at least 90%]

- name: a summary that names only a stack leaves the placeholders
  steps:
    - {run: overseer infer --summary 'Phoenix LiveView + Supabase + edge-proxy clubhouse.', says: [List the features here]}
    - {run: "overseer infer --summary 'A fast, small Markdown parser written in Rust'", says: [List the features here]}

- name: the vocabulary is data
  config: {facts: {summary_vocabulary: {data: {leads: {features: [avec]}, joiners: [et]}}}}
  steps:
    - {run: overseer infer --summary 'Un blog avec recherche et commentaires', says: ["- Recherche\n", "- Commentaires\n"]}

- name: a summary past the limit is refused
  steps:
    - {run: "overseer infer --summary \"$(printf 'word %.0s' {1..14000})\"", exit: 2, says: [limit of 64 KiB]}

- name: a project that has its code and tests is not told to build them
  files: {Cargo.toml: "[package]\nname = 'old'\nversion = '2.1.0'\n", tests/all.rs: "#[test]\nfn a() {}\n"}
  steps:
    - run: mkdir src && for n in {1..3}; do echo "pub fn f$n() -> u32 { $n }"; done > src/lib.rs && overseer infer
      says: [Core Features, and build them]
    - run: for n in {1..60}; do echo "pub fn f$n() -> u32 { $n }"; done > src/lib.rs && overseer infer
      says: [Tests & Checks, Publish the next release]
      never: [build them, Test each]
    - {run: overseer infer --summary 'A crate with retries. Add timeouts.', says: ["- A test shows this: Retries\n", "- Add timeouts\n"]}
    - {run: "echo '// Get started by editing this page' >> src/lib.rs && overseer infer", says: [and build them]}

- name: a template's item can be planned for each value, with a proof
  config:
    phase_templates:
      core_features:
        tasks: [{each: "['rye', 'spelt']", when: "value != 'spelt'", text: "Bake {{ value }}", proofs: {test: "test_{{ value }}"}}]
  steps:
    - {run: overseer infer --format json, says: [Bake rye, '"test": "test_rye"'], never: [spelt]}
    - write: {.overseer/sentinel.yml: {phase_templates: {core_features: {tasks: [{text: Bake, proofs: {tset: a}}]}}}}
      run: overseer infer
      exit: 2
      says: [".overseer/sentinel.yml:", "`tset` is no kind of proof"]

- name: the first phase has a task for each file that is missing
  files: {README.md: "# Club\n"}
  steps:
    - run: overseer plan --summary 'Phoenix LiveView + Supabase clubhouse'
      files: {PHASE-01.md: {has: ["## Tasks\n\n- [ ] Create .gitignore\n- [ ] Create docker-compose.yml\n"], lacks: [Create README.md]}}

- name: a task that only asks for a file is generated, judged and ticked
  files:
    ../phases.yml: [{name: Base, tasks: [create .gitignore, create docker-compose.yml, create notes.txt]}]
  steps:
    - run: overseer plan --phases ../phases.yml --summary 'Flask service' >&2 && overseer run --format json
      json: {completed_tasks: [create .gitignore], ready_to_advance: false}
      files: {docker-compose.yml: {has: [services]}, notes.txt: null, PHASE-01.md: {has: ["- [x] create .gitignore"]}}
