- name: boxes are the groups, and optional tasks hold nothing up
  files: &spec
    .kiro/specs/oven/requirements.md: |
      ### Requirement 1: Heat
      #### Acceptance Criteria
      1. WHEN lit, THE oven SHALL heat.
      2. WHEN shut, THE oven SHALL stay hot.
      ### Requirement 2: Bell
      1. WHEN done, THE oven SHALL ring.
    .kiro/specs/oven/tasks.md: |
      # Implementation Plan

      - [x] 1. Clear the yard

      - [ ] 2. Build the oven
        - [-] 2.1 Make it heat
          - Create `src/oven.py`
          - _Requirements: 1.1-1.2_
        - [ ]* 2.2 Write property tests
      - [ ] 2.3 Fit the door

      - [ ]* 3. Gild it
        - [ ] 3.1 Buy gold

      - [ ] 4. Checkpoint - ask the baker
  git: true
  steps:
    - run: overseer status --format json
      json:
        phases: [{name: Clear the yard, status: locked}, {id: 2, status: in_progress}, {id: 3}, {id: 4}]
        plans: [{format: kiro, progress: {ticked: 1, total: 8}}]
        requirements: [{id: "2.1", state: untraced}, {id: "1.1", tasks: ["2.1"]}, {id: "1.2", tasks: ["2.1"]}]
    - run: overseer status --phase 2 --format json
      json:
        progress: {total: 2}
        items: [{id: "2.1", files: [src/oven.py]}, {id: "2.3"}, {id: "2", state: optional}, {id: "2.2", state: optional}]
    - write: {src/oven.py: "def heat():\n    return 250\n"}
      run: overseer update tick 2.1 && overseer update tick 2.3 && overseer advance && overseer advance
      says: [Phase 3 locked. Phase 4 is now current.]
      files: {.kiro/specs/oven/tasks.md: {has: ["- [x] 2. Build", "- [x] 2.1", "- [ ]* 2.2", "- [ ] 3.1"]}}

- name: an optional task can be ticked, and a pinned one cannot be made optional
  files: *spec
  git: true
  steps:
    - {run: overseer update tick 2.2, files: {.kiro/specs/oven/tasks.md: {has: ["- [x]* 2.2"]}}}
    - run: overseer run && sed -i 's/\[ \] 2.3/[ ]* 2.3/' .kiro/specs/oven/tasks.md
    - {run: overseer advance, exit: 1, says: [2.3 Fit the door]}

- name: a plan that git ignores is still gated
  files: {.gitignore: ".kiro/\n", .kiro/specs/oven/tasks.md: "- [ ] 1. Ask\n- [ ] 2. Sweep\n"}
  git: true
  steps:
    - {run: overseer update tick 1 && overseer advance, says: [Phase 2 is now current]}
