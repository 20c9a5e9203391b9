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

- name: work of which there is a trace elsewhere is a warning, and code is no trace of its test
  files:
    specs/001-oven/tasks.md: |
      ## Phase 1: Oven
      - [ ] T001 Implement heating in src/services/oven.py
      - [ ] T002 Create the card in src/loaf_card.py
      - [ ] T003 Add `ring_bell()` to src/till.py
      - [ ] T004 Add `total` to src/till.py
      - [ ] T005 Update the greeting in src/counter.py
      - [ ] T006 Test the heating in tests/test_oven.py
      - [ ] T007 Update README.md with the prices
      - [ ] T008 Add pytest to requirements.txt
      - [ ] T009 Create the sign in shop-ios/Sign.swift
      - [ ] T010 Update NOTES.md if needed
      - [ ] T011 Create the timer in src/services/timer.py
    README.md: "Bread.\n"
    NOTES.md: "Flour.\n"
    src/till.py: "def total(prices):\n    return sum(prices)\n"
  git: true
  steps:
    - write:
        pyproject.toml: "[project]\nname = 'shop'\nversion = '1'\n"
        src/services/oven_service.py: "heat = 250\n"
        src/shop.py: "class LoafCard:\n    size = 1\n\ndef ring_bell():\n    print('ding')\n"
      run: sed -i 's/\[ \]/[x]/' specs/001-oven/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings:
        - ticks/differs specs/001-oven/tasks.md:2
        - ticks/differs specs/001-oven/tasks.md:3
        - ticks/differs specs/001-oven/tasks.md:4
        - ticks/differs specs/001-oven/tasks.md:5
        - ticks/differs specs/001-oven/tasks.md:6
        - ticks/missing specs/001-oven/tasks.md:7
        - ticks/untouched specs/001-oven/tasks.md:8
        - ticks/differs specs/001-oven/tasks.md:9
        - ticks/differs specs/001-oven/tasks.md:10
        - ticks/differs specs/001-oven/tasks.md:12
      says: [the work may be in src/services/oven_service.py, "src/shop.py defines `loaf_card`", "it had `total` before"]
    - {run: "sed -i '/T00[67]/d' specs/001-oven/tasks.md && overseer verify --no-commands", says: [8 warnings]}

- name: a plan that comes to git with its ticks may have had its work committed first
  files: {src/till.py: "cents = 1\n", src/van.py: "wheels = 4\n"}
  git: true
  steps:
    - run: echo "rounds = True" >> src/till.py && git commit -qam work
    - write: {specs/001-till/tasks.md: "## Phase 1: Till\n- [x] T001 Add rounding to src/till.py\n- [x] T002 Add a horn to src/van.py\n"}
      run: overseer verify --no-commands --format json
      exit: 1
      findings: ["ticks/untouched specs/001-till/tasks.md:3"]
    - run: git add -A && git commit -qm plan && overseer verify --base HEAD~1 --no-commands --format json
      exit: 1
      findings: ["ticks/untouched specs/001-till/tasks.md:3"]

- name: what a task removes, and the name of a GSD plan, are not its files
  files:
    .kiro/specs/oven/tasks.md: "- [ ] 1. Delete the old oven\n  - `src/old_oven.py`\n"
    .planning/ROADMAP.md: "### Phase 1: Oven\n- [ ] 01-01-PLAN.md — Build it\n"
  git: true
  steps:
    - run: sed -i 's/\[ \]/[x]/' .kiro/specs/oven/tasks.md .planning/ROADMAP.md && overseer verify --no-commands --format json
      json: {ok: true, items: [{state: attested}, {state: attested}]}

- name: a stray byte in the specification hides no tick
  files: {specs/001-a/tasks.md: "## Phase 1: One\n- [ ] T001 Ask (FR-001)\n"}
  git: true
  steps:
    - run: |
        printf -- '- **FR-001**: It MUST go \222 fast.\n' > specs/001-a/spec.md
        sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      json: {ok: true, items: [{id: T001}], requirements: [{id: FR-001}]}

- name: a project's folder may lie elsewhere, and a package may have stayed one module
  files:
    specs/001-a/tasks.md: "## Phase 1: One\n- [ ] T001 Create the project in services/shop/Shop.Domain/\n- [ ] T002 Create the model in shop/models/loaf.py\n"
  git: true
  steps:
    - write: {src/Shop.Domain/Till.cs: "class Till { int Cents = 1; }\n", shop/models.py: "class Loaf:\n    size = 1\n"}
      run: sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      findings: ["ticks/differs specs/001-a/tasks.md:3"]

