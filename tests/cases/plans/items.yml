# What makes two mentions one item, and what makes a file a deliverable.
- name: equal sub-tasks under two parents are two items, whatever kind of parent
  config: &quiet {packs: []}
  files:
    PHASES.md: |
      ## Phase 1: Clay
      - [x] Mug
        - [ ] Write tests
      - [x] Bowl
        - [ ] Write tests
      - Jug
        - [ ] Write tests

      **Vase:**
      - [ ] Write tests

      ### Plate
      - [ ] Write tests

      ### Small things
      | Cup | [ ] Write tests |
      | Lid | [ ] Write tests |

      ## Phase 2: Fire
      - [ ] Light
  steps:
    - run: overseer plan >&2 && overseer run --format json
      json:
        pending_tasks: [
          Mug > Write tests, Bowl > Write tests, Jug > Write tests, Vase > Write tests, Plate > Write tests,
          Cup > Write tests, Lid > Write tests,
        ]
    - {run: overseer update tick 'Write tests', exit: 2, says: [fits 7 items, Mug > Write tests]}
    - run: overseer update tick 'bowl > write' --evidence seen
      files: {PHASES.md: {has: ["Mug\n  - [ ] Write tests\n- [x] Bowl\n  - [x] Write tests\n    - Evidence: seen\n- Jug\n  - [ ]"]}}
    - run: overseer update waive 'Mug > Write tests' --reason chipped && overseer update remove_item 'Jug >' --reason sold
    - {run: overseer advance --format json, exit: 1, json: {missing: [{item: Vase > Write tests}, {}, {}, {}]}}

- name: a pin follows an item that gains a twin or a new parent, and misses one that is deleted
  config: *quiet
  files:
    PHASES.md: &defined "## Phase 1: A\n```yaml\nid: 1\nstatus: current\n```\n"
    PHASE-01.md: "- [x] Mug\n  - [x] Glaze\n"
  steps:
    - run: overseer run
    - write: {PHASE-01.md: "- [x] Mug\n  - [x] Glaze\n- Bowl\n  - [x] Glaze\n"}
      run: overseer run --format json
      json: {completed_tasks: [Mug, Mug > Glaze, Bowl > Glaze], pending_tasks: []}
    - write: {PHASE-01.md: "- [x] Mug\n  - [x] Glaze\n- Soup bowl\n  - [x] Glaze\n"}
      run: overseer status --format json
      json: {blockers: []}
    - write: {PHASE-01.md: "- [x] Mug\n  - [x] Glaze\n"}
      run: overseer advance --format json
      exit: 1
      json: {missing: [{item: Bowl > Glaze}]}
    - {run: overseer update tick 'Bowl > Glaze', exit: 2, says: [its box was deleted]}

