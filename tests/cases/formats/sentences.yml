- name: a task's files are those that it is to write
  files:
    specs/001-a/tasks.md: |
      ## Phase 1: Written
      - [ ] T001 [P] [US1] Create the model in src/models/loaf.py (depends on T000)
      - [ ] T002 Create `src/{oven,van}.ts` and `app/(shop)/[id]/page.tsx`, as in src/old.ts
      - [ ] T003 Move `src/a.py` to `src/b.py`
      - [ ] T004 Remove the flag from src/till.py:12
      - [ ] T005 创建`src/oven.rs`，参考 `src/old.rs`
      - [ ] T006 `packages/core`: services for orders
      - [ ] T007 Update package.json
      ## Phase 2: Spoken of
      - [ ] T011 Delete src/old.py
      - [ ] T012 Set up Node.js with Next.js/React, and call response.json()
      - [ ] T013 Save the results to data/out.json
      - [ ] T014 Add it to src/a.py or src/b.py
      - [ ] T015 If needed, add a helper in src/util.py
      - [ ] T016 Create a skeleton in src/later.py
      - [ ] T017 Add migrations/XXX_init.sql and src/**/*.ts
      - [ ] T018 Run scripts/seed.py
      - [ ] T019 Add the page in src/page.tsx (skipped)
      - [ ] T020 Serve /api/menu.json, like https://example.com/a.js
      - [ ] T021 stops.txtを読み込む
      - [ ] T022 stops.txt、trips.txtを結合
      - [ ] T023 Implement robots.txt parser
      - [ ] T024 Add retries, following the pattern in src/old.py
  steps:
    - run: overseer status --phase 1 --format json
      json:
        items:
          - {files: [src/models/loaf.py]}
          - {files: [src/oven.ts, src/van.ts, "app/(shop)/[id]/page.tsx"]}
          - {files: [src/b.py]}
          - {files: [src/till.py]}
          - {files: [src/oven.rs]}
          - {files: [packages/core/]}
          - {files: [package.json]}
    - {run: overseer status --phase 2 --format json, json: {total: 14}, never: ['"files"']}

- name: a task's command is a proof only if it is a check that the project has
  files:
    package.json: '{"scripts": {"lint": "true", "dev": "true", "test:watch": "true"}}'
    specs/001-a/tasks.md: |
      ## Phase 1: Checks
      - [ ] T001 Run `npm run lint`
      - [ ] T002 Run `npm run dev` and `npm run test:watch`
      - [ ] T003 Run `npm run lint` and see it fail
      - [ ] T004 Run `npm run typecheck`
      - [ ] T005 Document `npm run lint`
      - [ ] T006 Run `npm run lint || true`
  steps:
    - run: overseer status --phase 1 --format json
      json:
        items:
          - {proofs: ["run: npm run lint"]}
          - {proofs: $absent}
          - {proofs: $absent}
          - {proofs: $absent}
          - {proofs: $absent}
          - {proofs: $absent}

- name: a criterion is bound to the files that it is about, and to a command that it says has passed
  files:
    package.json: '{"scripts": {"build": "true", "lint": "true", "check": "true"}}'
    README.rst: "The oven.\n"
    PHASES.md: |
      ## Phase 1: Bound
      Done criteria:
      - Dockerfile and docker-compose.yml created
      - Updated DESIGN.md and docs/tools.md
      - The steps are described in TESTING.md
      - README with build instructions
      - `npm run build` passed.
      - `npm run lint` — no unused names
      - Project builds with `npm run check`
      ## Phase 2: Not bound
      Done criteria:
      - results.json holds five loaves
      - The summary appears in report.md
      - src/old.py is removed
      - `npm run lint` — fails on an unused name
  steps:
    - run: overseer plan > /dev/null && overseer status --phase 1 --format json
      json:
        items:
          - {files: [Dockerfile, docker-compose.yml]}
          - {files: [DESIGN.md, docs/tools.md]}
          - {files: [TESTING.md]}
          - {files: [README]}
          - {proofs: ["run: npm run build"]}
          - {proofs: ["run: npm run lint"]}
          - {proofs: ["run: npm run check"]}
    - {run: overseer status --phase 2 --format json, json: {total: 4}, never: ['"files"', '"proofs"']}
    - {run: overseer update tick "README with"}
