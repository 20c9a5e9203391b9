- name: later layers win; rules merge by id and templates by name
  config: |
    packs: []
    conventions: {a: user, b: user}
    rules:
      - {id: r, files: "*.txt", forbids: x, message: "{{ conventions.a }} {{ conventions.b }}"}
  files:
    a.txt: x
    ~/.config/overseer/templates/t.j2: user
    ~/.config/overseer/rules/more.yml: "rules: [{id: t, files: t, exists: true, fix: t}]"
    .overseer/templates/t: repository
    .overseer/sentinel.yml: "conventions: {b: repo}\nrules: [{id: r, severity: warning}]"
  steps:
    - {run: overseer fix, files: {t: {equals: repository}}}
    - {run: overseer check --format json, json: {findings: [{rule: r, severity: warning, message: user repo}]}}
    - run: overseer explain r --format json
      json: {outcome: fail, layer: repository, origins: [{layer: user, line: 4}, {layer: repository, line: 2, sets: [severity]}]}

- name: the flag comes before the variable, and that before the default place
  config: {packs: [], rules: [{id: default, assert: false}]}
  files:
    ~/a.yml: "packs: []\nrules: [{id: variable, assert: false}]"
    ~/b.yml: "packs: []\nrules: [{id: flag, assert: false}]"
  steps:
    - {run: overseer check --format json, exit: 1, findings: [default]}
    - {run: OVERSEER_CONFIG=~/a.yml overseer check --format json, exit: 1, findings: [variable]}
    - {run: OVERSEER_CONFIG=~/a.yml overseer check --config ../../b.yml --format json, exit: 1, findings: [flag]}

- name: a repository is found from a folder in it, by bare name, and with a tilde
  config: {packs: [], rules: [{id: r, files: top, exists: false}]}
  files: {top: "", deep/er/x: ""}
  git: true
  steps:
    - {run: cd deep/er && overseer check --format json, exit: 1, findings: [r top]}
    - {run: cd / && overseer check project --format json, exit: 1, findings: [r top]}
    - {run: "cd / && overseer check '~/dev/project' --format json", exit: 1, findings: [r top]}

- name: extends a file and a folder
  config: {packs: [], extends: [../../org, ~/one.yml]}
  files:
    ~/org/rules/a.yml: "rules: [{id: a, assert: false}]"
    ~/one.yml: "rules: [{id: a, severity: note}, {id: b, assert: false}]"
    .overseer/sentinel.yml: "extends: ../policy/sentinel.yml"
    policy/sentinel.yml: "rules: [{id: c, assert: false}]"
  steps:
    - {run: overseer check --format json, exit: 1, json: {findings: [{rule: a, severity: note}, {rule: b}, {rule: c}]}}
    - {write: {policy/sentinel.yml: "extends: ../.overseer"}, run: overseer check, exit: 2, says: [extends itself]}

- name: extends a pinned git revision, then works offline
  config: {packs: []}
  files:
    ~/policy/base/rules/a.yml: "rules: [{id: a, assert: false}]"
  steps:
    - run: |
        (cd ~/policy && git init -qb main && git add -A && git commit -qm one && git tag v1)
        mkdir .overseer; echo "extends: {git: 'file://$HOME/policy', ref: v1, path: base}" > .overseer/sentinel.yml
        overseer check
      exit: 2
      says: [is not trusted]
    - {run: overseer check --trust --format json, exit: 1, findings: [a]}
    - {run: "sed -i s/v1/main/ .overseer/sentinel.yml; overseer check --trust", exit: 2, says: [a branch can move]}
    - {run: "sed -i s/main/$(git -C ~/policy rev-parse HEAD)/ .overseer/sentinel.yml; overseer check --trust --format json", exit: 1, findings: [a]}
    - {run: "rm -rf ~/policy; overseer check --format json", exit: 1, findings: [a]}

- name: a hostile layer reaches nothing outside the repository
  config: {packs: []}
  files: {~/secret.yml: "token: hunter2", a.yml: "a: 1"}
  steps:
    - {write: {.overseer/sentinel.yml: "extends: ../../../secret.yml"}, run: overseer check, exit: 2, says: [outside the repository], never: [hunter2]}
    - {write: {.overseer/sentinel.yml: "extends: ~/secret.yml"}, run: overseer check, exit: 2, says: [outside the repository], never: [hunter2]}
    - {write: {.overseer/sentinel.yml: "allowed_roots: [/]"}, run: overseer check, exit: 2, says: [a repository cannot set]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: g, calls: '*', exists: false}]"}, run: overseer check, exit: 2, says: [a repository cannot set]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: s, assert: secrets}]"}, run: overseer check, exit: 2, says: [means nothing here]}
    - {write: {.overseer/sentinel.yml: "rules: [{id: s, files: a.yml, schema: ../../../secret.yml}]"}, run: overseer check, exit: 2, says: [outside the repository]}
    - write: {.overseer/sentinel.yml: "rules: [{id: s, files: link, assert: false, message: \"{{ file.text }} {{ read('link') }}\"}]"}
      run: ln -s ~/secret.yml link; overseer check
      exit: 1
      never: [hunter2]
    - {run: "mkdir .overseer/rules; ln -s ~/secret.yml .overseer/rules/a.yml; overseer check", exit: 2, says: [symbolic link], never: [hunter2]}
    - write: {.overseer/sentinel.yml: "rules: [{id: s, files: a.yml, assert: false, fix: {path: ../escaped, append: x}}]"}
      run: "rm -r .overseer/rules; overseer fix"
      exit: 2
      files: {../escaped: null}
    - write: {.overseer/sentinel.yml: "rules: [{id: c, command: [touch, ~/ran], examples: [{expect: pass}]}]"}
      run: overseer rules test --own
      exit: 1
      says: [not trusted]

