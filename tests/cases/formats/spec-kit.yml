- name: a feature is read where it is, and nothing is written
  files: &feature
    .specify/memory/constitution.md: "# Constitution\n"
    specs/001-oven/spec.md: |
      # Feature: Oven

      ### User Story 1 - Bake (Priority: P1)

      - **FR-001**: The oven MUST heat.
      - **FR-002**: The oven MUST cool.
      - **FR-003**: The oven MUST ring.
    specs/001-oven/tasks.md: &tasks |
      # Tasks: Oven

      ## Format: `[ID] [P?] [Story] Description`

      - [P] means that a task can run in parallel

      ## Phase 1: Setup

      **Purpose**: A place to work.

      - [X] T001 Write the notes in docs/notes.md

      ## Phase 2: User Story 1 - Bake (Priority: P1) 🎯 MVP

      ### Implementation

      - [ ] T002 [P] [US1] Implement heating in src/oven.py (FR-001)
      - [ ] **T003** [US1] Ask the baker about cooling (FR-002)

      ## Phase 2.5: Polish

      - [ ] T004 Sweep up

      ## Dependencies & Execution Order

      ### Phase 1 before Phase 2

      ```
      - [ ] T099 An example
      ```

      ## Validation Checklist

      - [ ] Each task has a file
    docs/notes.md: "Notes\n"
  git: true
  steps:
    - run: overseer status --format json
      json:
        phases_file: specs/001-oven/tasks.md
        current_phase: 2
        phases:
          - {id: 1, name: Setup, status: locked}
          - {id: 2, name: "User Story 1 - Bake (Priority: P1) 🎯 MVP", status: in_progress}
          - {id: "2.5", name: Polish, status: pending}
        plans: [{path: specs/001-oven/tasks.md, format: spec-kit, progress: {ticked: 1, total: 5}}]
        notes: ["1 of the boxes are in no phase, and so in no gate"]
    - run: overseer status --phase 2 --format json
      json: {items: [{id: T002, files: [src/oven.py]}, {id: T003, files: $absent}]}
    - run: overseer verify --no-commands && test -z "$(git status --porcelain)"

- name: phases lock by their gates, and only boxes change
  files: *feature
  git: true
  steps:
    - run: overseer run
      files: {specs/001-oven/tasks.md: {equals: *tasks}, src/oven.py: null, PHASES.md: null}
    - {run: overseer update tick T002, exit: 2, says: [src/oven.py does not exist]}
    - write: {src/oven.py: "def heat():\n    return 250\n"}
      run: overseer update tick T002 && overseer update tick T003 --evidence "She said so"
    - {run: overseer advance, says: [Phase 2 locked. Phase 2.5 is now current.]}
    - run: sed 's/\[X\] \(\**T00[23]\)/[ ] \1/' specs/001-oven/tasks.md | cmp - <(git show HEAD:specs/001-oven/tasks.md)
      files: {.overseer/plans/spec-kit/001-oven.lock: {has: [She said so]}, .overseer/phases.lock: null}
    - {run: overseer update add_item More, exit: 2, says: [only its boxes are edited]}
    # A task of another phase is found by its id.
    - {run: overseer update untick T004 && overseer update tick T004 && overseer advance, says: [Every phase is locked]}

- name: ticks made by hand lock nothing
  files: *feature
  git: true
  steps:
    - run: sed -i 's/- \[ \] \(\**T00[23]\)/- [X] \1/' specs/001-oven/tasks.md && overseer status --format json
      json: {current_phase: 2}
    - {run: overseer advance, exit: 1, says: [src/oven.py does not exist]}
    - {run: git add -A && git commit -qm tick && overseer status --format json, json: {current_phase: 2}}

- name: a finished plan that was never gated is judged from its first phase
  files:
    specs/001-a/tasks.md: "## Phase 1: A\n- [x] T001 Add heating to src/oven.py\n## Phase 2: B\n- [x] T002 Sweep\n"
  git: true
  steps:
    - {run: overseer status --format json, json: {current_phase: null}, says: [T001 is ticked, but src/oven.py does not exist]}
    - {run: overseer advance, exit: 1, says: [Phase 1 is not done]}

- name: a pinned task keeps its id through rewording, and cannot be deleted
  files: *feature
  git: true
  steps:
    - run: overseer run && sed -i 's/Ask the baker/Ask the miller/' specs/001-oven/tasks.md
    - {run: overseer status --phase 2 --format json, json: {progress: {total: 2}}}
    - {run: git add -A && git commit -qm pin && sed -i '/T003/d' specs/001-oven/tasks.md && overseer status, says: [was deleted from the plan]}

- name: tasks as headings, and a last phase with no number
  files:
    specs/001-a/tasks.md: |
      ## Phase 1: Walls

      #### T001: Lay bricks ✅

      #### T002: Point them
      **Status**: pending

      ## Final Phase: Polish

      - [ ] T003 Sweep
  steps:
    - {run: overseer status --format json, json: {total: 2, progress: {met: 1, total: 2}}}
    - {run: overseer update tick T002, exit: 2, says: [has no box]}

- name: two features merge without a conflict
  files: {README.md: "Bakery\n"}
  git: true
  steps:
    - run: |
        base=$(git rev-parse HEAD)
        for name in 001-oven 002-van; do
          git checkout -qb "$name" "$base"
          mkdir -p "specs/$name"
          printf '## Phase 1: One\n- [ ] T001 Ask\n' > "specs/$name/tasks.md"
          overseer update tick T001
          overseer advance
          git add -A
          git commit -qm "$name"
        done
        git merge -q --no-edit 001-oven
    - {run: overseer check}
    - {run: rm -r .overseer && overseer check, exit: 1, says: [001-oven.lock, has been deleted]}
    - {run: git checkout -q .overseer}
    - run: overseer status --format json
      json: {phases_file: specs/002-van/tasks.md, plans: [{progress: {ticked: 1}}, {progress: {ticked: 1}}]}
    - {run: overseer status --plan specs/001-oven/tasks.md --phase 1 --format json, json: {status: locked, pinned: true}}

- name: the active feature is the one that spec-kit says
  files:
    specs/001-a/tasks.md: &open "## Phase 1: One\n- [ ] T001 Ask\n"
    specs/002-b/tasks.md: *open
    specs/003-c/tasks.md: *open
    specs/004-d/tasks.md: "## Phase 1: One\n- [x] T001 Ask\n"
  git: true
  steps:
    - {run: overseer status --format json, json: {phases_file: specs/003-c/tasks.md, plans_total: 4}}
    - write: {.specify/feature.json: '{"feature_directory": "specs/001-a"}'}
      run: overseer status --format json
      json: {phases_file: specs/001-a/tasks.md}
    - {run: SPECIFY_FEATURE=002-b overseer status --format json, json: {phases_file: specs/002-b/tasks.md}}
    - {run: overseer status --plan "$PWD/specs/004-d" --format json, json: {phases_file: specs/004-d/tasks.md}}
    - {run: overseer status --plan specs/002-c/tasks.md, exit: 2, says: [is not one of the repository's plans]}
