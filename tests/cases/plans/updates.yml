- name: items are added, edited, moved and removed in both files
  config: &rules {rules: [{id: licence, files: LICENSE, exists: true, gate_only: true}]}
  files: &three
    PHASES.md: |
      # Plan

      ## Phase 1: One

      ```yaml
      id: 1
      status: current
      deliverables:
        - a.txt # first
        - b.txt
      done_criteria: [Looks right]
      ```

      ## Phase 2: Two

      ```yaml
      id: 2
      status: pending
      dependencies: [1]
      ```
      Notes on two.

      ## Phase 3: Three

      ```yaml
      id: 3
      status: pending
      dependencies: [2]
      ```

      ## Appendix
  steps:
    - run: overseer update add_item c.txt --list deliverables && overseer update add_item c.txt --list deliverables
      files: {PHASES.md: {has: ["- a.txt # first\n  - b.txt\n  - c.txt\ndone"]}}
    - run: overseer update edit_item looks --text 'Has a licence' --rule licence
      files: {PHASES.md: {has: ["rule: licence"]}, PHASE-01.md: {has: ["- [ ] Has a licence"], lacks: [Looks]}}
    - run: overseer update move_item c.txt --position 2 && overseer update remove_item b.txt
      files: {PHASES.md: {has: ["- a.txt # first\n  - c.txt\ndone"]}, PHASE-01.md: {has: ["`a.txt`\n- [ ] `c.txt`\n\n"]}}
    - {run: overseer update tick .txt, exit: 2, says: [fits 2 items]}
    - {run: overseer update tick 'Has a lisence', exit: 2, says: [did you mean `Has a licence`]}
    - {run: overseer update tick a.txt --name x, exit: 2, says: [does not take `name`]}
    - {run: overseer update edit_item a.txt --rule lisence, exit: 2, says: [did you mean `licence`]}

- name: evidence goes under the box and leaves with the tick
  files: *three
  steps:
    - run: overseer update tick looks --evidence 'seen in <Firefox>' && overseer update tick looks --evidence 'seen twice'
      files: {PHASE-01.md: {has: ["- [x] Looks right\n  - Evidence: seen twice\n"], lacks: [Firefox]}}
    - {run: overseer update untick looks, files: {PHASE-01.md: {has: ["- [ ] Looks right"], lacks: [Evidence]}}}

- name: phases are added, moved and removed, and dependencies follow
  files: *three
  steps:
    - run: overseer update add_phase --name 'Cleanup (done)' --position 2 >&2 && overseer status --format json
      json: {phases: [{id: 1}, {id: 4, name: Cleanup (done), status: pending}, {id: 2}, {id: 3}]}
    - {run: overseer status --phase 2 --format json, json: {dependencies: [4]}}
    - run: overseer update move_phase --phase 2 --position 9 >&2 && overseer status --phase 2 --format json
      json: {dependencies: [3]}
      files: {PHASES.md: {has: ["Notes on two.\n\n## Appendix"]}}
    - {run: overseer update edit_phase --phase 4 --dependencies 2, exit: 2, says: [does not come before it]}
    - {run: overseer update edit_phase --phase 4 --dependencies 9, exit: 2, says: [does not exist]}
    - run: overseer update remove_phase --phase 3 >&2 && overseer status --phase 2 --format json
      json: {dependencies: [4]}
      files: {.overseer/backups/1/PHASES.md: {has: [Three]}, PHASES.md: {lacks: [Three]}}
    - run: overseer update edit_phase --phase 4 --name Tidy --description Tidier
      files: {PHASES.md: {has: ["## Phase 4: Tidy"], lacks: [Cleanup]}, PHASE-04.md: {has: ["# Phase 4: Tidy"]}}
    - run: overseer update move_phase --phase 4 --position 1 >&2 && overseer status --format json
      json: {current_phase: 4}

- name: a dependency that was chosen is never dropped by a move
  files: *three
  steps:
    - run: overseer update edit_phase --phase 3 --dependencies 1,2
    - {run: overseer update move_phase --phase 3 --position 2, exit: 2, says: [would depend on phase 2]}

- name: a batch is all or nothing, and means the phase that it added
  files:
    <<: *three
    ../good.yml: [{op: add_phase, name: Four}, {op: add_item, item: Rest}]
    ../bad.yml: [{op: add_item, item: Lost}, {op: tick, item: absent}]
  git: true
  steps:
    - {run: overseer update --operations ../bad.yml --format json, exit: 2, json: {details: {operation: 2}}}
    - {run: overseer update --operations ../good.yml --dry-run, says: ["+- [ ] Rest"]}
    - run: test -z "$(git status --porcelain)"
    - {run: overseer update --operations ../good.yml, files: {PHASE-04.md: {has: [Rest]}}}

- name: weakening a pinned gate needs a reason, which is recorded
  files: {<<: *three, a.txt: text}
  steps:
    - run: overseer run --aggression conservative
    - {run: overseer update remove_item b.txt --format json, exit: 2, json: {code: reason_required}}
    - {run: overseer update edit_item b.txt --text a.txt, exit: 2}
    - {run: overseer update waive looks --reason ' ', exit: 2}
    - {run: overseer update remove_phase --phase 1, exit: 2}
    - run: overseer update add_item Extra && sed -i /Extra/d PHASE-01.md && overseer status
      says: [Extra]
    - run: overseer update amend Extra --reason 'added in error'
    - run: overseer update remove_item b.txt --reason merged && overseer update waive looks --reason 'no screen yet'
    - run: overseer advance && overseer status --phase 1 --format json
      says: [added in error, merged, no screen yet, '"state": "waived"']

- name: a locked phase is reopened on the record
  files: {<<: *three, a.txt: text, b.txt: text}
  steps:
    - run: overseer update tick looks && overseer advance
    - {run: overseer update add_item More --phase 1, exit: 2, says: [reopen]}
    - {run: overseer update reopen --phase 1, exit: 2, says: [reason]}
    - run: overseer update reopen --phase 1 --reason 'found a bug' >&2 && overseer status --format json
      json: {current_phase: 1, phases: [{status: in_progress}, {status: pending}, {}]}
      files: {PHASE-01.md: {lacks: [locked]}, .overseer/phases.lock: {has: [found a bug], lacks: [receipt]}}
    - {run: overseer advance --format json, json: {status: advanced}}
