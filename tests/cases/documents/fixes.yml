- name: a fix in another file that does not mend is withdrawn
  files: {.env: "DB_PASSWORD=k3j4h5g6f7\n", .gitignore: "build\n"}
  git: true
  steps:
    - {run: overseer check --only secrets/env-files --format json, json: {findings: [{path: .env, fixable: $absent}]}}
    - run: overseer fix --only secrets/env-files
      says: ["not fixed .gitignore: the fix does not satisfy the rule", 0 files fixed]
      files: {.gitignore: {equals: "build\n"}}
    - {run: git rm -q --cached .env; overseer check --only secrets/env-files --format json, json: {findings: [{fixable: true}]}}
    - {run: overseer fix --only secrets/env-files, says: [fixed .gitignore], files: {.gitignore: {equals: "build\n.env\n"}}}

- name: a fix whose finding stays is never called fixed
  config: |
    packs: []
    rules:
      - {id: low, files: a.json, each: $.n, assert: value > 5, fix: {set: "1"}}
      - {id: once, files: b.txt, contains: wanted, fix: {append: "{{ 'other' if 'other' not in file.text else '' }}"}}
      - {id: name, files: "*.md", name: {matches: "^good"}, fix: {rename: "x{{ file.name }}"}}
      - {id: works, files: c.txt, forbids: old, fix: {replace: new}}
  files: {a.json: '{"n": 0}', b.txt: "b\n", c.txt: "old\n", d.md: d}
  steps:
    - run: overseer check --format json
      exit: 1
      json: {findings: [{fixable: $absent}, {fixable: $absent}, {rule: works, fixable: true}, {fixable: $absent}]}
    - run: overseer fix
      exit: 1
      says: [fixed c.txt, not fixed a.json, not fixed b.txt, not fixed d.md, 1 file fixed]
      files: {a.json: {equals: '{"n": 0}'}, b.txt: {equals: "b\n"}, c.txt: {equals: "new\n"}, d.md: {equals: d}}

- name: only what fix can edit is fixable
  config: |
    packs: []
    rules:
      - {id: set, files: "*.{tf,xml,yml}", each: $..n, assert: value == 2, fix: {set: "2"}}
      - {id: tidy, files: "*.txt", text: {trailing_whitespace: false}}
  files: {a.tf: "n = 1\n", b.xml: "<n>1</n>", c.yml: "n: 1\n", e.txt: "e \n"}
  steps:
    - run: printf 'caf\351 \n' > d.txt; overseer check --format json
      exit: 1
      json: {findings: [{fixable: $absent}, {fixable: $absent}, {fixable: true}, {path: d.txt, fixable: $absent}, {fixable: true}]}

- name: every node that a rule selects is changed in one pass
  config: |
    packs: []
    rules:
      - {id: add, files: "*.{yml,json,toml}", each: $.s.*, assert: value.r is defined, fix: {at: r, set: "true"}}
      - {id: drop, files: "*.{yml,json,toml}", each: "$.l[*]", assert: value is odd, fix: {remove: true}}
  files:
    a.yml: "l: [2, 1, 4, 6, 3, 8]\ns:\n  a:\n    k: 1 # why\n  b: {k: 2}\n"
    b.json: "{\n  \"l\": [\n    1,\n    2,\n    4\n  ],\n  \"s\": {\"a\": {\"k\": 1}, \"b\": {}}\n}\n"
    c.toml: "l = [2, 1, 4, 3]\n\n[s.a]\nk = 1\n\n[s.b]\n"
  steps:
    - run: overseer fix
      files:
        a.yml: {equals: "l: [1, 3]\ns:\n  a:\n    k: 1 # why\n    r: true\n  b: {k: 2, r: true}\n"}
        b.json: {equals: "{\n  \"l\": [\n    1\n  ],\n  \"s\": {\"a\": {\"k\": 1, \"r\": true}, \"b\": {\"r\": true}}\n}\n"}
        c.toml: {equals: "l = [1, 3]\n\n[s.a]\nk = 1\nr = true\n\n[s.b]\nr = true\n"}

- name: a pattern with an accent finds it however the file spells it
  config: {packs: [], rules: [{id: a, files: "*.txt", forbids: café, fix: {replace: bar}}]}
  files: {a.txt: "caf\u00e9\n", b.txt: "un cafe\u0301 noir\n", c.txt: "cafe\n"}
  steps:
    - {run: overseer check --format json, exit: 1, findings: ["a a.txt:1", "a b.txt:1"]}
    - {run: overseer fix, files: {b.txt: {equals: "un bar noir\n"}}}
