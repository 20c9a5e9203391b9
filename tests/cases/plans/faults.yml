# Ways in which similar tools let "done" through, or lost what a user wrote.
- name: generated placeholders do not open the gate
  files:
    PHASES.md: &two_files |
      ## Phase 1: Start

      ```yaml
      id: 1
      status: current
      deliverables: [notes/design.md, src/main.py]
      ```

      ## Phase 2: Next

      ```yaml
      id: 2
      status: pending
      deliverables: [b.txt]
      dependencies: [1]
      ```
  steps:
    - run: overseer run --format json
      json: {ready_to_advance: false, pending_tasks: [notes/design.md, src/main.py]}
      files: {src/main.py: {has: [TODO(overseer)]}}
    - run: overseer run --format json
      json: {changed_files: []}
    - run: overseer advance --format json
      exit: 1
      json: {status: incomplete, missing: [{item: notes/design.md}, {item: src/main.py}]}
      says: [placeholder]

- name: ticking every box in an empty repository names each missing file
  files:
    PHASES.md: *two_files
    PHASE-01.md: "## Deliverables\n- [x] notes/design.md\n- [x] src/main.py\n"
  steps:
    - run: overseer advance --format json
      exit: 1
      json:
        status: incomplete
        missing:
          - {item: notes/design.md, reason: notes/design.md does not exist}
          - {item: src/main.py, reason: src/main.py does not exist}

- name: an open box blocks however it is written
  files:
    <<: &delivered {PHASES.md: *two_files, notes/design.md: text, src/main.py: print(0)}
    PHASE-01.md: |
      # One
      * [ ] star
      - [~] tilde
      + [-] dash
      1. [ ] numbered
              - [ ] deep
      > - [ ] quoted
      -[ ] tight
      - [] empty
      [ ] bare
      ☐ glyph
      ### [ ] heading
      | cell | [ ] |
      - [X] capital
      - [a](link) and [1] are no boxes
      ```
      - [ ] code
      ```
      ~~~
      - [ ] after an unclosed fence
  steps:
    - run: overseer advance --format json
      exit: 1
      json:
        missing: [
          {item: star}, {item: tilde}, {item: dash}, {item: numbered}, {item: deep}, {item: quoted}, {item: tight},
          {item: empty}, {item: bare}, {item: glyph}, {item: heading}, {item: cell}, {item: after an unclosed fence},
        ]

- name: an open box in the plan's own section blocks
  files: {<<: *delivered, PHASE-01.md: "# One\n"}
  steps:
    - run: sed -i 's/^## Phase 2/- [ ] ask the owner\n\n&/' PHASES.md && overseer advance --format json
      exit: 1
      json: {missing: [{item: ask the owner}]}

- name: a missing, empty or unreadable phase file blocks
  files: *delivered
  steps:
    - &blocked {run: overseer advance --format json, exit: 1, json: {missing: [{item: PHASE-01.md}]}}
    - {<<: *blocked, write: {PHASE-01.md: " \n"}}
    - run: printf '# One \377\n' > PHASE-01.md
    - {<<: *blocked, says: [not UTF-8]}

- name: a phase with nothing to check does not advance
  files:
    PHASES.md: "## Phase 1: Idle\n```yaml\nid: 1\nstatus: current\n```\n"
    PHASE-01.md: "# Idle\n"
  steps:
    - {run: overseer advance, exit: 1, says: [nothing to check]}

- name: a rule that examined nothing has proved nothing
  config:
    rules: [{id: no-tabs, files: "**/*.c", forbids: "\t", gate_only: true, proves: [sources hold no tabs]}]
  files:
    PHASES.md: "## Phase 1: C\n```yaml\nid: 1\nstatus: current\ndone_criteria: [Sources hold no tabs]\n```\n"
    PHASE-01.md: "- [x] Sources hold no tabs\n"
  steps:
    - {run: overseer advance, exit: 1, says: [nothing to examine]}
    - {write: {a.c: "int a;"}, run: overseer advance --format json, json: {status: completed}}

