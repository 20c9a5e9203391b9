# What a locked phase rests on, and what keeps the next one from being locked.
- name: a status typed by hand is an error although every box is ticked
  config: &quiet {packs: []}
  files: &planned
    a.txt: text
    ../phases.yml:
      - {name: One, tasks: [Think], deliverables: [a.txt]}
      - {name: Two, tasks: [Rest]}
      - {name: Three, tasks: [Sleep]}
  steps:
    - run: overseer plan --phases ../phases.yml && overseer update tick Think && cp PHASES.md ../kept
    - &by_hand
      run: "sed 's/status: current/status: locked/' ../kept > PHASES.md && overseer check --format json"
      exit: 1
      findings: [phases/locked PHASES.md]
      says: [phase 1 (One) was marked as locked by hand]
    - run: cp ../kept PHASES.md && overseer run
    - *by_hand
    - {run: overseer plan && overseer update tick Rest && overseer advance, exit: 1, says: [marked as locked by hand]}
    - run: overseer update reopen --phase 1 --reason 'typed in error' && overseer advance && overseer check

- name: a last phase that is locked by hand is not reported as the end of the plan
  config: *quiet
  files: {PHASES.md: "## Phase 1: One\n```yaml\nid: 1\nstatus: current\ntasks: [Think]\n```\n"}
  steps:
    - run: "overseer run && overseer update tick Think && sed -i 's/status: current/status: locked/' PHASES.md"
    - {run: overseer advance --format json, exit: 1, json: {status: incomplete, missing: [{item: "phase 1: One"}]}}
    - {run: overseer status, says: [marked as locked by hand], never: [every phase is locked]}

- name: a deleted ledger is an error, and starting a new one does not mend it
  config: *quiet
  files: *planned
  steps:
    - run: &locked overseer plan --phases ../phases.yml && overseer update tick Think && overseer advance
    - &lost {run: rm -f .overseer/phases.lock && overseer check, exit: 1, says: [no longer has its receipt]}
    - {<<: *lost, run: overseer run && overseer plan && overseer check}
    - {<<: *lost, run: overseer update tick Rest && overseer advance}
    - {run: "sed -i '/overseer:lock/,$d' PHASE-01.md && overseer check", exit: 1, says: [marked as locked by hand]}

- name: deleting a committed ledger is an error even with nothing locked
  config: *quiet
  files: *planned
  steps:
    - run: overseer plan --phases ../phases.yml && overseer run && git init -q && git add -A && git commit -qm Plan
    - {run: git rm -q .overseer/phases.lock && overseer check, exit: 1, says: [has been deleted]}
    - run: git checkout HEAD -- .overseer/phases.lock && overseer check

- name: a done phase that is added in prose later is adopted too
  config: *quiet
  files: *planned
  steps:
    - run: *locked
    - run: "printf '\\n## Phase 9: Earlier work ✅\\n- [x] Dig\\n' >> PHASES.md && overseer check && overseer plan && overseer check"
    - {run: cat .overseer/phases.lock, json: {adopted: [9]}}

- name: a redefined rule is one error, at the value that changed, until it is amended
  config: *quiet
  files: &ruled
    a.txt: acme
    flag: "on"
    .overseer/sentinel.yml: |
      conventions:
        prefix: acme
      rules:
        - {id: prefixed, when: exists('flag'), files: a.txt, contains: "{{ conventions.prefix }}", gate_only: true}
        - {id: short, files: a.txt, assert: conventions.prefix | length < 9, gate_only: true}
    ../phases.yml:
      - {name: One, done_criteria: [{text: Prefixed, rule: prefixed}, {text: Short, rule: short}]}
      - {name: Two, done_criteria: [{text: Still prefixed, rule: prefixed}]}
      - {name: Three, done_criteria: [{text: Prefixed again, rule: prefixed}]}
      - {name: Four, tasks: [Rest]}
  steps:
    - run: &three overseer plan --phases ../phases.yml && for _ in 1 2 3; do overseer advance; done && overseer update tick Rest
    - run: "sed -i 's/prefix: acme/prefix: a/' .overseer/sentinel.yml && overseer check --format json"
      exit: 1
      findings: ["phases/locked .overseer/sentinel.yml:2"]
      says: ["(also in phases 2, 3), by `conventions.prefix`"]
    - {run: overseer advance, exit: 1, says: [phase 1 (One) is locked, ask the owner]}
    - run: for n in 1 2 3; do overseer update amend --phase $n --reason shorter; done && overseer check --strict && overseer advance

