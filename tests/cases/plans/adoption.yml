- name: criteria with ticks for bullets are taken, and deferred work and remarks are not
  files:
    PHASES.md: |
      ## Phase 1: Oven

      ### What We'll Do
      - Line the oven
      - Fit the door (deferred to phase 3)

      ### Phase 1 Success Criteria
      ✅ It reaches 250 degrees
      ✅ The door seals

      ### Explicitly Deferred
      - A steam tray

      ### What We Learn
      - How bricks hold heat

      ## Phase 2: Dough
      - [ ] Mix

      **Out of scope:**
      - [ ] Sourdough
  steps:
    - run: overseer plan
      says: ["not required in phase 1", "`Explicitly Deferred`", "`What We Learn`", "`Out of scope`"]
    - run: overseer status --phase 1 --format json
      json:
        items:
          - {text: Line the oven, list: tasks}
          - {text: It reaches 250 degrees, list: done_criteria}
          - {text: The door seals, list: done_criteria}
    - {run: overseer status --phase 2 --format json, json: {progress: {total: 1}}}

- name: a title that only holds such a word is still work
  files:
    PHASES.md: |
      ## Phase 1: Parser
      ### Optional chaining
      - [ ] Parse it
      ### Release notes page
      - [ ] Render it
      ## Phase 2: More
      ### Future-proof the schema
      - Add a version
  steps:
    - run: overseer plan
    - {run: overseer status --phase 1 --format json, json: {progress: {total: 2}}}
    - {run: overseer status --phase 2 --format json, json: {items: [{text: Add a version}]}}

- name: bullets are kept beside a goal, a check and lists of files
  files:
    PHASES.md: |
      ## Phase 1: Till
      **Goal:** take money.

      - Count the coins
      - Print a receipt

      **Files to Modify:**
      - `src/till.py` - rounding

      **New files:** `src/coins.py`, `src/notes.py`

      **Files to delete:**
      - `src/abacus.py`

      **Verify:** `make test`; the drawer opens

      ## Phase 2: Van
      ### Verification
      ```bash
      # From the root
      $ make lint
      curl localhost:8000/vans
      ```
  steps:
    - run: overseer plan
      says: ["`Files to delete`", "the commands under `Verification` that are no checks"]
      files: {PHASES.md: {has: ["run: make test", "run: make lint"], lacks: ["run: curl"]}}
    - run: overseer status --phase 1 --format json
      json:
        items:
          - {text: Count the coins}
          - {text: Print a receipt}
          - {text: "Modify `src/till.py` - rounding"}
          - {text: "Create `src/coins.py`"}
          - {text: "Create `src/notes.py`"}
          - {text: "`make test`", list: done_criteria}
          - {text: the drawer opens, list: done_criteria}

- name: the columns of a table are taken
  files:
    PHASES.md: |
      | Phase | Name | Deliverables | Acceptance | Verification | Owner |
      |---|---|---|---|---|---|
      | 1 | Oven | `src/oven.py`, `docs/oven.md` | It heats<br>It cools | `make test` | Ana |
      | 2 | Van | - | It starts; it stops | TBD | Bo |

      ## Phase 2: Van

      | # | Task | Done when | Estimate |
      |---|---|---|---|
      | 1 | Hire a van | It is in the yard | 2d |
  steps:
    - run: overseer plan
    - run: overseer status --phase 1 --format json
      json:
        items: [{path: src/oven.py}, {path: docs/oven.md}, {text: It heats}, {text: It cools}, {text: "`make test`"}]
    - run: overseer status --phase 2 --format json
      json: {items: [{text: Hire a van}, {text: It is in the yard}, {text: It starts}, {text: it stops}]}

- name: the file that a phase links to is its checklist
  files:
    docs/PHASES.md: |
      | Phase | Name | Plan |
      |---|---|---|
      | 1 | Oven | [details](phases/oven.md) |
      | 2 | Dough | [details](phases/dough.md) |
      | 3 | Van | [details](phases/van.md) |
      | 4 | Shop | [details](phases/shop.md) |
    docs/phases/oven.md: "# Oven\n\n- [x] Line it\n"
    docs/phases/dough.md: "# Dough\n\n- [x] Mix\n- [ ] Prove\n"
    docs/phases/van.md: "# Van\n\n## Tasks\n- Hire it\n\n## Risks\n- Rust\n"
  steps:
    - run: overseer status --format json
      json: {current_phase: 2, progress: {met: 1, total: 2}}
      says: ["phase 4 links to docs/phases/shop.md, which does not exist", "`Risks`"]
    - run: overseer plan
      files: {docs/PHASES.md: {has: ["phase_file: phases/dough.md"]}, docs/PHASE-02.md: null}
    - {run: overseer advance, exit: 1, says: ["docs/phases/dough.md:4"]}
    - run: overseer update tick Prove && overseer advance
      files: {docs/phases/dough.md: {has: ["- [x] Prove"]}}
    - {run: overseer status --phase 3 --format json, json: {status: in_progress, items: [{text: Hire it}]}}

