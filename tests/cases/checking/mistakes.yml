- name: all mistakes are reported together, each with its line and a suggestion
  files:
    .overseer/sentinel.yml: |
      pakcs: []
      project_defaults: {aggression_level: bosmode}
      rules:
        - {id: a, files: "*", forbid: x}
        - {id: b, files: "[", forbids: "("}
        - {id: c, files: "*", assert: "vaule is matchin('x')"}
        - {id: d, files: "*", each: "$[", assert: facts.nope}
        - {id: e, files: "*", exists: true, needs: [zzzz], severity: warn}
        - {id: f, files: "*", template: no-such-thing, message: "{{ x"}
    .overseer/templates/broken.j2: "fine\n{{ 1 | yamll }}\n"
  steps:
    - run: overseer check
      exit: 2
      says:
        - "sentinel.yml:1: unknown key `pakcs`"
        - did you mean `packs`?
        - "sentinel.yml:2: `aggression_level` cannot be `bosmode`"
        - did you mean `bossmode`?
        - "sentinel.yml:4: unknown key `forbid`"
        - did you mean `forbids`?
        - "sentinel.yml:5: invalid glob"
        - "sentinel.yml:5: invalid regular expression"
        - "sentinel.yml:6: `vaule` means nothing here"
        - did you mean `matching`?
        - "sentinel.yml:7: invalid JSONPath"
        - "sentinel.yml:7: there is no `facts.nope`"
        - "sentinel.yml:8: there is no rule named `zzzz`"
        - did you mean `warning`?
        - "sentinel.yml:9: there is no template named"
        - "sentinel.yml:9: syntax error"
        - "broken.j2:2: unknown filter `yamll`"
    - {run: overseer check --format json, exit: 2, json: {code: invalid_config}}

- name: a misspelt rule or pack is not a pass
  config: {packs: [], rules: [{id: docs/present, files: "*", exists: false}]}
  steps:
    - {run: overseer check --only docs/presnt, exit: 2, says: ["did you mean `docs/present`?"]}
    - {write: {.overseer/sentinel.yml: "packs: [repositry]"}, run: overseer check, exit: 2, says: ["did you mean `repository`?"]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: docs/presen, severity: off}]"}, run: overseer check, exit: 2, says: ["did you mean `docs/present`?"]}

- name: circles are refused
  config: |
    facts: {x: {value: facts.y}, y: {value: facts.x}}
    rules:
      - {id: a, needs: b, assert: true}
      - {id: b, all: [a]}
  steps:
    - {run: overseer check, exit: 2, says: [a -> b -> a, facts.x -> facts.y -> facts.x]}

- name: a rule that could never examine anything is refused
  config: |
    rules:
      - {id: a, forbids: x}
      - {id: b, files: "*"}
      - {id: c, files: "*", contains: x, forbids: y}
      - {id: d, files: "*", assert: "{{ true }}"}
      - {id: e, files: "../*", exists: true}
      - {id: a, files: "*", forbids: x}
  steps:
    - run: overseer check
      exit: 2
      says: [does not suit, has no check, has one check, "without `{{ }}`", outside the repository, "`a` is also defined at"]

- name: YAML that does not parse names its line
  files: {.overseer/rules/a.yml: "rules:\n  - id: a\n\tfiles: x\n"}
  steps:
    - {run: overseer check, exit: 2, says: ["rules/a.yml:3"]}

- name: a configuration or repository that is not there
  steps:
    - {run: overseer check --config nowhere.yml, exit: 2, says: [there is no configuration at]}
    - {run: overseer check ./nowhere, exit: 2, says: [is not a directory]}
    - {run: overseer chek, exit: 2, says: ["did you mean `check`?"]}

- name: limits are refused clearly
  steps:
    - write: {.overseer/sentinel.yml: "rules: [{id: a, files: '*', forbids: '(\\w{100}){100}'}]"}
      run: overseer check
      exit: 2
      says: [more than the limit of 16 MiB]
    - write: {.overseer/sentinel.yml: "rules: [{id: a, files: '{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b}', exists: true}]"}
      run: overseer check
      exit: 2
      says: [limit of 4096 alternatives]
    - run: |
        echo 'extends: 1.yml' > .overseer/sentinel.yml
        for n in $(seq 20); do echo "extends: $((n + 1)).yml" > .overseer/$n.yml; done
        overseer check
      exit: 2
      says: [deeper than the limit of 16]
    - run: |
        { echo 'facts:'; echo '  f0: {data: 1}'; for n in $(seq 100); do echo "  f$n: {value: facts.f$((n - 1))}"; done; } > .overseer/sentinel.yml
        overseer check
      exit: 2
      says: [chain of more than 64]
    - run: "head -c 9000000 /dev/zero | tr '\\0' '#' > .overseer/sentinel.yml; overseer check"
      exit: 2
      says: [limit of 8 MiB]
    - write: {.overseer/sentinel.yml: "packs: []\nrules: [{id: a, files: big, forbids: x}]"}
      run: "head -c 200000 /dev/zero | tr '\\0' a > big; truncate -s 300M big; overseer check"
      exit: 2
      says: ["big: error: cannot read the file", limit of 256 MiB]

- name: a pasted token is not shown beside a mistake
  steps:
    - &hidden {write: {~/.config/overseer/sentinel.yml: "secrets: {a: hunter2, b: }}"}, run: overseer check, exit: 2, says: ["sentinel.yml:1"], never: [hunter2]}
    - {<<: *hidden, write: {~/.config/overseer/sentinel.yml: "integrations: {githbu: {token: hunter2}}"}}
    - {<<: *hidden, write: {~/.config/overseer/sentinel.yml: "pakcs: []\nintegrations: {githbu: {token: hunter2}}"}}

- name: documents and queries have limits
  config: {packs: [], rules: [{id: a, files: "*.json", each: "$[*]", assert: true}]}
  steps:
    - {run: "head -c 26000000 <(yes '0,') > big.json; overseer check", exit: 2, says: [limit of 24 MiB]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: a, each: '$..*..*..*..*'}]"}, run: overseer check, exit: 2, says: [limit of 3 descents]}

- name: policy behind a broken link is not dropped
  config: {packs: []}
  steps:
    - {run: "mkdir .overseer; ln -s gone .overseer/sentinel.yml; overseer check", exit: 2, says: [symbolic link]}
    - {run: "rm -r .overseer; mkdir ~/.config/overseer/rules; ln -s gone ~/.config/overseer/rules/a.yml; overseer check", exit: 2, says: [symbolic link]}