- name: a test command that exits 0 having run no test does not pass
  files:
    Cargo.toml: "[package]\nname = \"empty\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[lib]\ndoctest = false\n"
    src/lib.rs: ""
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndone_criteria: [Tests pass]\n```\n"
    PHASE-01.md: "- [x] Tests pass\n"
  steps:
    - &none_ran {run: overseer advance --trust, exit: 1, says: [0 tests passed]}
    - {<<: *none_ran, write: {src/lib.rs: "#[test]\n#[ignore]\nfn skipped() {}\n"}}
    - write: {src/lib.rs: "#[test]\nfn runs() {}\n"}
      run: overseer advance --trust >&2 && cat .overseer/phases.lock
      json: {phases: {"1": {items: [{met: verified, measures: {passed: 1}}]}}}

- name: a failing criterion that is deleted by hand still blocks
  config: &licence
    rules: [{id: licence, files: LICENSE, exists: true, gate_only: true, proves: [there is a licence]}]
  files:
    a.txt: text
    PHASES.md: &licensed |
      ## Phase 1: Legal
      ```yaml
      id: 1
      status: current
      deliverables: [a.txt]
      done_criteria:
        - There is a licence
        - Counsel has approved
      ```
  steps:
    - run: overseer run --aggression conservative
    - run: sed -i '/licence/d; /Counsel/d' PHASES.md PHASE-01.md && overseer advance --format json
      exit: 1
      json: {missing: [{item: There is a licence}, {item: Counsel has approved}]}
      says: [pinned]

- name: advancing a phase that is not current changes nothing
  files: *delivered
  git: true
  steps:
    - run: overseer advance --phase 2 --format json
      exit: 2
      json: {code: wrong_phase, details: {current_phase: 1}}
    - {run: overseer run --phase 2, exit: 2, says: [phase 1 is]}
    - {run: overseer advance --phase 3, exit: 2, says: [has no phase 3]}
    - run: test -z "$(git status --porcelain)"

- name: private notes, comments and unknown keys survive
  files:
    a.txt: text
    PHASES.md: |
      Private:  ask   Dana.

      ## Phase 1: Start

      ```yaml
      id: 1
      status:   current   # since May
      owner: {team: ops}
      deliverables: [a.txt]
      ```
      More notes.
  steps:
    - run: overseer plan && overseer update add_item 'Call the bank' && overseer update tick bank
    - run: overseer plan && overseer run && overseer advance
      files:
        PHASE-01.md: {has: ["- [x] Call the bank", "Status: locked"]}
        PHASES.md:
          equals: |
            Private:  ask   Dana.

            ## Phase 1: Start

            ```yaml
            id: 1
            status:   locked   # since May
            owner: {team: ops}
            deliverables: [a.txt]
            ```
            More notes.
    - {run: overseer plan --format json, json: {changed_files: [], initial_phases: [{status: locked}]}}

- name: a mistake in a phase's YAML names its file and line
  files:
    PHASES.md: "# Plan\n\n## Phase 1: A\n\n```yaml\nid: 1\nowner: [@me]\n```\n"
  steps:
    - &mistake
      run: overseer status --format json
      exit: 2
      json: {code: invalid_plan, details: {problems: [{file: PHASES.md, line: 7}]}}
    - {<<: *mistake, run: overseer plan --format json}
    - {<<: *mistake, write: {PHASES.md: "# Plan\n\n## Phase 1: A\n\nid: 1\nstatus: current\nowner: [@me]\n"}}
    - {<<: *mistake, write: {PHASES.md: "# Plan\n\n## Phase 1: A\n\n```yaml\nid: 1\nstatus: lokced\n```\n"}}
    - <<: *mistake
      write: {PHASES.md: "# Plan\n\n## Phase 1: A\n\n```yaml\nid: 1\ndone_critera: [a]\n```\n"}
      says: [did you mean `done_criteria`]

- name: a deliverable outside the repository is refused
  files:
    PHASES.md: "## Phase 1: Out\n```yaml\nid: 1\nstatus: current\ndeliverables: [../outside.md]\n```\n"
    PHASE-01.md: "# Out\n"
  steps:
    - {run: overseer run --format json, exit: 2, json: {code: refused}, files: {../outside.md: null, .overseer: null}}
    - {write: {../outside.md: text}, run: overseer advance, exit: 1, says: [leads outside the repository]}
    - {run: overseer update add_item /tmp/x.md --list deliverables, exit: 2, says: [not relative]}

- name: a deliverable behind a link out of the repository is refused
  files:
    ~/elsewhere/kept.md: text
    PHASES.md: "## Phase 1: Out\n```yaml\nid: 1\nstatus: current\ndeliverables: [docs/new.md, docs/kept.md]\n```\n"
  steps:
    - {run: ln -s ~/elsewhere docs && overseer run, exit: 2, says: [symbolic link], files: {~/elsewhere/new.md: null}}
    - {run: overseer advance --format json, exit: 1, json: {missing: [{}, {item: docs/new.md}, {item: docs/kept.md}]}}

- name: a command that hangs ends with its children, and differs from one that is not found
  config:
    rules:
      - {id: hangs, command: [sh, -c, "sleep 999 & echo $! > ../child; wait"], timeout: 1, gate_only: true}
      - {id: absent, command: [no-such-program], gate_only: true}
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndone_criteria: [{rule: hangs}, {rule: absent}]\n```\n"
    PHASE-01.md: "# A\n"
  steps:
    - {run: overseer advance, exit: 1, says: [overseer trust], files: {../child: null}}
    - {run: overseer advance --trust, exit: 1, says: [timed out, not found]}
    - run: "! ps -o stat= -p $(cat ../child) | grep -qv Z"

- name: a locked phase still passes in a fresh clone and after later edits
  config: {packs: []}
  files: *delivered
  git: true
  steps:
    - run: overseer run && overseer advance && echo 'print(1)' >> src/main.py && git add -A && git commit -qm Work
    - {run: git clone -q . ../clone && overseer check ../clone --format json, json: {ok: true}}
    - {run: rm ../clone/src/main.py && overseer check ../clone, exit: 1, says: [phase 1, src/main.py]}