- name: the same words in the definition, the plan and the phase file are one item
  config: *quiet
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndone_criteria: [Glaze]\n```\n### Mug\n- [ ] Glaze\n"
    PHASE-01.md: "# A\n## Tasks\n- [ ] glaze.\n## Done Criteria\n- [ ] `Glaze`\n"
  steps:
    - {run: overseer update tick glaze >&2 && overseer advance --format json, json: {status: completed, progress: {total: 1}}}

- name: an item with an id keeps its pin and waiver through rewording, which a base shows
  config: *quiet
  files:
    PHASES.md: *defined
    PHASE-01.md: |
      - [ ] T012 Build the oven
      - [ ] 2.1 Order flour
      - [ ] 2.10 Order salt
      - [ ] AUTH-3: Lock the door
      - [x] 2.5 GB uploads work
  steps:
    - run: overseer run && overseer update waive AUTH-3 --reason 'no door' && git init -q && git add -A && git commit -qm Plan
    - run: sed -i 's/the oven/a stove/; s/the door/the gate/' PHASE-01.md && overseer update tick t012 && overseer update tick 2.1
    - run: overseer status --phase 1 --format json
      json:
        items:
          - {id: T012, text: T012 Build a stove, state: attested}
          - {id: "2.1", state: attested}
          - {id: "2.10", state: unmet}
          - {id: AUTH-3, state: waived}
          - {id: $absent}
    - {run: overseer check --base HEAD, says: [changed `T012 Build the oven` to `T012 Build a stove`]}
    - {run: sed -i 's/GB uploads/MB uploads/' PHASE-01.md && overseer status, says: [2.5 GB uploads work, deleted from the plan]}

- name: a source file that holds only comments is no deliverable
  config: *quiet
  files:
    a.py: "#!/usr/bin/env python3\n\"\"\"Will order bread.\"\"\"\n# later\n"
    a.ts: "\uFEFF/* later\r\n */\r\n// much later\r\n"
    a.go: "// later"
    a.rb: "=begin\nlater\n=end\n"
    a.php: "<?php\n// later\n"
    a.SQL: "-- later\n"
    a.sh: "#!/bin/sh\n# later\n"
    a.html: "<!-- later -->\n"
    Makefile: "# later\n"
    lib/a.rs: "//! later\n"
    lib/b.rs: "/* later */"
    real/a.rs: "// A comment first.\n/* And another. */ fn main() { a() }\n"
    real/b.rs: "// later"
    real.py: "'''Orders.'''\nprint('# no comment')\n"
    real.c: "#include <stdio.h>\n"
    pkg/__init__.py: "'''The package.'''\n"
    PHASES.md: |
      ## Phase 1: A
      ```yaml
      id: 1
      status: current
      deliverables: [a.py, a.ts, a.go, a.rb, a.php, a.SQL, a.sh, a.html, Makefile, lib/, real/, real.py, real.c, pkg/__init__.py]
      ```
  steps:
    - run: overseer run --aggression bossmode --format json
      json: {completed_tasks: [real/, real.py, real.c, pkg/__init__.py], missing_total: 10}
      says: [a.go is empty but for comments]
      files: {a.go: {equals: // later}}

- name: a deliverable and a rule agree about an excluded file
  config: *quiet
  files:
    gen/a.txt: text
    .overseer/sentinel.yml: {exclude: [gen], rules: [{id: written, files: gen/a.txt, contains: text, gate_only: true}]}
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndeliverables: [gen/a.txt]\ndone_criteria: [{rule: written}]\n```\n"
  steps:
    - {run: overseer run --format json, json: {completed_tasks: [gen/a.txt, written]}}
    - {write: {gen/a.txt: TODO(overseer)}, run: overseer run --format json, json: {pending_tasks: [gen/a.txt, written]}}

- name: a document's tasks are the boxes that its gate sees
  config: *quiet
  files:
    PHASES.md: *defined
    PHASE-01.md: |
      - [x] plain
      -[ ] tight

              - [ ] deep

      [ ] bare
      • [✓] dotted
      ☒ glyph
      | cell | [ ] |
      - [a](link)
      <!-- - [ ] comment -->
      ```
      - [ ] code
      ```
  steps:
    - run: overseer rules eval "load('PHASE-01.md').tasks"
      json:
        - {text: plain, done: true}
        - {text: tight, done: false, mark: " "}
        - {text: deep, done: false}
        - {text: bare, done: false}
        - {text: dotted, done: true}
        - {text: glyph, done: true}
        - {text: cell, done: false}
    - {run: overseer run --format json, json: {completed_tasks: [plain, dotted, glyph], pending_tasks: [tight, deep, bare, cell]}}

- name: a phase that would not read back is not added
  files: {PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\n```\n```text\nleft open\n"}
  steps:
    - {run: overseer update add_phase --name B, exit: 2, says: [would not read back], files: {PHASE-02.md: null}}

- name: items that are added in a row join their list in order, once each
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndone_criteria:\n  - First # mine\n```\n"
    ../more.yml:
      - {op: add_item, item: Second, list: done_criteria}
      - {op: add_item, item: Third, list: done_criteria}
      - {op: add_item, item: second., list: done_criteria}
      - {op: tick, item: Third}
  steps:
    - run: overseer update --operations ../more.yml
      says: [already has `second.`]
      files: {PHASES.md: {has: ["- First # mine\n  - Second\n  - Third\n```"]}, PHASE-01.md: {has: ["- [x] Third"]}}