- name: a link to a decision, or one that phases share, is no checklist
  files:
    PHASES.md: |
      ## Phase 1: Oven
      See [the list](notes/todo.md).
      - [ ] Line it
      ## Phase 2: Dough
      See [the list](notes/todo.md) and [a decision](docs/adr/0002-yeast.md).
      - [ ] Mix
    notes/todo.md: "- [ ] Buy milk\n"
    docs/adr/0002-yeast.md: "- [ ] Agree\n"
  steps:
    - {run: overseer plan, files: {PHASES.md: {lacks: [phase_file]}}}
    - {run: overseer status --phase 2 --format json, json: {items: [{text: Mix}]}}

- name: a decimal phase renumbers nothing, and each is named by its label
  files:
    PHASES.md: |
      ## Phase 2: Throw
      - [ ] Centre
      ## Phase 02.1: Trim
      - [ ] Foot
      ## Phase 2.10: Dry
      - [ ] Rack
      ## Phase 3: Fire
      - [ ] Light
  steps:
    - {run: overseer status --format json, json: {phases: [{id: 2}, {id: "02.1"}, {id: "2.10"}, {id: 3}]}}
    - {run: overseer status --phase 2.1 --format json, json: {name: Trim}}
    - {run: overseer plan && overseer update tick Centre && overseer advance, says: [Phase 02.1 is now current]}
    - {run: overseer update tick Rack --phase 2.10 && overseer update tick Foot && overseer advance --phase 02.1}
    - {run: overseer status --format json, json: {current_phase: "2.10"}, files: {PHASE-02.1.md: {has: [locked]}}}

- name: a lettered phase is named by its label
  files: {PHASES.md: "## Gate G0: Clay\n- [ ] Dig\n## Gate G1: Wheel\n- [ ] Oil\n"}
  steps:
    - {run: overseer status --phase g1 --format json, json: {name: Wheel}}
    - {run: overseer plan && overseer advance --phase G1, exit: 2, says: [phase G1 is pending; phase G0 is current]}
    - {run: overseer update tick Dig --phase G0 && overseer advance --phase G0, says: [Phase G1 is now current]}

- name: marks agree in gender and number
  files:
    PHASES.md: |
      ## Fase 1: Hornos (completados)
      ## Fase 2: Masas (terminadas)
      ## Fase 3: Pâtes (achevées)
      ## Fase 4: Печь (завершена)
      ## Fase 5: Ventas (pendientes)
      ## Fase 6: Rutas (no completadas)
  steps:
    - run: overseer status --format json
      json:
        phases:
          - {name: Hornos, status: locked}
          - {name: Masas, status: locked}
          - {name: Pâtes, status: locked}
          - {name: Печь, status: locked}
          - {name: Ventas, status: in_progress}
          - {status: pending}

- name: a plan that is named in another folder is found again once it is adopted
  files:
    .overseer/sentinel.yml: "plan: {files: [meta/work/stages.md]}"
    meta/work/stages.md: "## Phase 1: Oven\n- [ ] Line it\n## Phase 2: Van\n- [ ] Hire it\n"
  steps:
    - run: overseer plan
    - {run: overseer status --format json, json: {phases_file: meta/work/PHASES.md}}
    - run: overseer update tick "Line it" && overseer advance

- name: another tool's plan that the configuration names is gated in place
  files:
    .overseer/sentinel.yml: "plan: {files: [specs/001-a/tasks.md]}"
    specs/001-a/tasks.md: &tasks "## Phase 1: Oven\n- [ ] T001 Line it\n## Phase 2: Van\n- [ ] T002 Hire it\n"
    specs/002-b/tasks.md: *tasks
  steps:
    - run: overseer plan
      files: {specs/001-a/tasks.md: {equals: *tasks}, specs/001-a/PHASES.md: null, PHASES.md: null}
    - {run: overseer status --format json, json: {phases_file: specs/001-a/tasks.md}}

- name: a numbered part gives its bullets, or else itself
  files:
    PHASES.md: |
      ## Phase 1: Oven
      ✅ Started in May

      ### 1.1 Walls
      - Lay the bricks
      - Show:
        - the heat
      ### 1.2 Chimney
      It must draw.
      ## Phase 2: Van
      Two wheels will do. Acceptance: it starts.
  steps:
    - run: overseer plan
    - run: overseer status --phase 1 --format json
      json: {items: [{text: Lay the bricks}, {text: "Show: the heat"}, {text: 1.2 Chimney}]}
    - {run: overseer status --phase 2 --format json, json: {items: [{text: it starts., list: done_criteria}]}}

- name: a criterion needs the source file that it is about, and no other
  files:
    PHASES.md: "## Phase 1: Oven\n**Done when:**\n- `tests/test_oven.py` covers a cold start\n- The loader reads `oven.yml`\n"
  steps:
    - {run: overseer status --phase 1 --format json, json: {items: [{files: [tests/test_oven.py]}, {files: $absent}]}}
