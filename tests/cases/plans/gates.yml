- name: the receipt says how each item was met
  config: &rules
    packs: []
    rules:
      - id: mentions
        files: README.md
        params: {word: ""}
        contains: "{{ params.word }}"
        gate_only: true
        proves: ['the readme mentions (?<word>\w+)']
      - {id: prefixed, when: conventions.prefix is defined, files: a.txt, contains: acme, gate_only: true}
  files: &project
    README.md: "ovens\n"
    a.txt: acme
    PHASES.md: |
      ## Phase 1: Start

      ```yaml
      id: 1
      status: current
      deliverables: [a.txt]
      done_criteria:
        - The README mentions ovens
        - {text: Names are prefixed, rule: prefixed}
      ```

      ## Phase 2: End

      ```yaml
      id: 2
      status: pending
      done_criteria: [The owner is happy]
      dependencies: [1]
      ```
  git: true
  steps:
    - run: overseer run --format json
      json: {status: in_progress, completed_tasks: [a.txt, The README mentions ovens], pending_tasks: [Names are prefixed]}
      files: {PHASE-01.md: {has: ["- [x] `a.txt`", "- [ ] Names are prefixed"]}}
    - run: overseer update tick prefixed --evidence 'read them all' >&2 && overseer advance --phase 01 --format json
      json: {status: advanced, previous_phase: 1, new_phase: 2, message: Phase 1 locked. Phase 2 is now current.}
    - run: cat .overseer/phases.lock
      json:
        version: 2
        phases:
          "1":
            items:
              - {text: a.txt, met: verified}
              - {met: verified, rules: [{rule: mentions, with: {word: ovens}}]}
              - {met: attested, rules: $absent, evidence: read them all}
    - run: grep -q "$(git rev-parse HEAD)" .overseer/phases.lock
    - {run: overseer advance --phase 1 --format json, json: {status: already_locked, new_phase: 2, changed_files: []}}
    - run: overseer update tick happy >&2 && overseer advance --format json
      json: {status: completed, previous_phase: 2, new_phase: null}
    - {run: overseer advance --format json, json: {status: already_locked}}
    - {run: overseer status --format json, json: {current_phase: null, phases: [{status: locked}, {status: locked}]}}

- name: a tick does not satisfy a verified item, and run takes it back
  config: *rules
  files: {<<: *project, README.md: "nothing\n"}
  steps:
    - {run: overseer update tick ovens && overseer update tick prefixed, says: [counts for nothing]}
    - {run: overseer advance --format json, exit: 1, json: {missing: [{item: The README mentions ovens}]}}
    - {run: overseer run, files: {PHASE-01.md: {has: ["- [ ] The README mentions ovens\n  - Not yet met:"]}}}
    - {write: {README.md: ovens}, run: overseer run, files: {PHASE-01.md: {lacks: [Not yet met, "[ ]"]}}}

- name: attesting can be forbidden, and not allowed again behind the pin's back
  config: *rules
  files: {<<: *project, .overseer/sentinel.yml: {gates: {allow_attested: false}}}
  steps:
    - &forbidden {run: overseer update tick prefixed && overseer advance, exit: 1, says: [allow_attested]}
    - {<<: *forbidden, write: {.overseer/sentinel.yml: "{}"}}

- name: a pinned item that is unbound, rebound, switched off or redefined still blocks
  config: *rules
  files: {<<: *project, a.txt: other, .overseer/sentinel.yml: {conventions: {prefix: acme}}}
  steps:
    - run: overseer run && overseer update tick prefixed && cp PHASES.md ../kept
    - &blocks {run: overseer advance --format json, exit: 1, json: {missing: [{item: Names are prefixed}]}}
    - run: "sed -i 's/{text: Names are prefixed, rule: prefixed}/Names are prefixed/' PHASES.md"
    - *blocks
    - run: "sed 's/rule: prefixed/rule: mentions/' ../kept > PHASES.md"
    - *blocks
    - {run: cp ../kept PHASES.md, write: {.overseer/sentinel.yml: "{}"}}
    - {<<: *blocks, says: [no longer applies]}
    - {<<: *blocks, write: {.overseer/sentinel.yml: {conventions: {prefix: acme}, rules: [{id: prefixed, severity: "off"}]}}}
    - <<: *blocks
      write: {.overseer/sentinel.yml: {conventions: {prefix: acme}, rules: [{id: prefixed, contains: other}]}}
      says: [since the gate was pinned]
    - {run: overseer update amend, exit: 2, says: [reason]}
    - run: overseer update amend --reason 'the prefix changed' && overseer advance
      files: {.overseer/phases.lock: {has: [the prefix changed]}}

