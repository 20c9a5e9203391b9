- name: spec-kit's own scripts find and use a feature that overseer has gated
  needs: [specify]
  steps:
    - run: |
        git init -q
        specify init --here --force --integration claude --ignore-agent-tools --script sh < /dev/null
        bash .specify/scripts/bash/create-new-feature.sh --json --short-name oven "An oven"
        bash .specify/scripts/bash/setup-plan.sh --json
        cp .specify/templates/tasks-template.md specs/001-oven/tasks.md
        git add -A && git commit -qm plan
        bash .specify/scripts/bash/check-prerequisites.sh --json --require-tasks --include-tasks > ~/before.json
    - run: overseer status --format json
      json: {phases_file: specs/001-oven/tasks.md, current_phase: 1, progress: {total: 3}, total: 6}
    - run: for id in T001 T002 T003; do overseer update tick $id; done && overseer advance
    - run: bash .specify/scripts/bash/check-prerequisites.sh --json --require-tasks --include-tasks | cmp - ~/before.json
    - run: sed 's/^- \[X\]/- [ ]/' specs/001-oven/tasks.md | cmp - .specify/templates/tasks-template.md
    - run: |
        bash .specify/scripts/bash/create-new-feature.sh --json --short-name van "A van" > /dev/null
        printf '## Phase 1: Van\n- [ ] T001 Hire it\n' > specs/002-van/tasks.md
        overseer status --format json
      json: {phases_file: specs/002-van/tasks.md, plans_total: 2}

- name: OpenSpec counts overseer's ticks, and its archive keeps the receipt
  needs: [openspec]
  files:
    ~/offline.sh: "export OPENSPEC_TELEMETRY=0 DO_NOT_TRACK=1 OPENSPEC_NO_UPDATE_CHECK=1\n"
    ~/change/proposal.md: "## Why\nThe bakery has dough and no way at all of turning it into bread.\n\n## What Changes\n- Add an oven\n"
    ~/change/tasks.md: "## 1. Oven\n\n- [ ] 1.1 Build it\n\n## 2. Door\n\n- [ ] 2.1 Hang it\n"
    ~/change/specs/oven/spec.md: |
      ## ADDED Requirements

      ### Requirement: Heating
      The oven SHALL heat.

      #### Scenario: Cold start
      - **WHEN** it is lit
      - **THEN** it heats
  steps:
    - run: . ~/offline.sh && git init -q && openspec init --tools none && openspec new change add-oven && cp -r ~/change/. openspec/changes/add-oven
    - run: overseer update tick 1.1 && overseer advance
    - run: . ~/offline.sh && openspec validate add-oven --strict > /dev/null && openspec list --json
      json: {changes: [{name: add-oven, completedTasks: 1, totalTasks: 2}]}
    - run: . ~/offline.sh && overseer update tick 2.1 && overseer advance && openspec archive add-oven --yes
    - {run: overseer status --format json, json: {plans: [{archived: true, progress: {ticked: 2}}]}}
    - {run: overseer status --phase 2 --format json, json: {status: locked, pinned: true}}
