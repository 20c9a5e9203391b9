- name: a plan's must-haves and checks are its proofs
  files: &planning
    .planning/REQUIREMENTS.md: "## v1\n- [ ] **OVEN-01**: It heats\n- [ ] **OVEN-02**: It rings\n## v2\n- **OVEN-03**: It sings\n"
    .planning/ROADMAP.md: |
      # Roadmap

      <details>
      <summary>v0 (Phase 1)</summary>

      - [x] Phase 1: Yard (2/2 plans) - completed 2026-01-05

      </details>

      - [ ] **Phase 2: Oven** - It must heat
      - [ ] **Phase 2.1: Chimney** - Urgent
      - [ ] **Phase 3: Van** - Later

      ### Phase 2: Oven
      **Goal**: Bread can be baked
      **Success Criteria** (what must be TRUE):
        1. It is hot

      Plans:
      - [ ] 02-01-PLAN.md — Heating

      ### Phase 02.1: Chimney (INSERTED)
      **Plans**: TBD

      ### Phase 3: Van
      - [ ] 03-01: Hire it

      | Phase | Plans Complete | Status |
      |---|---|---|
      | 2. Oven | 0/1 | In progress |
      | 3. Van | 1/1 | Complete |
    .planning/phases/02-oven/02-01-PLAN.md: |
      ---
      requirements: [OVEN-01]
      must_haves:
        artifacts:
          - path: "src/oven.py"
            exports: ["heat"]
            contains: "DEGREES"
            min_lines: 4
        key_links:
          - from: "src/bakery.py"
            to: "src/oven.py"
            pattern: "heat\(\)"
      ---
      <task><verify><automated>cd /home/ana/bakery &amp;&amp; npm run check 2>&1 | tail -5</automated></verify></task>
      <task><verify><automated>curl localhost:8000/oven</automated></verify></task>
    package.json: '{"scripts": {"check": "grep -q 250 src/oven.py"}}'
    src/bakery.py: "open_at = 6\n"
  git: true
  steps:
    - run: overseer trust > /dev/null && overseer status --format json
      json:
        phases:
          - {id: 1, name: Yard, status: locked}
          - {id: 2, status: in_progress}
          - {id: "02.1", name: Chimney (INSERTED)}
          - {id: 3, status: locked}
        plans: [{format: gsd, progress: {ticked: 1, total: 6}}]
    - run: overseer status --phase 2 --format json
      json: {items: [{id: 02-01, files: [src/oven.py]}, {id: "2", state: optional}]}
      says: ["defines: src/oven.py::heat", "run: npm run check"]
      never: [curl]
    - write: {src/oven.py: "DEGREES = 9\ndef heat():\n    return DEGREES\n"}
      run: sed -i 's/\[ \] 02-01/[x] 02-01/' .planning/ROADMAP.md && overseer advance
      exit: 1
      says: ["src/bakery.py lacks a key link"]
    - {write: {src/bakery.py: "from oven import heat\nheat()\n"}, run: overseer advance, exit: 1, says: [npm run check]}
    - run: sed -i s/9/250/ src/oven.py && overseer advance
      says: [Phase 02.1 is now current]
      files: {.planning/ROADMAP.md: {has: ["- [x] **Phase 2: Oven**", "| 2. Oven | 0/1 | In progress |"]}}
    - run: overseer status --format json
      json: {requirements: [{id: OVEN-02, state: untraced}, {id: OVEN-01, state: proven, tasks: [02-01]}]}
    - {run: sed -i s/DEGREES/HOT/ src/oven.py && overseer check, exit: 1, says: ["does not contain `DEGREES`"]}

- name: each must-have can fail, and a summary is a claim though its box is stale
  files: *planning
  git: true
  steps:
    - write: {.planning/phases/02-oven/02-01-SUMMARY.md: "Done.\n"}
      run: overseer verify --no-commands
      exit: 1
      says: [src/oven.py does not exist]
    - write: {src/oven.py: "DEGREES = 250\n", src/bakery.py: "from oven import heat\nheat()\n"}
      run: overseer verify --no-commands
      exit: 1
      says: [fewer than the 4 lines]
    - {write: {src/oven.py: "DEGREES = 250\n\n\ncold = 0\n"}, run: overseer verify --no-commands, exit: 1, says: [heat]}
    # A pattern that is missed only in its spelling is unmet, and is no phantom.
    - write: {src/oven.py: "degrees = 250\n\ndef heat():\n    return degrees\n"}
      run: overseer verify --no-commands --format json
      json: {ok: true, items: [{state: unmet}]}
    - {write: {src/oven.py: "DEGREES = 250\n\ndef heat():\n    return DEGREES\n"}, run: overseer verify --no-commands}

- name: a milestone that numbers its phases from 1 again gets no old receipt
  files:
    .planning/ROADMAP.md: "### Phase 1: Oven\n- [ ] 01-01: Build it\n"
  git: true
  steps:
    - run: overseer update tick 01-01 && overseer advance
    - run: mkdir .planning/milestones && cp .planning/ROADMAP.md .planning/milestones/v1.0-ROADMAP.md && overseer status --format json
      json: {current_phase: null}
    - write: {.planning/ROADMAP.md: "### Phase 1: Van\n- [ ] 01-01: Hire it\n"}
      run: overseer status --format json
      json: {current_phase: 1, progress: {total: 1}}

- name: phases that are bullets without boxes
  files:
    .planning/ROADMAP.md: "- **Phase 1**: Oven\n  - [x] 01-01: Build it\n- **Phase 2**: Van\n  - [ ] 02-01: Hire it\n"
  steps:
    - {run: overseer status --format json, json: {phases: [{name: Oven, status: locked}, {name: Van}], progress: {total: 1}}}

- name: a remark that GSD has put inside a line's CRLF
  files:
    .planning/ROADMAP.md: "- [x] **Phase 1: Oven** - Hot\r (completed 2026-03-01)\n- [ ] **Phase 2: Van** - Later\r\n"
  steps:
    - {run: overseer status --format json, json: {phases: [{name: Oven, status: locked}, {name: Van}]}}
