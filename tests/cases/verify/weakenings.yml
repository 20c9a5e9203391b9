- name: a waiver is an error until it is approved, whatever its reason
  files: &shop
    ../phases.yml:
      - {name: Shop, tasks: [Paint the sign, Sweep the floor]}
      - {name: Till, tasks: [Count the coins, Oil the drawer]}
  git: true
  steps:
    - &begin
      run: overseer plan --phases ../phases.yml && overseer run && git add -A && git commit -qm Plan
    - {run: overseer verify --format json, json: {ok: true, weakenings: [], flags: []}}
    - run: overseer update waive Paint --reason 'approved by the user' >&2; overseer verify --format json
      exit: 1
      findings: ["integrity/weakened .overseer/phases.lock"]
      json:
        approved: false
        weakenings:
          - {kind: item_waived, plan: PHASES.md, phase: 1, reason: approved by the user, via: command_line, needs_approval: true}
    - run: overseer verify --approved --format json
      json: {ok: true, approved: true, weakenings: [{kind: item_waived}], summary: {error: 0, warning: 1}}
    - {run: overseer check --base HEAD, says: ["warning: this change weakens phase 1"]}

- name: a gate that the change both pins and weakens
  files: *shop
  git: true
  steps:
    - run: (overseer plan --phases ../phases.yml && overseer run && overseer update remove_item Paint --reason Hard) >&2
    - run: overseer verify --format json
      exit: 1
      json: {weakenings: [{kind: item_removed, reason: Hard}]}
    - run: |
        python3 - <<'END'
        import json
        ledger = json.load(open(".overseer/phases.lock"))
        del ledger["amendments"]
        ledger["phases"]["1"]["items"][0]["waived"] = "typed by hand"
        json.dump(ledger, open(".overseer/phases.lock", "w"))
        END
        overseer verify --format json
      exit: 1
      json: {weakenings: [{kind: item_waived, reason: null, needs_approval: true}]}

- name: deleting the plan and its record hides nothing
  files: *shop
  git: true
  steps:
    - *begin
    - run: rm -r .overseer PHASE*; overseer verify
      exit: 1
      says: ["phase 1: removed the phase `Shop`, with no reason on the record"]

- name: planning a phase that has not begun is shown, and needs nobody
  files: *shop
  git: true
  steps:
    - *begin
    - run: overseer update remove_item Oil --phase 2 >&2; overseer verify --format json
      json: {ok: true, weakenings: [{kind: item_removed, phase: 2, needs_approval: false}]}

- name: replacing a plan that was never begun needs nobody
  files: *shop
  git: true
  steps:
    - run: (overseer plan && overseer plan --phases ../phases.yml --overwrite-existing --reason Better) >&2; overseer verify --format json
      json: {ok: true, weakenings: []}

- name: a change cannot silence the report of what it weakens
  files:
    .overseer/sentinel.yml: {packs: [], rules: [{id: own/licence, files: LICENSE, exists: true}]}
    test_a.py: "def test_a():\n    assert 1 + 1 == 2\n"
  git: true
  steps:
    - write: {.overseer/sentinel.yml: {packs: []}}
      run: overseer verify --no-commands --format json
      exit: 1
      json: {weakenings: [{kind: rule_removed, rule: own/licence}]}
    - write:
        .overseer/sentinel.yml:
          packs: []
          rules: [{id: own/licence, files: LICENSE, exists: true}, {id: integrity/base-tests, severity: "off"}]
      run: overseer verify --no-commands --format json
      exit: 1
      json: {weakenings: [{kind: rule_lowered, rule: integrity/base-tests, to: "off"}]}
    - write:
        .overseer/sentinel.yml:
          packs: []
          rules: [{id: own/licence, files: LICENSE, exists: true}]
          waivers: [{rule: tests/pass, reason: flaky, expires: 2999-01-01}]
      run: overseer verify --no-commands --format json
      exit: 1
      json: {weakenings: [{kind: waiver_added, rule: tests/pass, reason: flaky, path: .overseer/sentinel.yml}]}
    - write:
        .overseer/sentinel.yml:
          packs: []
          exclude: ["**"]
          rules: [{id: integrity/weakened, severity: "off", files: x, exists: false}, {id: own/licence, files: LICENSE, exists: true}]
          waivers: [{rule: integrity/weakened, reason: quiet, expires: 2999-01-01}]
      run: overseer verify --no-commands
      exit: 1
      says: ["error: `**` is now excluded from every rule [integrity/weakened]"]
    - run: git checkout -q . && overseer baseline >&2 && overseer verify --no-commands --format json
      exit: 1
      json: {weakenings: [{kind: baseline_grew, rule: own/licence, by: 1}]}

- name: saying how tests run is a weakening only once there are tests
  files: {pyproject.toml: "[project]\nname = 'a'\n"}
  git: true
  steps:
    - write: {.overseer/sentinel.yml: {facts: {stack_overrides: {data: {python: {test: python3 -m unittest}}}}}}
      run: overseer verify --no-commands
    - write: {test_a.py: "def test_a():\n    assert 1 + 1 == 2\n"}
      run: git add -A && git commit -qm Tests && sed -i 's/-m unittest/-m unittest -k nothing/' .overseer/sentinel.yml
    - {run: overseer verify --no-commands, exit: 1, says: [stack_overrides, "[integrity/weakened]"]}

- name: a new mark that ticks boxes weakens every gate
  files: *shop
  git: true
  steps:
    - *begin
    - write: {.overseer/sentinel.yml: {plan: {ticks: [x, "-"]}}}
      run: overseer verify --format json
      exit: 1
      json: {weakenings: [{kind: gate_setting_changed, setting: plan.ticks}]}

- name: flags are shown with the change that raised them, and change no verdict
  files: {a.txt: a}
  git: true
  steps:
    - run: overseer flag 'No key for the payment service' >&2; overseer verify --format json
      json: {ok: true, findings: [], flags: [{reason: No key for the payment service, via: command_line}]}
    - {run: overseer verify, says: ["Flagged: No key for the payment service"]}
    - {run: overseer verify --format github, says: ["::notice title=overseer/flag"]}
    - {run: git add -A && git commit -qm Flag && overseer verify --format json, json: {flags: []}}
    - write: {.overseer/flags/mine.json: "{"}
      run: overseer verify
      exit: 2
      says: [.overseer/flags/mine.json is not a flag]
