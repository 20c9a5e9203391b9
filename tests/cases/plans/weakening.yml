# Every way in which `check --base` says that a change asks less.
- name: a reason is credited only to the item that it was given for
  config: &rules
    packs: []
    rules:
      - {id: has, files: a.txt, params: {word: text}, contains: "{{ params.word }}", gate_only: true}
      - {id: other, files: a.txt, exists: true, gate_only: true}
  files: &project
    a.txt: text
    ../phases.yml:
      - {name: One, tasks: [Login works, Login works on Safari], done_criteria: [{text: It has text, rule: has}]}
      - {name: Two, tasks: [Rest]}
      - {name: Three, tasks: [Sleep]}
    ../new.yml: [{name: Anew, tasks: [Begin]}]
    ../unpin.py: |
      import json, sys
      ledger = json.load(open(".overseer/phases.lock"))
      pins = ledger["phases"]
      exec(sys.argv[1])
      json.dump(ledger, open(".overseer/phases.lock", "w"))
  steps:
    - &pinned {run: overseer plan --phases ../phases.yml && overseer run && git init -q && git add -A && git commit -qm Plan}
    - run: sed -i '/Login works$/d' PHASE-01.md && python3 ../unpin.py 'del pins["1"]["items"][0]'
    - run: overseer update waive Safari --reason 'no Mac' >&2 && overseer check --base HEAD --format json
      exit: 1
      json:
        findings:
          - {severity: error, message: "this change weakens phase 1: it removed `Login works`, with no reason on the record"}
          - {severity: warning, message: "this change weakens phase 1: it waived `Login works on Safari`, because: no Mac"}

- name: each recorded change to an item is quoted with its reason
  config: *rules
  files: *project
  steps:
    - *pinned
    - run: overseer update edit_item Safari --text 'Login works on Firefox' --reason browser && overseer check --base HEAD
      says: [changed `Login works on Safari` to `Login works on Firefox`, "removed `Login works on Safari`, because: browser"]
    - run: overseer update edit_item 'has text' --rule other --reason simpler && overseer check --base HEAD
      says: [", bound to other", "unbound `It has text` from `has`, because: simpler"]
    - run: "git checkout -q . && sed -i 's/rule: has/&, with: {word: t}/' PHASES.md && overseer update amend --reason shorter && overseer check --base HEAD"
      says: ["changed the rule `has` of `It has text`, because: shorter"]

- name: each recorded change to a phase is quoted with its reason
  config: *rules
  files: *project
  steps:
    - *pinned
    - run: overseer update tick 'Login works' && overseer update tick Safari && overseer advance && overseer run && git add -A && git commit -qm Lock
    - {run: overseer update reopen --phase 1 --reason bug && overseer check --base HEAD, says: ["reopened the phase, because: bug"]}
    - run: overseer update edit_phase --phase 2 --dependencies --reason apart && overseer check --base HEAD
      says: ["dropped the dependency on phase 1, because: apart"]
    - run: overseer update remove_phase --phase 2 --reason rested && overseer check --base HEAD
      says: ["removed the phase `Two`, because: rested"]

- name: each change by hand is an error if it was pinned, and else a warning
  config: *rules
  files: {<<: *project, .overseer/sentinel.yml: {gates: {allow_attested: false}}}
  steps:
    - *pinned
    - write: {.overseer/sentinel.yml: "{}"}
      run: python3 ../unpin.py 'pins["1"]["allow_attested"] = True' && overseer check --base HEAD
      exit: 1
      says: ["phase 1: it allowed attested items, with no reason", "warning: this change weakens phase 2: it allowed attested items ["]
    - run: git checkout -q . && python3 ../unpin.py 'pins["1"]["items"][0]["waived"] = "mine"; pins["1"]["items"][2]["rules"] = []' && overseer check --base HEAD
      exit: 1
      says: ["waived `Login works`, with no reason", "unbound `It has text` from `has`, with no reason"]
    - run: git checkout -q . && sed -i '/^## Phase 3/,$d' PHASES.md && overseer check --base HEAD --format json
      json: {findings: [{severity: warning, path: PHASES.md, message: "this change weakens phase 3: it removed the phase `Three`"}]}
    - run: "git checkout -q . && sed -i 's/status: pending/status: locked/' PHASES.md && python3 ../unpin.py 'ledger[\"adopted\"] = [2, 3]' && overseer check --base HEAD"
      exit: 1
      says: ["phase 2: it marked the phase as locked without passing its gate, with no reason"]

- name: overwriting with a reason is quoted for all that the old plan had
  config: *rules
  files: *project
  steps:
    - *pinned
    - run: overseer update tick 'Login works' && overseer update tick Safari && overseer advance && git add -A && git commit -qm Lock
    - run: overseer plan --phases ../new.yml --overwrite-existing --reason 'new scope' && overseer check --base HEAD
      says: ["removed `Login works`, because: new scope", "removed the phase `Three`, because: new scope"]
      never: [no reason]

- name: each change to the rules is named
  files:
    a.txt: text
    .overseer/templates/a.txt.j2: text
    .overseer/sentinel.yml: |
      packs: [secrets]
      facts: {limits: {data: {size: {most: 9, least: 1}}}}
      rules:
        - {id: paused, files: a.txt, contains: text}
        - {id: sized, files: a.txt, assert: file.size < facts.limits.size.most}
        - {id: same, files: a.txt, template: a.txt}
      waivers: [{rule: sized, reason: legacy, expires: 2098-01-01}]
  git: true
  steps:
    - write:
        a.txt: texts
        .overseer/templates/a.txt.j2: texts
        .overseer/sentinel.yml: |
          packs: []
          formats: {"*.conf": ini}
          facts: {limits: {data: {size: {most: 99, least: 1}}}}
          rules:
            - {id: paused, files: a.txt, contains: text, gate_only: true}
            - {id: sized, files: a.txt, assert: file.size < facts.limits.size.most}
            - {id: same, files: a.txt, template: a.txt}
          waivers: [{rule: sized, reason: legacy, expires: 2099-01-01}]
      run: overseer check --base HEAD
      says:
        - the pack `secrets` no longer runs
        - "`paused` no longer runs"
        - "`facts.limits: data.size.most` changed, which may weaken sized"
        - "`formats` changed"
        - "the waiver of `sized` was extended from 2098-01-01 to 2099-01-01: legacy"
        - this file changed, which may weaken same
      never: [least]

- name: a change to what a rule's template includes is named
  files:
    a.txt: text
    .overseer/templates/whole.j2: "{% include 'part' %}"
    .overseer/templates/part.j2: text
    .overseer/sentinel.yml: "packs: []\nrules: [{id: same, files: a.txt, template: whole}]\n"
  git: true
  steps:
    - write: {a.txt: texts, .overseer/templates/part.j2: texts}
      run: overseer check --base HEAD
      says: [".overseer/templates/part.j2: warning: this file changed, which may weaken same"]

- name: rules that did not load at the base are said not to be compared
  files: {.overseer/sentinel.yml: "rules: 1"}
  git: true
  steps:
    - {write: {.overseer/sentinel.yml: "packs: []"}, run: overseer check --base HEAD, says: [the rules at the base do not load]}