- name: a phase cannot be skipped by hand
  config: *rules
  files: *project
  steps:
    - run: overseer run && overseer update tick happy --phase 2 && cp PHASES.md ../kept
    - run: "sed -i 's/status: pending/status: current/; 0,/status: current/s//status: pending/' PHASES.md && overseer advance --format json"
      exit: 1
      json: {missing: [{item: phase 1}]}
    - run: "sed '1,11d; /dependencies/d' ../kept > PHASES.md && overseer advance"
      exit: 1
      says: [deleted from the plan]
    - run: overseer update remove_phase --phase 1 --reason 'not needed' && overseer advance

- name: a due workflow is part of the gate
  config:
    ci_cd:
      workflows:
        - {name: now, file: ci/now.yml, required_in_phase: 1}
        - {name: later, file: ci/later.yml, required_in_phase: 2}
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\n```\n"
    PHASE-01.md: "- [x] done\n"
  steps:
    - {run: overseer advance --format json, exit: 1, json: {missing: [{item: ci/now.yml}]}}
    - {run: overseer update remove_item now.yml --reason no, exit: 2, says: [ask the owner]}

- name: paths, globs, folders and prose as deliverables
  files:
    .gitignore: "dist/\n"
    dist/app.js: built
    blank.txt: " \n"
    pkg/__init__.py: ""
    pkg/a.py: print(0)
    lib/a.rs: "// fine: `TODO(overseer)` is only mentioned\nfn a() { b() }"
    lib/b.rs: "\n// TODO(overseer): write this"
    pages/[id].tsx: page
    docs/User Guide.md: text
    road-map.md: text
    PHASE-01.md: "## Deliverables\n- [x] docs\n  - [x] part\n  - a remark, not an item\n"
    PHASES.md: |
      ## Phase 1: A
      ```yaml
      id: 1
      status: current
      deliverables:
        - pkg/**/*.py
        - pkg/
        - lib/a.rs
        - pages/[id].tsx
        - docs/User Guide.md
        - road‑map.md
        - "`pkg/a.py` - the module"
        - lib/*.rs
        - "*.go"
        - blank.txt
        - dist/app.js
        - Makefile
        - sign-in/out flow
        - CI/CD
      ```
  git: true
  steps:
    - run: overseer advance --format json
      exit: 1
      json:
        missing:
          - {item: lib/*.rs, reason: "lib/b.rs:2 still holds a placeholder"}
          - {item: "*.go", reason: no file matches it}
          - {item: blank.txt, reason: blank.txt is empty}
          - {item: dist/app.js, reason: "git ignores it, so a fresh clone would lack it"}
          - {item: Makefile, reason: Makefile does not exist}
          - {item: sign-in/out flow, reason: it has no box to tick}
          - {item: CI/CD, reason: it has no box to tick}

- name: each level of aggression does more, and none discards text
  config:
    rules:
      - {id: tidy, files: kept.txt, text: {final_newline: true}, fix: true, gate_only: true}
  files:
    kept.txt: mine
    blank.md: ""
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndeliverables: [new.md, blank.md, kept.txt]\ndone_criteria: [{rule: tidy}]\n```\n"
  steps:
    - run: overseer run --aggression bossmode --dry-run --format json
      says: [+++ b/new.md, +++ b/kept.txt]
      files: {new.md: null, PHASE-01.md: null, .overseer: null}
    - run: overseer run --aggression conservative --format json
      json: {changed_files: [.overseer/phases.lock, PHASE-01.md]}
    - run: overseer run --format json
      json: {changed_files: [.overseer/generated.json, PHASE-01.md, new.md]}
      files: {kept.txt: {equals: mine}, PHASE-01.md: {has: ["## Artifacts\n\n- `new.md`"]}}
    - run: overseer run --aggression bossmode --format json
      json: {completed_tasks: [kept.txt, tidy]}
      files: {kept.txt: {equals: "mine\n"}, blank.md: {has: [TODO(overseer)]}}
    - {run: overseer run --aggression bossmode --format json, json: {changed_files: []}}

- name: status runs no command, and run and advance run those permitted
  config:
    packs: []
    rules: [{id: builds, command: [sh, -c, "echo >> ../ran; overseer status; test -f made.md"], gate_only: true}]
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndeliverables: [made.md]\ndone_criteria: [{text: It builds, rule: builds}]\n```\n"
  steps:
    - run: overseer status --phase 1 --trust --format json
      json: {items: [{state: unmet}, {state: not_run}]}
      files: {../ran: null, .overseer: null}
    - {run: overseer run --trust --dry-run, files: {../ran: null}}
    - {run: overseer run --trust --format json, json: {completed_tasks: [It builds]}, files: {../ran: {equals: "\n"}}}
    - {write: {made.md: text}, run: overseer status --format json, json: {blockers: [{item: It builds}]}, says: [overseer trust]}
    - {run: overseer status --trust --format json, json: {blockers: []}, says: [advance_phase]}
    - {run: overseer advance --trust, files: {../ran: {equals: "\n\n"}}}
    - {run: overseer check, exit: 2, says: [trust]}
    - {run: overseer check --no-commands && overseer check --trust}

- name: check names the phase and item that regressed, whatever the plan says later
  config: *rules
  files: *project
  steps:
    - run: overseer update tick prefixed && overseer advance && overseer check
    - &regressed
      write: {README.md: nothing}
      run: overseer check --format json
      exit: 1
      says: ["phase 1 (Start)", The README mentions ovens]
    - {<<: *regressed, run: "sed -i '/ovens/d' PHASES.md PHASE-01.md && overseer check"}
    - {<<: *regressed, run: "sed -i 's/status: locked/status: pending/' PHASES.md && overseer check"}
    - {<<: *regressed, run: "mv PHASES.md ../kept; overseer check"}
    - run: mv ../kept PHASES.md && overseer update waive ovens --phase 1 --reason 'no more ovens' && overseer check

- name: check reruns a phase that was locked by hand, but not a plan that is not normalised
  config: *rules
  files:
    PHASES.md: "## Phase 1: Start ✅\nDeliverables:\n- gone.txt\n\n## Phase 2: End\n"
  steps:
    - run: overseer check
    - {run: overseer plan && overseer check, exit: 1, says: [phase 1, gone.txt]}
    - {write: {PHASES.md: "Only prose.\n"}, run: overseer check}
    - {write: {PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nowner: [\n```\n"}, run: overseer check, exit: 2, says: [PHASES.md]}

- name: locking a pinned phase by hand does not skip its boxes
  config: *rules
  files: *project
  steps:
    - run: "overseer run && sed -i 's/status: current/status: locked/' PHASES.md && overseer check"
      exit: 1
      says: [Names are prefixed]
    - {run: overseer update tick happy && overseer advance, exit: 1, says: [marked as locked by hand]}

- name: a base shows each item that a change weakened
  config: *rules
  files: *project
  steps:
    - run: overseer run && git init -q -b main && git add -A && git commit -qm Plan && overseer check --base main
    - run: overseer update add_item 'One more' && overseer check --base main --strict
    - run: overseer update remove_item ovens --reason 'no ovens' && overseer check --base main --strict
      exit: 1
      says: [removed `The README mentions ovens`, no ovens]
    - run: "sed -i 's/.The owner is happy./[]/' PHASES.md && overseer check --base main"
      says: ["phase 2", removed `The owner is happy`]
    - run: rm .overseer/phases.lock && overseer check --base main
      exit: 1
      says: [removed `a.txt`]

- name: a lock file that is newer or damaged is refused
  files: *project
  steps:
    - {write: {.overseer/phases.lock: '{"version": 3, "new": 1}'}, run: overseer advance, exit: 2, says: [upgrade overseer]}
    - {write: {.overseer/phases.lock: "{\n<<<<<<< HEAD\n"}, run: overseer status, exit: 2, says: [phases.lock:2]}

- name: a locked item's rule is not replaced silently
  config: {packs: []}
  files:
    README.md: &quickstart "# A\n\n## Quickstart\n\n```sh\nmake run\n```\n"
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndone_criteria: [README.md includes quickstart]\n```\n"
  steps:
    - run: overseer run && overseer advance && git init -q -b main && git add -A && git commit -qm Lock
    - write: {README.md: hi, .overseer/sentinel.yml: {rules: [{id: readme/quickstart, assert: "true"}]}}
      run: overseer check
      exit: 1
      says: [phase 1 (A), README.md includes quickstart, ask the owner]
    - &unexplained {run: overseer check --base HEAD, exit: 1, says: [readme/quickstart, no reason on the record]}
    - {run: overseer update amend --phase 1, exit: 2, says: [reason]}
    - run: overseer update amend --phase 1 --reason 'it moved to the wiki' && overseer check --strict
    - {run: overseer check --base HEAD, says: [it moved to the wiki]}
    - <<: *unexplained
      write: {.overseer/sentinel.yml: {facts: {readme: {value: "'other.md'"}}}, other.md: *quickstart}
    - {run: git add -A && git commit -qm Fact && overseer check --base HEAD, exit: 1, says: [has since changed the rule], never: [no reason]}

- name: a note that the user added to is kept
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndeliverables: [a.txt, b.txt, c.txt, d.txt]\n```\n"
    PHASE-01.md: &noted |
      ## Deliverables
      - [ ] `a.txt`
        - Not yet met: `a.txt` does not exist (waiting on review)
      - [ ] `b.txt`
        - Not yet met: `b.txt` does not exist
          ask the baker
      - [ ] `c.txt`
        - Not yet met: `c.txt` does not exist
        ask the miller
      - [ ] `d.txt`
        - Not yet met: `d.txt` does not exist
  steps:
    - {run: overseer run --aggression conservative, files: {PHASE-01.md: {equals: *noted}}}
    - run: overseer run
      files: {PHASE-01.md: {has: [(waiting on review), the baker, the miller, "`a.txt` still holds a placeholder"]}}
    - {run: overseer run --format json, json: {changed_files: []}}
    - write: {a.txt: a, b.txt: b, c.txt: c, d.txt: d}
      run: overseer advance
      files: {PHASE-01.md: {has: [(waiting on review), the baker, the miller], lacks: [placeholder, "`d.txt` does"]}}

- name: a lock file that git ignores is reported
  config: *rules
  files: {<<: *project, .gitignore: "*.lock\n"}
  git: true
  steps:
    - &ignored {run: overseer run, says: [git add --force .overseer/phases.lock]}
    - {<<: *ignored, run: overseer check}
    - {<<: *ignored, run: overseer advance, exit: 1}
    - {run: git add --force .overseer/phases.lock && overseer run && overseer check, never: [git ignores]}

- name: tasks in the YAML block, and paths that differ in case, are items
  files:
    docs/API.md: text
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ntasks: [Build it]\ndeliverables: [docs/API.md, docs/api.md]\n```\n"
  steps:
    - run: overseer run --aggression conservative --format json
      json: {completed_tasks: [docs/API.md], pending_tasks: [Build it, docs/api.md]}
      files: {PHASE-01.md: {has: ["- [ ] Build it", "- [x] `docs/API.md`", "- [ ] `docs/api.md`"]}}
    - run: overseer update remove_item docs/api.md --reason twice
      files: {.overseer/phases.lock: {has: [docs/API.md]}, PHASES.md: {has: [docs/API.md], lacks: [docs/api.md]}}
    - {run: overseer advance --format json, exit: 1, json: {missing: [{item: Build it}]}}
    - run: overseer update tick 'build it' && overseer advance

- name: products, domains and alternatives are prose, and nothing doubtful is created
  files:
    PHASES.md: |
      ## Phase 1: A
      ```yaml
      id: 1
      status: current
      deliverables: [Node.js, Next.js (App Router), example.com, login/logout, Htmx.js, v2.x, src/auth, ./vue.js]
      ```
  steps:
    - run: overseer run --aggression bossmode --format json
      json: {changed_files: [.overseer/generated.json, .overseer/phases.lock, PHASE-01.md, vue.js]}
    - run: for item in Node Next example login; do overseer update tick $item; done
    - run: overseer advance --format json
      exit: 1
      json: {missing: [{item: Htmx.js}, {item: v2.x}, {item: src/auth}, {item: ./vue.js}]}

- name: a file of comments is blank, and keeps its comments
  config:
    ci_cd: {workflows: [{name: ci, file: ci/now.yml, required_in_phase: 1}]}
  files:
    ci/now.yml: "# later\n"
    a.toml: "# later\n"
    Dockerfile: "# later\n"
    a.md: "# later\n"
    a.json: "{}"
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: current\ndeliverables: [a.toml, Dockerfile, a.md, a.json]\n```\n"
  steps:
    - run: overseer run --aggression bossmode --format json
      json: {completed_tasks: [a.md, a.json], pending_tasks: [a.toml, Dockerfile, ci/now.yml]}
      files: {ci/now.yml: {equals: "# later\n"}}