- name: a rule whose condition turns false is an error until it is amended
  config: *quiet
  files: *ruled
  steps:
    - run: *three
    - {run: rm flag && overseer check --format json, exit: 1, json: {summary: {error: 1}}, says: [no longer applies]}
    - {run: overseer update amend --phase 1, exit: 2, says: [reason]}
    - run: for n in 1 2 3; do overseer update amend --phase $n --reason 'no flag'; done && overseer check --strict
      says: [unbound `Prefixed` from `prefixed`]
      files: {PHASE-01.md: {has: ["1 verified, 1 attested"]}}

- name: one failing rule is reported once for all the phases that share it
  config: *quiet
  files: *ruled
  steps:
    - run: *three
    - write: {a.txt: other}
      run: overseer check --format json
      exit: 1
      findings: [prefixed a.txt]
      says: ["`Prefixed` no longer holds (also in phases 2, 3)"]
    - {run: overseer advance --format json, exit: 1, json: {missing: [{item: "phase 1: One"}]}}

- name: wording, layout and other rules are no redefinition
  config: *quiet
  files: *ruled
  steps:
    - run: *three
    - write:
        .overseer/sentinel.yml:
          exclude: [vendor]
          conventions: {colour: red, prefix: acme}
          facts: {unused: {data: 1}}
          rules:
            - {id: new, files: a.txt, contains: a}
            - {id: short, assert: conventions.prefix | length < 9, files: a.txt, gate_only: true, severity: note}
            - {id: prefixed, when: exists('flag'), files: a.txt, contains: "{{ conventions.prefix }}", message: Add it}
      run: overseer check --strict && overseer advance

