- name: facts choose the phases and items, and give the evidence
  config:
    facts:
      scripts: {files: "*.sh", collect: path}
    phase_templates:
      foundation: {name: Base, when: "true", evidence: always, tasks: [], default_deliverables: ["{{ phase.file }}"], done_criteria: []}
      core_features: {when: "false"}
      ovens:
        name: Ovens
        order: 11
        when: "'oven' in project.summary"
        evidence: the summary speaks of ovens
        tasks: ["{% for script in facts.scripts %}Test {{ script }}\n{% endfor %}", {text: Never, when: "false"}]
        done_criteria: ["{{ project.name }} bakes"]
  files: {a.sh: "", b.sh: ""}
  steps:
    - run: overseer infer --name Bakery --summary 'An oven timer' --format json > ../inferred; cat ../inferred
      says: [the summary speaks of ovens, Test a.sh, Test b.sh, Bakery bakes, PHASE-01.md]
      never: [Never, Core Features]
      files: {PHASES.md: null}
    - {run: overseer infer --summary 'A kettle', never: [Ovens]}
    - run: overseer plan --name Bakery --phases ../inferred --format json
      json: {status: ok, phases_file: PHASES.md, origin: given}
      files: {PHASE-02.md: {has: ["- [ ] Test a.sh\n- [ ] Test b.sh", "- [ ] Bakery bakes"]}}
    - {run: overseer status --format json, json: {project_name: Bakery, current_phase: 1}}

- name: the caller's own phases
  files:
    ../phases.yml:
      - {name: One, deliverables: [a.txt], tasks: [Think]}
      - {name: Two, done_criteria: [Looks right]}
    ../bad-rule.yml: [{name: One, done_criteria: [{text: x, rule: no/such}]}]
    ../bad-order.yml: [{name: One, dependencies: [2]}, {name: Two}]
    ../other.yml: [{name: Other, tasks: [Rest]}]
  steps:
    - {run: overseer plan --phases ../bad-rule.yml, exit: 2, says: [no/such], files: {PHASES.md: null}}
    - {run: overseer plan --phases ../bad-order.yml, exit: 2, says: [does not come before it]}
    - {run: overseer plan --phases ../phases.yml --dry-run, says: [+++ b/PHASES.md], files: {PHASES.md: null}}
    - run: overseer plan --phases ../phases.yml --format json
      json: {initial_phases: [{id: 1, name: One}, {id: 2, name: Two}]}
      files: {PHASES.md: {has: ["dependencies: [1]"]}}
    - {run: overseer plan --phases ../phases.yml --format json, json: {changed_files: []}}
    - {run: overseer plan --phases ../other.yml, exit: 2, says: [overwrite_existing]}
    - run: overseer run >&2 && overseer plan --phases ../other.yml --overwrite-existing --reason 'new scope' --format json
      json: {backup: .overseer/backups/1}
      files:
        .overseer/backups/1/PHASES.md: {has: [Two]}
        .overseer/backups/1/PHASE-01.md: {has: [Think]}
        .overseer/phases.lock: {has: [new scope], lacks: [a.txt]}
        PHASE-01.md: {has: [Rest], lacks: [Think]}
        PHASE-02.md: null
    - {run: overseer plan --phases ../other.yml --overwrite-existing --format json, json: {backup: $absent, changed_files: []}}

- name: adopting lifts labelled lists and keeps progress
  files:
    docs/BUILD_PLAN.md: &prose |
      # Build

      ## Phase 1: Mill (done)
      Grind it.

      ## Phase 2: Bake
      **Goal:** bread that
      rises.

      - Knead
      - Prove
      - **Acceptance:** the loaf sounds hollow

      **Deliverables**:
      - `src/oven.rs` - the driver

      ## Phase 3: Sell
      - [x] Price list
      - [ ] Till
  steps:
    - {run: overseer run --format json, exit: 2, json: {code: plan_not_normalised}}
    - {run: overseer status, says: [overseer plan], files: {docs/PHASES.md: null}}
    - run: overseer plan --format json
      json: {origin: adopted, phases_file: docs/PHASES.md}
      files:
        docs/BUILD_PLAN.md: {equals: *prose}
        docs/PHASE-01.md: null
        docs/PHASE-02.md: {has: ["- [ ] Knead\n- [ ] Prove", "- [ ] the loaf sounds hollow", bread that rises.]}
        docs/PHASE-03.md: {lacks: [Till]}
    - run: overseer status --phase 2 --format json
      json: {items: [{text: Knead}, {text: Prove}, {path: src/oven.rs}, {list: done_criteria}]}
    - run: overseer status --phase 3 --format json
      json: {items: [{text: Price list, state: attested}, {text: Till, state: unmet}]}

- name: a file whose phases cannot be told is left alone
  files: {PHASES.md: "# Thoughts\n\n## Before\n\n## After\n"}
  git: true
  steps:
    - {run: overseer plan --format json, exit: 2, json: {code: no_phases_found}}
    - run: test -z "$(git status --porcelain)"
    - {run: overseer plan --overwrite-existing, files: {.overseer/backups/1/PHASES.md: {has: [Thoughts]}}}

