- name: each file has its own private facts, and a public one of the same name stands beside them
  config:
    packs: []
    facts: {limit: {data: public}}
    rules: [{id: t/user, assert: false, message: "user sees {{ facts.limit }}"}]
  files:
    .overseer/rules/a.yml: |
      when: facts.limit == "a"
      facts:
        limit: {private: true, data: a}
        twice: {value: facts.limit ~ facts.limit}
      rules: [{id: t/a, assert: facts.limit != "a", message: "a sees {{ facts.limit }}"}]
    .overseer/rules/b.yml: |
      facts: {limit: {private: true, data: b}}
      rules: [{id: t/b, assert: false, message: "b sees {{ facts.limit }} and {{ facts.twice }}"}]
  steps:
    - {run: overseer check, exit: 1, says: [user sees public, a sees a, b sees b and aa]}

- name: a later layer's fact does not replace a private one, even in a change to its rule
  files:
    ~/.config/overseer/rules/org.yml: |
      facts: {names: {private: true, data: [a]}}
      rules: [{id: t/org, each_item: facts.names, assert: false}]
    .overseer/sentinel.yml: |
      packs: []
      facts: {names: {data: [b]}}
      rules: [{id: t/org, message: "{{ value }} and {{ facts.names[0] }}"}]
  steps:
    - {run: overseer check, exit: 1, says: [a and b]}

- name: another file cannot name a private fact, and no list shows it
  files:
    .overseer/rules/a.yml: "facts: {helper: {private: true, data: 1}, shown: {value: facts.helper}}"
  steps:
    - {run: overseer rules list --facts, says: [shown], never: [helper]}
    - write: {.overseer/sentinel.yml: "rules: [{id: t/b, assert: facts.helper}]"}
      run: overseer check
      exit: 2
      says: ["sentinel.yml:1: `facts.helper` is private to .overseer/rules/a.yml"]

- name: a copy of a rule or of a whole file keeps working, and its changes reach the private fact
  files:
    ~/.config/overseer/rules/org.yml: |
      facts: {helper: {private: true, data: 1}, shown: {value: facts.helper}}
      rules: [{id: t/org, assert: facts.helper == 2}]
    .overseer/sentinel.yml: "packs: []"
    .overseer/rules/t-org.yml: "rules: [{id: t/org, assert: facts.helper == 1}]"
  steps:
    - {run: overseer check, says: [1 of 1 rule passed]}
    - write: {.overseer/rules/org.yml: "facts: {helper: {private: true, data: 7}}"}
      run: overseer rules eval facts.shown
      says: ["7"]
