# Plans as people write them. Each phase reads `ID [LABEL] STATUS NAME`; no phases means a refusal.
- name: headings with boxes, from zero
  plan: |
    # Bakery
    ## Phase 0 — Oven wiring
    **Goal:** heat
    - [x] probe reads
    ## Phase 1 - Dough: mixing - resting
    * [x] mixer
    * [ ] shows `[x]` when done
    ## Phase 2. Complete the till
    ## Closing checks
    - [x] keys returned
    **Status**: done
  phases: [0 locked Oven wiring, "1 in_progress Dough: mixing - resting", 2 pending Complete the till]

- name: marks in headings
  plan: |
    ## ✅ Phase 1: Flour store (COMPLETED)
    ## Phase 2 — Proofing log — DONE (2031-04-02)
    ## **PHASE 3 - Rye** ✔️ shipped in May
    ## Phase 4：烤箱曲线 ✅（已完成）
    ## Phase 5: Hour 0–3: Counter ✅ COMPLETE
    ## Phase 6: Shelves (Partially Complete)
    ## Phase 7: Vans 🟡 IN PROGRESS (about half)
    ## Phase 8: Till (complete rewrite) (Weeks 3-4)
    ## Phase 9: Signs NOT STARTED
    ## Phase 10: Awning (80% done)
  phases:
    - 1 locked Flour store
    - 2 locked Proofing log
    - 3 locked Rye
    - 4 locked 烤箱曲线
    - "5 locked Hour 0–3: Counter"
    - 6 pending Shelves
    - 7 in_progress Vans
    - 8 pending Till (complete rewrite)
    - 9 pending Signs
    - 10 pending Awning

- name: status lines
  plan: |
    Legend: ✅ done, ⏳ open
    ## Phase 1: A
    **Status:** Completed on 3 May
    ## Phase 2: B
    - **Status (done):** nothing left
    ## Phase 3: C
    ### Status
    Finished
    ## Phase 4: D
    Status: NOT_STARTED
    ## Phase 5: E
    Status codes are done by the proxy.
    ### Completed ✅
    - ✅ a target
    ## Phase 6: F
    **Status**: code complete, tests missing
    ## Phase 7: G
    ### Mixer
    Status: done
    ### Oven
    Still cold.
  phases: [1 locked A, 2 locked B, 3 locked C, 4 in_progress D, 5 pending E, 6 pending F, 7 pending G]

- name: marks that disagree
  plan: |
    ## Phase 1: A (ACTIVE)
    Status: COMPLETE
    ## Phase 2: B ✅
    - [ ] left over
    ## Phase 3: C
    - [x] ticked, but its siblings are marked and it is not
    ## Phase 4: D (cancelled)
  phases: [1 in_progress A, 2 locked B, 3 pending C, 4 pending D]
  notes: [both done and not done, 1 of its boxes are open, abandoned]

- name: status from a wrapper, from parts and from a summary
  plan: |
    | Phase | Status |
    |---|---|
    | 3. Short name | Done |
    | 4 | Soon |

    ## Finished phases ✅
    ### Phase 1 — Trays
    ## Ahead
    ### Phase 2 — Racks
    #### Slice A — Steel — COMPLETE
    #### Slice B — Wood — REMOVED
    ### Phase 3 — Longer name
    ### Phase 4 — Lamps
  phases: [1 locked Trays, 2 locked Racks, 3 locked Longer name, 4 in_progress Lamps]

- name: headings that only look like phases
  plan: |
    # Phase 2 planning
    ## Phase order
    ## Phase 1: Real
    ### Phase 1 exit criteria
    ### Phase 1.1: A part
    ```markdown
    ## Phase 7: Quoted
    ```sh
    # Phase 8: a comment
    ```
    ```
    ## Phase 2: Also real
    ## Phase 2: Also real
    ## Phase 2 checklist
    - [ ] open
    ## Phases 1–2 in short
    ## Lessons from Phase 1
    <!--
    ## Phase 9: Hidden
    -->
  phases: [1 in_progress Real, 2 pending Also real]
  notes: [more than one heading]