- name: a locked rule cannot be weakened
  config: |
    packs: []
    conventions: {word: bad}
    facts: {on: {data: true}}
    rules:
      - {id: l, locked: true, severity: warning, when: facts.on, files: "**/*.yml", each: $.a, assert: value != conventions.word}
      - {id: free, files: "**/*.yml", forbids: bad, severity: note}
  files: {sub/a.yml: "a: bad"}
  steps:
    - &ignored
      write: {.overseer/sentinel.yml: "rules: [{id: l, severity: off}]"}
      run: overseer check --format json
      exit: 1
      says: ["`l` is locked by"]
      findings: ["overseer/locks .overseer/sentinel.yml:1", "l sub/a.yml:1", "free sub/a.yml:1"]
    - {<<: *ignored, write: {.overseer/sentinel.yml: "rules: [{id: l, exclude: sub}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "rules: [{id: l, locked: false}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "rules: [{id: l, gate_only: true}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "rules: [{id: l, severity: null}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "facts: {on: {data: false}}"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "conventions: {word: other}"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "overrides: [{paths: sub, rules: {l: off}}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "waivers: [{rule: l, reason: x, expires: 2999-01-01}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "waivers: [{rule: l, repos: project, reason: x, expires: 2999-01-01}]"}}
    - {<<: *ignored, write: {.overseer/sentinel.yml: "{facts: {own: {data: false}}, rules: [{id: l, when: facts.own}, {id: x, assert: not facts.own}]}"}}
    - &holds {write: {.overseer/sentinel.yml: "exclude: [sub]"}, run: overseer check --format json, findings: ["l sub/a.yml:1"]}
    - {<<: *holds, write: {.overseer/sentinel.yml: "overrides: [{paths: sub, rules: {'*': off}}]"}}
    - {<<: *holds, write: {.overseer/sentinel.yml: "formats: {'*.yml': markdown}\nrules: [{id: free, severity: off}]"}}
    - {<<: *holds, write: {.overseer/sentinel.yml: ""}, run: overseer baseline > /dev/null && overseer check --format json}
    - {<<: *holds, write: {.overseer/sentinel.yml: "rules: [{id: l, severity: error, message: ours}]"}, exit: 1}

- name: parameters, use and per-path overrides
  config: |
    packs: []
    rules:
      - {id: width, params: {max: 3}, files: "**/*.txt", text: {max_width: "{{ params.max }}"}}
      - {id: narrow, use: width, files: "*.md", params: {max: 1}}
      - {id: extra, severity: off, files: "**/*.txt", forbids: "1"}
    overrides:
      - {paths: [wide/, legacy], rules: {width: {params: {max: 5}}}}
      - {paths: legacy, rules: {width: warning}}
      - {paths: vendor/**, rules: {"*": off}}
      - {paths: wide, rules: {extra: note}}
  files: {a.txt: "1234", a.md: "12", wide/a.txt: "1234", legacy/a.txt: "1234", vendor/a.txt: "1234"}
  steps:
    - run: overseer check --format json
      exit: 1
      findings: ["narrow a.md:1", "width a.txt:1", "width legacy/a.txt:1", "extra wide/a.txt:1"]
      json: {summary: {error: 2, warning: 1, note: 1}}

- name: init writes a file that loads, and never overwrites
  steps:
    - {run: overseer init --dry-run, files: {.overseer: null}}
    - {run: overseer init && overseer init --user && overseer rules list, files: {.overseer/sentinel.yml: {}, ~/.config/overseer/sentinel.yml: {}}}
    - {write: {.overseer/sentinel.yml: "packs: []"}, run: overseer init, says: [exists already], files: {.overseer/sentinel.yml: {equals: "packs: []"}}}

- name: an example that does not hold fails rules test
  config: |
    rules:
      - id: r
        files: "*"
        forbids: x
        examples:
          - {files: {a: x}, expect: fail, findings: ["a:1"]}
          - {name: wrong, files: {a: x}, expect: pass}
  steps:
    - {run: overseer rules test --own, exit: 1, says: ["sentinel.yml:7: failed: wrong: expected pass, got fail", 1 of 2]}

- name: a call guard refuses a tool, whatever the repository says
  config: |
    packs: []
    rules:
      - {id: no-force, calls: run_command, forbids: 'push\b.*--force', message: force pushes are not allowed}
      - {id: no-strict, calls: "check_*", assert: not arguments.strict}
  files: {.overseer/sentinel.yml: "rules: [{id: other, assert: true}]"}
  steps:
    - {run: overseer exec 'touch ran; git push --force', exit: 2, says: ["the rule `no-force` refuses this call: force pushes"], files: {ran: null}}
    - {run: overseer exec 'touch ran', files: {ran: {}}}
    - {run: overseer check --strict, exit: 2, says: [no-strict]}
    - {run: overseer check}
