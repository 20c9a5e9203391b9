- name: a gate looks for secrets where check does not
  git: true
  files:
    README.md: "# App\n"
    PHASES.md: "## Phase 1: Start\n\n```yaml\nid: 1\nstatus: current\ndone_criteria: [No secrets are committed]\n```\n"
  steps:
    - write: {vendor/a.js: "t = 'gh\x70_q7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO'\n"}
      run: overseer check --strict --only secrets; overseer advance
      exit: 1
      says: ["vendor/a.js:1"]
      never: [q7Zt0bVn]
    - write: {examples/localhost.key: "-----BEGIN PRIV\x41TE KEY-----\nq7Zt0bVn3KxW8sLm1RcY5dHj9FgA2uPe6TiO4wXk0NzB7vQy3MrC8lJh1SfD5aGp\n"}
      run: rm -r vendor; overseer check --strict --only secrets; overseer advance
      exit: 1
      says: ["examples/localhost.key:1"]
    - write: {docs/setup.md: "password: q7Zt0bVn\x33KxW8sLm1RcY\n"}
      run: rm -r examples; overseer advance
      exit: 1
      says: ["docs/setup.md:1"]
    - run: rm -r docs; overseer run || true; overseer advance
      says: [locked]

- name: the repository's settings hide no secret from a gate
  git: true
  files:
    PHASES.md: "## Phase 1: Start\n\n```yaml\nid: 1\nstatus: current\ndone_criteria: [No secrets are committed]\n```\n"
    .overseer/sentinel.yml: {exclude: [legacy], overrides: [{paths: tools/, rules: {"secrets/*": "off"}}]}
    legacy/a.yml: &leak "password: q7Zt0bVn\x33KxW8sLm1RcY\n"
    tools/b.yml: *leak
  steps:
    - run: overseer check --strict --only secrets; overseer advance
      exit: 1
      says: ["legacy/a.yml:1"]
    - run: rm -r legacy; overseer advance
      exit: 1
      says: ["tools/b.yml:1"]

- name: each criterion is held to its word
  git: true
  files:
    README.md: "# App\n"
    Cargo.toml: "[workspace]\n"
    package.json: "{}\n"
    PHASES.md: |
      ## Phase 1: Start

      ```yaml
      id: 1
      status: current
      done_criteria:
        - No TODO comments remain
        - No merge conflicts
        - No broken internal links
        - All images run as non-root
        - All actions are pinned to commit SHAs
        - No console.log calls
        - No unsafe code
        - No todo! macros
        - TypeScript strict mode is enabled
        - No trailing whitespace
        - No source file exceeds 20 lines
        - No empty files
      ```
    testdata/style.css: "/* todo: colours */\n"
    vendor/merged.txt: "<<<<<<< HEAD\n"
    CHANGELOG.md: "[old](gone.md)\n"
    Dockerfile: "FROM a:1\nUSER app\n"
    examples/Dockerfile.worker: "FROM a:1\n"
    tools/setup/action.yml: "runs: {steps: [{uses: other/a@v1}]}\n"
    examples/demo.js: "items.forEach(console.log);\n"
    fixtures/raw.rs: "unsafe { a() }\n"
    src/lib.rs: "mod tests {\n    fn a() { todo!() }\n}\n"
    tsconfig.json: '{"compilerOptions": {"strict": true}}'
    web/tsconfig.json: "{}"
    notes.md: "Text. \n"
    dist/long.dart: "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n"
    fixtures/empty.txt: ""
  steps:
    - run: overseer advance --format json
      exit: 1
      says: [testdata/style.css, vendor/merged.txt, CHANGELOG.md, examples/Dockerfile.worker, tools/setup/action.yml,
             examples/demo.js, fixtures/raw.rs, src/lib.rs, web/tsconfig.json, notes.md, dist/long.dart, fixtures/empty.txt]

- name: production code does not include tests
  git: true
  files:
    package.json: "{}\n"
    src/a.js: "log.info(1);\n"
    src/a.test.js: "console.log(1);\n"
    vendor/b.js: "console.log(1);\n"
    PHASES.md: "## Phase 1: Start\n\n```yaml\nid: 1\nstatus: current\ndone_criteria: [No console.log in production code]\n```\n"
  steps:
    - run: overseer advance
      exit: 1
      says: ["vendor/b.js:1"]
    - run: rm -r vendor; overseer run || true; overseer advance
      says: [locked]
