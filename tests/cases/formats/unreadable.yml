- name: a file that is not its folder's format is named, and left as it is
  files: {specs/001-a/tasks.md: &prose "# Thoughts\n\nNothing to tick.\n"}
  git: true
  steps:
    - {run: overseer status, exit: 2, says: ["specs/001-a/tasks.md is not a plan in spec-kit's format: it has no task with a box"]}
    - {run: overseer run, exit: 2, files: {specs/001-a/tasks.md: {equals: *prose}}}
    - {run: overseer plan, exit: 2, files: {PHASES.md: null}}
    - run: test -z "$(git status --porcelain)"

- name: one that cannot be read keeps no other from being used
  files:
    .kiro/specs/a/tasks.md: "<<<<<<< ours\n- [x] 1. A\n=======\n- [ ] 1. A\n>>>>>>> theirs\n"
    .planning/ROADMAP.md: "# Ideas\n- [ ] One\n"
    .taskmaster/tasks/tasks.json: '{"master": {"tasks": [}}'
    openspec/changes/b/tasks.md: ""
    specs/001-a/tasks.md: "## Phase 1: One\n- [ ] T001 Ask\n"
  steps:
    - run: overseer status --format json
      json: {phases_file: specs/001-a/tasks.md, plans_total: 5}
      says: [unresolved merge conflict, it has no numbered phase, the file is not JSON, it is empty]

- name: a task list of another shape is read, and that is said
  files: {specs/oven/tasks.md: "- [ ] 1. Walls\n  - [ ] 1.1 Lay them\n- [ ] 2. Door\n"}
  steps:
    - {run: overseer status --format json, json: {total: 2}, says: [does not number its phases as spec-kit does]}

- name: a change that makes a plan unreadable is not verified
  files: {specs/001-a/tasks.md: "## Phase 1: One\n- [ ] T001 Ask\n"}
  git: true
  steps:
    - {run: printf '\0' >> specs/001-a/tasks.md && overseer verify --no-commands, exit: 2, says: [its ticks were not checked, NUL]}

- name: line endings, a byte-order mark and letter case are kept
  files: {specs/001-a/TASKS.md: "\ufeff## PHASE 1: One\r\n+ [x] T001 Ask\r\n+ [ ] T002 Sweep\r\n"}
  steps:
    - run: |
        overseer update tick T002
        printf '\xef\xbb\xbf## PHASE 1: One\r\n+ [x] T001 Ask\r\n+ [x] T002 Sweep\r\n' | cmp - specs/001-a/TASKS.md
