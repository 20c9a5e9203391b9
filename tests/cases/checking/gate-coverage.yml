- name: a repository cannot hide a file from a gate's rule
  config: &config
    packs: []
    rules:
      - {id: t/clean, gate_only: true, proves: [^the code is clean$], files: "**/*.txt", exclude: old/, forbids: dirt}
      - {id: t/kinds, gate_only: true, proves: [^each has a kind$], files: "data/*.yml", assert: document.kind, lenient: true}
      - {id: t/all, gate_only: true, exhaustive: true, proves: [^nothing is dirty$], all: [t/clean]}
  files:
    PHASES.md: "# Plan\n\n## Phase 1: Tidy\n\n- [ ] The code is clean\n"
    a.txt: fine
    old/a.txt: dirt
    gen/a.txt: dirt
    .overseer/sentinel.yml: {exclude: [gen]}
  git: true
  steps:
    - {run: overseer plan; overseer advance, exit: 1, says: [gen/a.txt], never: [old/a.txt]}
    - {run: overseer check --only t/clean, says: [ok]}
    - {write: {gen/a.txt: fine}, run: overseer advance, says: [ocked]}

- name: nor can it turn a gate's rule off for some paths
  config: *config
  files: {PHASES.md: "# Plan\n\n## Phase 1: Tidy\n\n- [ ] The code is clean\n", a.txt: fine, gen/a.txt: dirt}
  git: true
  steps:
    - write: {.overseer/sentinel.yml: {overrides: [{paths: gen/, rules: {t/clean: "off"}}]}}
      run: overseer plan; overseer advance
      exit: 1
      says: [gen/a.txt]
    - {run: overseer check --only t/clean, says: [ok]}
    - {write: {gen/a.txt: fine}, run: overseer advance, says: [ocked]}

- name: an exhaustive rule and its parts see what their own exclude leaves out
  config: *config
  files: {PHASES.md: "# Plan\n\n## Phase 1: Tidy\n\n- [ ] Nothing is dirty\n", a.txt: fine, old/a.txt: dirt}
  git: true
  steps:
    - {run: overseer plan; overseer advance, exit: 1, says: [old/a.txt]}

- name: a gate's rule that passed over a file names it and does not verify
  config: *config
  files: {PHASES.md: "# Plan\n\n## Phase 1: Tidy\n\n- [ ] Each has a kind\n", data/a.yml: "kind: a", data/b.yml: "[ }"}
  git: true
  steps:
    - {run: overseer plan; overseer advance, exit: 1, says: [data/b.yml, "not examined: it does not parse"]}
    - run: python3 -c 'print("#" * 26000000)' > data/b.yml; overseer advance
      exit: 1
      says: [data/b.yml, "not examined: it is larger than the limit"]
    - {write: {data/b.yml: "kind: b"}, run: overseer advance, says: [ocked]}

- name: nor can it narrow a gate's rule with where, or hide a file from its fact
  config:
    packs: []
    facts: {words: {files: "**/*.txt", each_match: dirt}}
    rules:
      - {id: t/clean, gate_only: true, proves: [^the code is clean$], files: "**/*.txt", forbids: dirt}
      - {id: t/words, gate_only: true, proves: [^no word is dirty$], assert: not facts.words}
  files:
    PHASES.md: "# Plan\n\n## Phase 1: Tidy\n\n- [ ] The code is clean\n- [ ] No word is dirty\n"
    gen/a.txt: dirt
    .overseer/sentinel.yml: {exclude: [gen], overrides: [{paths: gen/, rules: {t/clean: {where: false}}}]}
  git: true
  steps:
    - run: overseer plan; overseer advance
      exit: 1
      says: [2 things are missing, forbidden pattern, hides it from a fact]