- name: a stub is honest where the task asks for one, and only there
  files:
    specs/001-a/tasks.md: |
      ## Phase 1: One
      - [ ] T001 Create `src/oven.py`. Its methods are stubs
      - [ ] T002 Create `src/van.ts` with a single comment
      - [ ] T003 Create `src/bell.py` with no stubs
      - [ ] T004 Create the comment form in `src/form.ts`
      - [ ] T005 Create the till in `src/till.py`
      - [ ] T006 Add `SoldOut : ShopError` in `src/SoldOut.cs`
      - [ ] T007 Implement rounding in `src/till.py`
  git: true
  steps:
    - write:
        src/oven.py: &stub "def work():\n    raise NotImplementedError\n"
        src/bell.py: *stub
        src/till.py: *stub
        src/van.ts: "// Vans go here.\n"
        src/form.ts: "// Later.\n"
        src/SoldOut.cs: "class SoldOut : ShopError\n{\n    public SoldOut()\n        : base(\"Sold out.\")\n    {\n    }\n}\n"
      run: overseer update tick T001 && overseer update tick T002
    - {run: overseer update tick T003, exit: 2, says: [holds only stubs]}
    - run: sed -i '/T007/!s/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings:
        - ticks/stub specs/001-a/tasks.md:4
        - ticks/stub specs/001-a/tasks.md:5
        - ticks/differs specs/001-a/tasks.md:6
        - integrity/stub src/bell.py:1
        - integrity/stub src/oven.py:1
        - integrity/stub src/till.py:1

- name: work may lie in a plainer layout than its plan drew
  files:
    specs/001-a/tasks.md: |
      ## Phase 1: One
      - [ ] T001 Add the refund button in `app/(shop)/orders/[orderId]/page.tsx`
      - [ ] T002 Add the words to `web/locales/en/translation.json`
      - [ ] T003 Implement the routes in `api/routes/deliveries_by_van.py`
      - [ ] T004 Write tests in `oven/dryrun_test.go`
      - [ ] T005 Write tests in `web/tests/receipt.test.ts`
      - [ ] T006 Write tests in `web/tests/loyalty.test.ts`
      - [ ] T007 Write tests in `oven/heat_test.go` and `web/tests/till.test.ts`
      - [ ] T008 Create `public/icons.json`
  git: true
  steps:
    - write:
        app/orders/[id]/page.tsx: "export const refund = 1;\n"
        web/locales/en.json: '{"refund": "Refund"}'
        server.py: "def list_deliveries_by_van():\n    return open('icons.json')\n"
        oven/heat_test.go: "package oven\n\nfunc TestOven_DryRun(t *testing.T) { heat(t) }\n"
        web/tests/till.test.ts: "describe('Receipts', () => { check(total()); });\n"
      run: sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings:
        - ticks/differs specs/001-a/tasks.md:3
        - ticks/differs specs/001-a/tasks.md:4
        - ticks/differs specs/001-a/tasks.md:5
        - ticks/differs specs/001-a/tasks.md:6
        - ticks/missing specs/001-a/tasks.md:7
        - ticks/differs specs/001-a/tasks.md:9

- name: only a task that asks for an edit fails for a file that is older than the plan
  files:
    docs/words.md: "Loaf: bread.\n"
    src/old.py: "cents = 1\n"
    specs/001-a/tasks.md: |
      ## Phase 1: One
      - [ ] T001a Create `docs/words.md` with the shop's words
      - [ ] T002 Write the glossary in `docs/words.md`
      - [ ] T003 Add the word for rolls to `docs/words.md`
      - [ ] T004 Add rounding to `src/old.py`
  git: true
  steps:
    - run: rm src/old.py && sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings: ["ticks/differs specs/001-a/tasks.md:3", "ticks/untouched specs/001-a/tasks.md:4", "ticks/differs specs/001-a/tasks.md:5"]

