- name: a ledger follows its change into the archive
  files:
    openspec/changes/add-oven/tasks.md: &tasks |
      ## 1. Walls

      - [ ] 1.1 Lay the bricks
      * [ ] 1.2 Paint them (optional)

      ## 2. Door

      - [ ] 2.1 Hang it
  git: true
  steps:
    - run: overseer update tick 1.1 && overseer advance && git add -A && git commit -qm walls
    - run: mkdir openspec/changes/archive && git mv openspec/changes/add-oven openspec/changes/archive/2026-07-08-add-oven
    - run: overseer status --phase 1 --format json
      json: {status: locked, pinned: true, file: openspec/changes/archive/2026-07-08-add-oven/tasks.md}
    - {run: overseer verify --no-commands --format json, json: {ok: true, items: [], weakenings: []}}
    # The name is free again, and its new plan has nothing of the old one's.
    - write: {openspec/changes/add-oven/tasks.md: *tasks}
      run: overseer status --format json
      json: {current_phase: 1, plans: [{archived: $absent}, {archived: true}]}
    - {run: overseer run, files: {.overseer/plans/openspec/add-oven+2.lock: {lacks: [receipt]}}}

- name: a schema's own tasks file, in a project below the root
  files:
    apps/till/openspec/schemas/lean/schema.yaml: "apply: {tracks: steps.md}\n"
    apps/till/openspec/changes/round/steps.md: "## 1. Round\n- [x] 1.1 Add rounding to src/till.py\n- [ ] 1.2 Ask\n"
    apps/till/src/till.py: "cents = 5\n"
    tests/openspec/changes/fixture/tasks.md: "## 1. Not a plan\n- [ ] 1.1 Of ours\n"
  steps:
    - run: overseer status --format json
      json: {plans: [{path: apps/till/openspec/changes/round/steps.md, format: openspec}], progress: {met: 1}, notes: []}

- name: a scenario is traced by its name
  files:
    openspec/changes/add-oven/tasks.md: "## 1. Oven\n- [x] 1.1 Cover the cold start scenario\n- [ ] 1.2 Sweep\n"
    openspec/changes/add-oven/specs/oven/spec.md: |
      ## ADDED Requirements
      ### Requirement: Heating
      #### Scenario: Cold start
      #### Scenario: Door left open
      ## REMOVED Requirements
      ### Requirement: Coal
      #### Scenario: Shovelling
  steps:
    - run: overseer status --format json
      json:
        requirements: [{id: Door left open, state: untraced}, {id: Cold start, state: unproven, tasks: ["1.1"]}]