- name: labels that are not distinct integers
  plan: |
    ## Phase 0: Start
    ## Phase A: Lettered
    ## Phase 2.5: Between
    ## Optional Phase 4+: Later
  phases: [0 in_progress Start, '"A" A pending Lettered', '"2.5" 2.5 pending Between', '"4+" 4+ pending Later']

- name: gaps in the numbering are kept
  plan: "Phase 09: Nine\n==============\n\nPhase 12: Twelve\n================\n"
  phases: [9 in_progress Nine, 12 pending Twelve]

- name: another word for phase
  plan: |
    ## Etapa 1 · harina ✅
    ### Paso 1: comprar
    ### Paso 2: pesar
    ## Etapa 2 · horno ⏳
  phases: [1 locked harina, 2 in_progress horno]

- name: a number inside the word
  plan: "## 第一阶段：面粉\n## 第二阶段：烤箱\n"
  phases: [1 一 in_progress 面粉, 2 二 pending 烤箱]

- name: a word that is not listed
  plan: |
    ## Lote 1: Pan
    ### Step 1: a
    ### Step 2: b
    ## Lote 2: Tortas
    ### Step 1: c
  phases: [1 in_progress Pan, 2 pending Tortas]

- name: bare numbers under a heading that announces them
  plan: |
    ## Phases
    ### 1. Timetable
    **Status**: completed
    ### 2. Fares
    ## Setup
    ### 1. Install
    ### 2. Run
  phases: [1 locked Timetable, 2 in_progress Fares]

- name: a table
  plan: |
    | Tool | Use |
    |---|---|
    | Scale | Weighing |

    | Sprint | Status | Tested | Focus |
    |:--|:--|:--|:--|
    | Sprint 1 | ✅ | ✅ | Sourdough |
    | Sprint 2 | ⬜ Not Started | ✅ | Bagels \| rolls |
    | Total | 50% | | |
  phases: [1 locked Sourdough, 2 in_progress Bagels | rolls]

- name: a table of which only some rows have sections
  plan: |
    | # | Phase | State |
    |---|---|---|
    | 1 | Mill | done |
    | 2 | Sift | todo |
    | 3 | Bag | todo |

    ## Phase 2: Sift finely
    - [ ] mesh
  phases: [1 locked Mill, 2 in_progress Sift finely, 3 pending Bag]

- name: a list of boxes
  plan: |
    # Plan
    - [x] **1. Light the oven**
      - [x] gas
    - [ ] **2. Bake**
      - [x] shape
      - [ ] score
  phases: [1 locked Light the oven, 2 in_progress Bake]

- name: bold lines
  plan: |
    **Phase 1: Starter** (done)
    - feed it

    **Phase 2: Loaf** - the real thing
    - [ ] knead
  phases: [1 locked Starter, 2 in_progress Loaf]

- name: status prefixes
  plan: |
    ### DONE: Import: old recipes
    ### TODO: Print labels
  phases: ["1 locked Import: old recipes", 2 in_progress Print labels]

- name: unfenced YAML
  plan: |
    ## Phase 1 – Counter
    id: 1
    status: locked
    deliverables:
      - till.rs
    dependencies: []

    Some prose: with a colon.

    ## Phase 2 – Window
    id: 2
    status: current
    dependencies: [1]
    ---
  phases: [1 locked Counter, 2 in_progress Window]

- name: YAML that is an example of something else
  plan: |
    ## Phase 1: Orders
    An order:
    ```yaml
    id: 77
    status: locked
    ```
    ## Phase 2: Refunds
    ```yaml
    id: uuid
    ```
  phases: [1 in_progress Orders, 2 pending Refunds]

- name: topics are not phases
  plan: "# Notes\n## Before\ntext\n## After\ntext\n"
  phases: []

- name: numbered sections and instructions are not phases
  plan: |
    # Build notes
    ## 1. Overview
    - [x] 10 tests pass
    ## 2. Stack
    ## Next steps
    1. Install
    2. Run
    ## 3. Risks
  phases: []