- name: a roadmap is the plan only if it has phases
  files: {ROADMAP.md: "## Step 1: Install\n## Step 2: Run\n"}
  steps:
    - {run: overseer status --format json, json: {plans: [], phases_file: null}}
    - write: {ROADMAP.md: "## Milestone 1: Install\n## Milestone 2: Run\n"}
      run: overseer status --format json
      json: {phases_file: ROADMAP.md, total: 2}

- name: a phase added by hand is noticed
  files:
    PHASES.md: "## Phase 1: A\n```yaml\nid: 1\nstatus: locked\n```\n## Phase 1.5: By hand\n- [ ] work\n## Notes\n"
  steps:
    - {run: overseer advance, exit: 2, says: [phase 1.5 of PHASES.md has no YAML block]}
    - {run: overseer plan, files: {PHASES.md: {has: ["id: \"1.5\"\nstatus: current"]}}}

- name: file names and words are settings
  config:
    project_defaults: {phases_file: meta/STAGES.md, phase_file_pattern: "stages/%03d.md"}
    plan: {phase_words: [tranche], done: [baked]}
  files: {meta/STAGES.md: "## Tranche A: One (baked)\n## Tranche B: Two (done)\n"}
  steps:
    - run: overseer plan --format json
      json: {initial_phases: [{status: locked}, {name: Two (done)}], changed_files: [meta/STAGES.md, meta/stages/002.md]}

- name: files are found in any letter case and with any hyphen
  files:
    Phases.md: "## Phase 1: A\n```yaml\nID: 1\nStatus: In Progress\nDone Criteria: [Agreed]\n```\n"
    PHASE‑01.md: "- [x] agreed.\n"
  steps:
    - {run: overseer advance, files: {Phases.md: {has: ["Status: locked"]}, PHASE-01.md: null, PHASES.md: null}}

- name: sync keeps status blocks and phase files in step
  files:
    README.md: "# Mine\n\n```\n<!-- overseer:status -->\n```\n"
    docs/BUILD.md: "Before\n<!-- overseer:status -->\nstale\n<!-- /overseer:status -->\nAfter\n"
    PHASE-01.md: "# A\n\n## Deliverables\n- mine.txt\n"
    PHASES.md: |
      ## Phase 1: A
      ```yaml
      id: 1
      status: current
      deliverables: [a.txt]
      ```
      ## Phase 2: B
      ```yaml
      id: 2
      name: 'Pipes | "quotes" <b>'
      status: pending
      dependencies: [1]
      ```
  steps:
    - {run: overseer sync-docs --check --format json, exit: 1, json: {in_sync: false}, files: {README.md: {lacks: [mermaid]}}}
    - run: overseer sync_docs
      files:
        BUILD.md: null
        README.md: {has: ["# Mine", "| 1 | A | In progress |", '| Pipes \| "quotes" \<b\> |', "p1 --> p2", "#34;quotes#34; #60;b#62;"]}
        docs/BUILD.md: {has: [Before, After, (../PHASES.md)], lacks: [stale]}
        PHASE-01.md: {has: ["- [ ] mine.txt\n- [ ] `a.txt`"]}
    - {run: overseer sync-docs --check --format json, json: {in_sync: true, changed_files: []}}
    - {write: {README.md: "<!-- overseer:status -->\nMy text\n"}, run: overseer sync-docs, exit: 2, says: [README.md:1]}

- name: a long plan is paged
  steps:
    - run: "for n in $(seq 200); do printf '## Phase %s: A name of ordinary length\\n- [ ] task\\n' $n; done > PHASES.md"
    - run: overseer status --format json | tr -d ' \n' | wc -c | xargs test 10000 -gt
    - {run: overseer status --offset 198 --format json, json: {total: 200, phases: [{id: 199}, {id: 200}]}}
    - {run: "head -c 17000000 /dev/zero | tr '\\0' x > PHASES.md; overseer status", exit: 2, says: [limit of 16 MiB]}

- name: overwriting without a reason keeps pins and receipts in force
  config: {packs: []}
  files:
    README.md: text
    ../old.yml: [{name: One, deliverables: [README.md]}, {name: Two, deliverables: ["*.go"]}]
    ../new.yml: [{name: First, tasks: [Rest]}, {name: Second, tasks: [Sleep]}]
  steps:
    - run: overseer plan --phases ../old.yml && overseer advance && overseer run
    - run: git init -q -b main && git add -A && git commit -qm Plan
    - run: overseer plan --phases ../new.yml --overwrite-existing
      says: ["`One` stays locked and checked as phase 3", "`Two` stays pinned as phase 2"]
    - run: overseer check --base main
    - run: rm README.md && overseer run && overseer check
      exit: 1
      says: [phase 3 (One) is locked, README.md]
    - run: overseer update tick Rest && overseer advance && overseer update tick Sleep
    - {run: overseer advance --format json, exit: 1, json: {missing: [{item: "*.go"}]}}
    - run: overseer update remove_phase --phase 3 --reason 'no readme' && overseer check
    - run: overseer plan --phases ../new.yml --overwrite-existing --reason 'new scope'
      files: {.overseer/phases.lock: {has: [no readme, new scope], lacks: ["*.go"]}}
