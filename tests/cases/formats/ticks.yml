- name: a tick is reported if its file is missing, a stub or untouched
  files: &feature
    specs/001-oven/tasks.md: |
      ## Phase 1: Oven
      - [ ] T001 Implement heating in src/oven.py
      - [ ] T002 Implement the bell in src/bell.py
      - [ ] T003 Add rounding to src/till.py
      - [ ] T004 Ask the baker
    src/till.py: "def total(prices):\n    return sum(prices)\n"
  git: true
  steps:
    - write: {src/bell.py: "def ring():\n    raise NotImplementedError\n"}
      run: sed -i 's/\[ \]/[x]/' specs/001-oven/tasks.md && overseer verify --no-commands --format json
      exit: 1
      json: {items: [{id: T001, state: unmet}, {state: unmet}, {state: unmet}, {id: T004, state: attested}]}
      says: [ticks/missing, ticks/stub, ticks/untouched]
    - run: test "$(git status --porcelain | wc -l)" = 2
    - write:
        src/oven.py: "def heat():\n    return 250\n"
        src/bell.py: "def ring():\n    print('ding')\n"
        src/till.py: "def total(prices):\n    return round(sum(prices))\n"
      run: overseer verify --no-commands

- name: an older tick is a note, and fails nothing
  files: *feature
  git: true
  steps:
    - run: sed -i 's/\[ \]/[x]/' specs/001-oven/tasks.md && git commit -qam tick
    - {run: overseer status, says: ["note: T001 is ticked, but src/oven.py does not exist"], never: [T003 is]}
    - {run: echo "Words." >> specs/001-oven/tasks.md && overseer verify --no-commands --format json, json: {ok: true, items: []}}
    - {run: git mv specs/001-oven specs/002-oven && overseer verify --no-commands --format json, json: {ok: true, items: []}}

- name: work that was committed before its tick, or renamed after it, is honest
  files: *feature
  git: true
  steps:
    - run: |
        echo "cents = 5" >> src/till.py && echo "heat = 250" > src/oven.py && git add -A && git commit -qm work
        git mv src/oven.py src/furnace.py && git commit -qm rename
        sed -i '/T00[13]/s/\[ \]/[x]/' specs/001-oven/tasks.md
    - {run: overseer verify --no-commands --format json, json: {ok: true, items: [{id: T001}, {id: T003}]}}

- name: a file is found where the plan has shortened or misplaced it, but never in another task's
  files:
    .gitignore: "secrets/\n"
    specs/001-oven/tasks.md: |
      ## Phase 1: Oven
      - [ ] T001 Implement heating in src/oven.js
      - [ ] T002 Implement the bell in components/Bell.tsx
      - [ ] T003 Put the keys in secrets/keys.py
      - [ ] T004 Implement the model in src/models/van.py
      - [ ] T005 Implement the service in src/services/van.py
  git: true
  steps:
    - write: {lib/oven.ts: "export const heat = 1;\n", web/components/Bell.tsx: "export const Bell = 1;\n", src/models/van.py: "wheels = 4\n"}
      run: sed -i 's/\[ \]/[x]/' specs/001-oven/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings: ["ticks/missing specs/001-oven/tasks.md:6"]

- name: the ticks of a PHASES.md are checked before it is adopted
  files:
    PHASES.md: "## Phase 1: Oven\n- [ ] Implement heating in `src/oven.py`\n## Phase 2: Van\n**Deliverables:**\n- `src/van.py`\n"
  git: true
  steps:
    - run: sed -i 's/\[ \]/[x]/; s/Van$/Van ✅/' PHASES.md && overseer verify --no-commands --format json
      exit: 1
      findings: ["ticks/missing PHASES.md", "ticks/missing PHASES.md:2"]

- name: a check that a task names must pass, and a requirement that nothing proves is shown
  files:
    package.json: '{"scripts": {"lint": "grep -q 250 oven.txt"}}'
    oven.txt: "9\n"
    specs/001-oven/spec.md: "- **FR-001**: It MUST heat.\n- **FR-002**: It MUST cool.\n- **FR-003**: It MUST ring.\n"
    specs/001-oven/tasks.md: |
      ## Phase 1: Oven
      - [ ] T001 Raise the heat (FR-001), and verify with `npm run lint`
      - [ ] T002 Cool it (FR-002)
  git: true
  steps:
    - run: sed -i 's/\[ \]/[x]/' specs/001-oven/tasks.md && overseer verify --no-commands --format json
      json: {items: [{state: not_run, proofs: ["run: npm run lint"]}, {state: attested}]}
    - {run: overseer verify --trust, exit: 1, says: [ticks/proof]}
    - write: {oven.txt: "250\n"}
      run: overseer verify --trust --format json
      json: {requirements: [{id: FR-001, state: proven}, {id: FR-002, state: unproven}, {id: FR-003, state: untraced}]}
    - {run: overseer verify --trust --format markdown, says: [FR-002, FR-003]}

- name: a locked phase's items are listed
  files: {specs/001-a/tasks.md: "## Phase 1: One\n- [ ] T001 Ask\n"}
  git: true
  steps:
    - run: overseer update tick T001 && git add -A && git commit -qm tick && overseer advance
    - {run: overseer verify --no-commands --format json, json: {items: [{id: T001, locked: true, state: attested}]}}