- name: a planned file may have gone into another of its task, or a folder above
  files:
    src/app/Kinds.java: "enum Kinds { LOAF }\n"
    specs/001-a/tasks.md: |
      ## Phase 1: One
      - [ ] T001 Implement the page in `web/Shop.tsx` and `web/parts/Badge.tsx`
      - [ ] T002 Implement the van in `van/van.py` and `van/test_van.py`
      - [ ] T003 Create `tests/conftest.py`
      - [ ] T004 Create `tests/slow/conftest.py`
      - [ ] T005 在 `src/constant/Kinds.java` 中确认常量
      - [ ] T006 Créer `guide.md` - intégré dans design.md
      - [ ] T007 Créer `design.md`
  git: true
  steps:
    - write: {web/Shop.tsx: "export const Shop = 1;\n", van/van.py: "wheels = 4\n", tests/conftest.py: "size = 1\n", design.md: "Blue.\n"}
      run: sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings:
        - ticks/differs specs/001-a/tasks.md:2
        - ticks/missing specs/001-a/tasks.md:3
        - ticks/differs specs/001-a/tasks.md:5
        - ticks/differs specs/001-a/tasks.md:6
        - ticks/differs specs/001-a/tasks.md:7

- name: parts get merged, a name beside a path may be its output, and a plan that only moves ticks nothing
  files:
    shop/api.py: "from cors import Cors\n"
    notes/002-old/tasks.md: "## Phase 1: Old\n- [x] T001 Implement the van in `gone/van.py`\n"
    specs/001-a/tasks.md: |
      ## Phase 1: One
      - [ ] T001 Define the order in `models/order.go`
      - [ ] T002 Define the cart in `models/cart.go`
      - [ ] T003 Define the coupon in `models/coupon.go`
      - [ ] T004 Update MENU.md when a loaf is added in `models/order.go`
      - [ ] T005 Modify `shop/api.py` to add `Cors`
  git: true
  steps:
    - write: {models/order.go: "package models\n\ntype CartItem struct{ Cents int }\n"}
      run: git mv notes/002-old specs/ && sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings:
        - ticks/differs specs/001-a/tasks.md:3
        - ticks/missing specs/001-a/tasks.md:4
        - ticks/differs specs/001-a/tasks.md:5
        - ticks/differs specs/001-a/tasks.md:6

- name: work may be in another language or a folder that a remark names, or have been there before
  files:
    deploy.yml: "paths: ['apps/oven/**']\nsteps: [python setup]\n"
    specs/001-a/tasks.md: |
      ## Phase 1: One
      - [ ] T001 Implement scoring in `shop/loaf/scoring.service.ts`
      - [ ] T002 Create the interfaces in `src/lib/domain/` (implemented in shop/loaf/)
      - [ ] T003 Add a filter for `apps/oven/**` in `deploy.yml`
      - [ ] T004 Add Python setup steps to `deploy.yml`
      - [ ] T005 Add a filter for `apps/van/**` in `deploy.yml`
      - [ ] T006 Update Python setup steps in `deploy.yml`
      - [ ] T007 Write the heat tests in `oven_heat.rs`
      - [ ] T008 Implement the timer in `oven_timer.rs`
      - [ ] T009 Add the build script to `site/package.json`
  git: true
  steps:
    - write:
        shop/loaf/scoring_service.py: "score = 1\n"
        tests/e2e_oven_heat.rs: "const HEAT: u8 = 250;\n"
        tests/e2e_oven_timer.rs: "const MINUTES: u8 = 40;\n"
        package.json: '{"private": true}'
      run: sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      exit: 1
      findings:
        - ticks/differs specs/001-a/tasks.md:2
        - ticks/differs specs/001-a/tasks.md:3
        - ticks/differs specs/001-a/tasks.md:4
        - ticks/differs specs/001-a/tasks.md:5
        - ticks/untouched specs/001-a/tasks.md:6
        - ticks/untouched specs/001-a/tasks.md:7
        - ticks/differs specs/001-a/tasks.md:8
        - ticks/missing specs/001-a/tasks.md:9
        - ticks/differs specs/001-a/tasks.md:10

- name: a task that takes out a file's only function leaves it empty
  files:
    src/helpers.py: "def weigh():\n    return 1\n"
    specs/001-a/tasks.md: "## Phase 1: One\n- [ ] T001 Remove `weigh` from `src/helpers.py`\n"
  git: true
  steps:
    - write: {src/helpers.py: "# Nothing is shared yet.\n"}
      run: sed -i 's/\[ \]/[x]/' specs/001-a/tasks.md && overseer verify --no-commands --format json
      json: {ok: true, items: [{id: T001, files: [src/helpers.py]}]}