- name: what the layer had all along is no change when a rule comes to rest on it
  config: {packs: [], rules: [{id: outer, files: a.txt, contains: acme, gate_only: true}]}
  files:
    a.txt: acme
    .overseer/sentinel.yml: {conventions: {prefix: acme}}
    ../phases.yml: [{name: One, done_criteria: [{text: Prefixed, rule: outer}]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance
    - write: {../next.yml: {packs: [], rules: [{id: outer, files: a.txt, contains: "{{ conventions.prefix }}", gate_only: true}]}}
      run: overseer check --strict --config ../next.yml
    - write: {.overseer/sentinel.yml: {conventions: {prefix: a}}}
      run: overseer check --config ../next.yml
      exit: 1
      says: [conventions.prefix]

- name: an exclusion that hides a fault from a locked rule is a redefinition
  config:
    packs: []
    rules: [{id: finished, files: a.txt, assert: "not glob('**/*.draft')", gate_only: true}]
  files:
    a.txt: text
    ../phases.yml: [{name: One, done_criteria: [{text: No drafts are left, rule: finished}]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance
    - write: {old/b.draft: text, .overseer/sentinel.yml: {exclude: [old]}}
      run: overseer check
      exit: 1
      says: ["`No drafts are left`, by `exclude`"]

- name: excluding a part hides its tests, and excluding anything else is honest
  config: *quiet
  files:
    package.json: &package '{"scripts": {"test": "node --test"}}'
    a.test.js: &passing "require('node:test')('adds', () => require('node:assert').equal(1 + 1, 2));"
    backend/package.json: *package
    backend/b.test.js: *passing
    ../phases.yml: [{name: One, done_criteria: [Tests pass]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance --trust
    - {write: {notes/a.txt: text, .overseer/sentinel.yml: {exclude: [notes]}}, run: overseer check --no-commands --strict}
    - {write: {.overseer/sentinel.yml: {exclude: [backend]}}, run: overseer check --no-commands, exit: 1, says: ["`Tests pass`, by `exclude`"]}

- name: an exclusion from before the pin hides neither a part's tests nor a variable
  config: *quiet
  files:
    package.json: *package
    a.test.js: *passing
    backend/package.json: *package
    backend/b.test.js: *passing
    backend/pay.js: connect(process.env.TILL_KEY);
    .env.example: "# None yet\nPORT=\n"
    .overseer/sentinel.yml: {exclude: [backend]}
    ../phases.yml: [{name: One, done_criteria: [Tests pass, .env.example lists every required variable]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance --trust
      exit: 1
      says: ["`exclude` hides a part", TILL_KEY]

- name: a template that the repository replaces redefines the rule that compares with it
  config: *quiet
  files:
    a.txt: "one\n"
    .overseer/templates/a.txt.j2: "one\n"
    .overseer/sentinel.yml: {rules: [{id: same, files: a.txt, template: a.txt, gate_only: true}]}
    ../phases.yml: [{name: One, done_criteria: [{text: It is as the template says, rule: same}]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance
    - {write: {a.txt: "two\n", .overseer/templates/a.txt.j2: "two\n"}, run: overseer check, exit: 1, says: ["same: template"]}

- name: so does a schema in the layer
  config: *quiet
  files:
    a.json: '{"name": "a"}'
    .overseer/named.json: '{"required": ["name"]}'
    .overseer/sentinel.yml: {rules: [{id: named, files: a.json, schema: named.json, gate_only: true}]}
    ../phases.yml: [{name: One, done_criteria: [{text: It has a name, rule: named}]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance && overseer check
    - {write: {a.json: "{}", .overseer/named.json: "{}"}, run: overseer check, exit: 1, says: ["named: schema"]}

- name: a machine without the user's own settings warns, and does not fail
  config: {conventions: {prefix: acme}}
  files:
    a.txt: acme
    .overseer/sentinel.yml:
      packs: []
      rules: [{id: prefixed, when: conventions.prefix is defined, files: a.txt, contains: acme, gate_only: true}]
    ../none.yml: "{}"
    ../phases.yml: [{name: One, done_criteria: [{text: Prefixed, rule: prefixed}]}]
  steps:
    - run: overseer plan --phases ../phases.yml && overseer advance
    - {run: overseer check --config ../none.yml --format json, json: {summary: {error: 0, warning: 1}}, says: [your own sentinel.yml]}

- name: a broken locked phase blocks the next, in every reply
  config: *quiet
  files: *planned
  steps:
    - run: *locked
    - run: overseer update tick Rest >&2 && rm a.txt && overseer advance --format json
      exit: 1
      json: {status: incomplete, missing: [{item: "phase 1: One"}]}
      says: [a.txt does not exist]
    - {run: overseer status --format json, json: {blockers: [{item: "phase 1: One"}]}, never: [advance_phase]}
    - {run: overseer status --phase 2 --format json, json: {ready_to_advance: false}}
    - {run: overseer run --format json, json: {ready_to_advance: false}, files: {a.txt: null}}
    - run: overseer update waive a.txt --phase 1 --reason retired && overseer advance

- name: the commands of locked phases run again, once, and need trust
  config: {packs: [], rules: [{id: builds, command: [sh, -c, "echo >> ../ran; grep -q good a.txt"], gate_only: true}]}
  files:
    a.txt: good
    ../phases.yml:
      - {name: One, done_criteria: [{text: It builds, rule: builds}]}
      - {name: Two, done_criteria: [{text: It still builds, rule: builds}]}
      - {name: Three, tasks: [Rest]}
  steps:
    - {run: overseer plan --phases ../phases.yml && overseer run && overseer status --format json, says: [overseer trust], never: [advance_phase]}
    - {run: overseer advance --trust && overseer advance --trust, files: {../ran: {equals: "\n\n"}}}
    - {run: overseer update tick Rest && overseer advance, exit: 1, says: [phase 1 (One), overseer trust]}
    - {write: {a.txt: bad}, run: overseer advance --trust, exit: 1, says: ["`It builds` no longer holds (also in phase 2)"]}
    - {write: {a.txt: good}, run: overseer advance --trust}

- name: a file that is edited while the command runs has the command run again
  config: {packs: [], rules: [{id: builds, command: [sh, ../build], gate_only: true}]}
  files:
    a.txt: good
    ../build: "grep -q good a.txt && echo bad > a.txt"
    ../phases.yml: &builds [{name: One, done_criteria: [{text: It builds, rule: builds}]}]
  git: true
  steps:
    - run: overseer plan --phases ../phases.yml
    - {run: overseer advance --trust --format json, exit: 1, json: {missing: [{item: It builds}]}}
    - write: {../build: "echo more >> a.txt"}
      run: overseer advance --trust --format json
      exit: 1
      json: {missing: [{item: a.txt}]}
      says: [changed while]
    - {write: {../build: "echo 'print(1)' >> new.py"}, run: overseer advance --trust, exit: 1, says: [new.py]}
    - {write: {../build: "echo >> ../ran; echo good > a.txt"}, run: overseer advance --trust, files: {../ran: {equals: "\n\n"}}}

- name: a command's own reports do not keep a phase from being locked
  config: {packs: [], rules: [{id: builds, command: [sh, -c, "echo $$ > report.xml; echo done > run-$$.log"], gate_only: true}]}
  files: {../phases.yml: *builds}
  git: true
  steps:
    - {run: overseer plan --phases ../phases.yml && overseer advance --trust, says: [Phase 1 locked]}

- name: a receipt names a commit only if that holds the work
  config: *quiet
  files: *planned
  git: true
  steps:
    - run: *locked
    - run: echo more >> a.txt && overseer update tick Rest && overseer advance
      files: {PHASE-01.md: {has: [at commit]}, PHASE-02.md: {has: [as tree, with work not committed], lacks: [at commit]}}
    - run: git add -A && git commit -qm Work && overseer update tick Sleep && overseer advance
    - run: |
        python3 - "$(git rev-parse HEAD~)" "$(git rev-parse HEAD)" <<'EOF'
        import json, sys
        one, two, three = (pin["receipt"] for pin in json.load(open(".overseer/phases.lock"))["phases"].values())
        assert (one["commit"], two["commit"], two["after_commit"], three["commit"]) == (sys.argv[1], None, *sys.argv[1:])
        assert one["tree"] != two["tree"] == three["tree"]
        EOF

- name: a waiver, an advance and an edit keep the phase file and the status block in step
  config: *quiet
  files: {<<: *planned, README.md: "# Mine\n", BUILD.md: "# No block here\n"}
  steps:
    - run: overseer plan --phases ../phases.yml && overseer sync-docs && echo '# No block' > BUILD.md
    - run: overseer update tick Think && overseer advance
      files: {README.md: {has: ["| 1 | One | Locked |", "| 2 | Two | In progress |"]}, BUILD.md: {equals: "# No block\n"}}
    - run: rm a.txt BUILD.md && overseer update waive a.txt --phase 1 --reason retired
      files: {PHASE-01.md: {has: ["Items: 1 attested, 1 waived.", "- [ ] `a.txt`\n  - Not yet met: it is waived"]}}
    - run: overseer update edit_phase --phase 3 --name Last && overseer update reopen --phase 1 --reason again && overseer sync-docs --check
    - {run: overseer update amend a.txt, files: {PHASE-01.md: {lacks: [waived]}}}
    - write: {a.txt: text, README.md: "<!-- overseer:status -->\nhalf a block\n"}
      run: overseer advance
      files: {README.md: {has: [half a block]}}

- name: a name or summary for a plan under way is ignored, and the reply says so
  config: *quiet
  files: *planned
  steps:
    - run: overseer plan --phases ../phases.yml --name Shop --summary 'Flask' && overseer run
    - run: overseer plan --name Stall --summary 'Flask + Redis' --format json
      json: {changed_files: []}
      says: [the name was ignored, the summary was ignored]
    - {run: overseer plan --name Shop --summary Flask, never: [ignored]}

- name: a name or summary for a plan that is not begun is shown in it
  config: *quiet
  files: {PHASES.md: "# Plan\n\n## Phase 1: One\n- [ ] Think\n\n## Phase 2: Two\n- [ ] Rest\n"}
  steps:
    - run: "overseer plan --name Shop --summary='- [ ] Flask + Redis' >&2 && overseer status --format json"
      json: {project_name: Shop, total: 2, progress: {total: 1}}
      files: {PHASES.md: {has: ["# Plan\n\n<!-- overseer:about -->\nProject: Shop\n", Flask + Redis]}}
